-- One row per day that is used, with a digest that changes with its events or with the item files.
{{ config(materialized='view') }}

with item_files as (
    select
        concat(
            (select cast({{ checksum('item_key, category_key') }} as string) from {{ ref('stg_purchase__items') }}),
            '/',
            (select cast({{ checksum('item_key, category_key') }} as string) from {{ ref('stg_purchase__subset') }})
        ) as digest
)

select
    hours.day,
    concat(cast({{ checksum('hours.kind, hours.checksum') }} as string), '/', max(item_files.digest)) as digest
from {{ ref('stg_purchase__hours') }} as hours
inner join {{ ref('stg_purchase__calendar') }} as calendar
    on hours.day between calendar.first_day and least(calendar.last_day, calendar.cutoff_day - 1)
cross join item_files
where hours.set_aside is null
group by hours.day
