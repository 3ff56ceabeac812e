-- One row per day that is used, with a digest that changes with its events or with the item file.
{{ config(materialized='view') }}

with item_file as (select {{ checksum('item_key, category_key') }} as digest from {{ ref('stg_log__items') }})

select
    hours.day,
    concat_ws('/', {{ checksum('hours.kind, hours.checksum') }}, max(item_file.digest)) as digest
from {{ ref('stg_log__hours') }} as hours
inner join {{ ref('stg_log__calendar') }} as calendar
    on hours.day between calendar.first_day and least(calendar.last_day, calendar.cutoff_day - 1)
cross join item_file
where hours.set_aside is null
group by hours.day
