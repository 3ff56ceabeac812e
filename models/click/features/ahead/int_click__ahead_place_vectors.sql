-- One row per known location: the mean vector of the devices in its impressions.
with impressions as (select * from {{ ref('int_click__impressions') }} where place_key is not null)

{{ click_mean_vectors('place', 'impressions') }}
