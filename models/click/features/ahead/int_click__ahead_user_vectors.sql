-- One row per device: the mean vectors of the words in its impressions.
{{ partition_by('user_key', of='int_click__impressions', fan_out=1) }}

with impressions as (select * from {{ ref('int_click__impressions') }})

{{ click_mean_vectors('user', 'impressions') }}
