-- One row per candidate whose user and item both have a location: how long a geohash prefix they share.
-- Prefixes are compared as text, because the alphabet is not that of standard geohashes.
{{ partition_by('user_key', of='int_purchase__candidates', fan_out=4) }}

with candidates as (select * from {{ ref('int_purchase__candidates') }}),

folds as (select * from {{ ref('purchase_folds') }}),

user_days as (
    select
        user_key,
        day,
        max(geohash) as geohash
    from {{ ref('stg_log__events') }}
    where geohash is not null
    group by user_key, day
),

user_places as (
    select
        folds.fold_id,
        user_days.user_key,
        max_by(user_days.geohash, user_days.day) as geohash
    from user_days
    inner join folds on user_days.day < folds.cutoff_day
    group by folds.fold_id, user_days.user_key
),

-- Joining on prefixes costs the same whether an item has one location or thousands.
item_prefixes as (
    select distinct
        subset.item_key,
        substr(subset.geohash, 1, lengths.n) as prefix
    from {{ ref('stg_purchase__subset') }} as subset
    cross join {{ numbers(8) }} as lengths
    where
        subset.geohash is not null
        and subset.item_key in (select wanted.item_key from {{ ref('int_purchase__candidates') }} as wanted)
),

user_prefixes as (
    select
        candidates.fold_id,
        candidates.user_key,
        candidates.item_key,
        substr(user_places.geohash, 1, lengths.n) as prefix
    from candidates
    inner join user_places on candidates.fold_id = user_places.fold_id and candidates.user_key = user_places.user_key
    cross join {{ numbers(8) }} as lengths
    where candidates.item_key in (select item_prefixes.item_key from item_prefixes)
)

select
    user_prefixes.fold_id,
    user_prefixes.user_key,
    user_prefixes.item_key,
    cast(max(length(user_prefixes.prefix)) as int) as pair_shared_geohash
from user_prefixes
inner join item_prefixes
    on user_prefixes.item_key = item_prefixes.item_key and user_prefixes.prefix = item_prefixes.prefix
group by user_prefixes.fold_id, user_prefixes.user_key, user_prefixes.item_key
