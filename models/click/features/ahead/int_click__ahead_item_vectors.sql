-- One row per video: the mean vectors of the words in its impressions.
{{ partition_by('item_key', of='int_click__impressions', fan_out=3) }}

with impressions as (select * from {{ ref('int_click__impressions') }})

{{ click_mean_vectors('item', 'impressions') }}
