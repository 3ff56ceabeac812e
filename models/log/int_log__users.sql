-- One row per user. One with too many events stops the build, as a robot would take most of its time.
{{ config(post_hook='{{ nextbuy.refuse_on(this) }}') }}

with users as (
    select
        user_key,
        min(day) as first_day,
        max(day) as last_day,
        cast(sum(views + favorites + carts + buys) as bigint) as events,
        cast(sum(buys) as bigint) as buys
    from {{ ref('int_log__user_days') }}
    group by user_key
)

select
    users.*,
    {{ too_many_events('users') }} as refusal
from users
{{ join_ids('log', 'users.user_key') }}
