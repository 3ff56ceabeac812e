-- One row per impression to predict, in the contest's format.
select
    {{ id_of('answers.impression_key') }} as id,
    answers.target
from {{ ref('int_click__answers') }} as answers
{{ join_ids('click', 'answers.impression_key') }}
