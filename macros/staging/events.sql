{# Model: what each behaviour and each status of the log means. Refuses a log with values that nothing explains. #}
{% macro behavior_kinds(task) %}
{{ config(post_hook="{{ nextbuy.refuse_unknown_words(this) }}") }}

with behaviors as (
    select found.behavior, found.events, coalesce(found.kind, spellings.kind) as kind
    from {{ raw_input(task, 'behaviors') }} as found
    left join {{ ref('behavior_spellings') }} as spellings on found.behavior = spellings.behavior
    where found.behavior is not null
),

-- The status of a view says nothing about an order.
statuses as (
    select found.status, sum(found.events) as events, min(coalesce(found.kind, spellings.kind)) as kind
    from {{ raw_input(task, 'statuses') }} as found
    left join behaviors on found.behavior = behaviors.behavior
    left join {{ ref('status_spellings') }} as spellings on found.spelling = spellings.status
    where found.behavior is null or behaviors.kind = 'buy'
    group by found.status
)

select
    behavior,
    cast(null as string) as status,
    kind,
    case when kind is null then concat('"', behavior, '" (', events, ' rows)') end as refusal
from behaviors

union all

select
    cast(null as string) as behavior,
    status,
    kind,
    case when kind is null then concat('"', status, '" (', events, ' rows)') end as refusal
from statuses
{% endmacro %}


{# Post-hook of `behavior_kinds`. #}
{% macro refuse_unknown_words(kinds) %}
    {{ nextbuy.refuse_on(
        kinds,
        where='status is null',
        before='The log has behaviours that nextbuy does not know: ',
        after='. Map each with --behavior KIND=VALUE, where KIND is view, favorite, cart, buy or ignore.'
    ) }}
    {{ nextbuy.refuse_on(
        kinds,
        before='The log has order statuses that nextbuy does not know: ',
        after='. Map each with --behavior buy=VALUE if such an order is a purchase, or with --behavior ignore=VALUE. '
            ~ 'If the column is not the state of an order, pass --column status= with no name.'
    ) }}
{% endmacro %}


{# Every row of an event log, with its `kind`, its `day`, and in `set_aside` the reason not to use it, if any.
   Needs the model stg_<task>__behaviors. #}
{% macro labelled_events(task) %}
{%- set kind %}coalesce(kinds.kind, '{{ "view" if task == "session" else "buy" }}'){% endset %}
{%- set kinds = staged(task, 'behaviors') %}
select
    events.*,
    {{ kind }} as kind,
    {{ quotient('events.local_ms', 86400000) }} as day,
    case
        when kinds.kind = 'ignore' then 'ignored behaviour'
        when kinds.kind = 'refund' then 'return or refund'
        when events.left_out is not null then events.left_out
        when unsold.status is not null and coalesce(kinds.kind, 'buy') = 'buy' then concat('status ', unsold.status)
        {%- if task == 'session' %}
        when events.user_key is null and events.session_key is null then 'no user or session'
        {%- else %}
        when events.user_key is null then 'anonymous user'
        {%- endif %}
        when events.item_key is null then 'no item'
        when events.quantity <= 0 and {{ kind }} = 'buy' then 'quantity of zero or less'
        when events.revenue < 0 and {{ kind }} = 'buy' then 'negative amount'
        when excluded_users.user_key is not null then 'excluded user'
        when excluded_items.item_key is not null then 'excluded item'
    end as set_aside
from {{ raw_input(task, 'events') }} as events
left join {{ kinds }} as kinds on events.behavior = kinds.behavior
left join (select status from {{ kinds }} where kind <> 'buy' and status is not null) as unsold
    on events.status = unsold.status
left join (select distinct user_key from {{ raw_input(task, 'excluded_users') }}) as excluded_users
    on events.user_key = excluded_users.user_key
left join (select distinct item_key from {{ raw_input(task, 'excluded_items') }}) as excluded_items
    on events.item_key = excluded_items.item_key
{% endmacro %}


{# A refusal text if a row of `users` has more `events` than the limit, else null. Needs `join_ids` on its user_key. #}
{% macro too_many_events(users) -%}
    case when {{ users }}.events > {{ whole_setting('nextbuy_max_user_events') }} then concat(
        'User ', {{ id_of(users ~ '.user_key') }}, ' has ', {{ users }}.events,
        ' events, past the limit of {{ whole_setting("nextbuy_max_user_events") }}. ',
        'Leave out a robot or a shared account with --set exclude_users=[ID], or raise --set max_user_events.'
    ) end
{%- endmacro %}


{# The same for any user of the relation `events`. #}
{% macro heavy_user_refusal(task, events) -%}
    (
        select min({{ too_many_events('users') }})
        from (
            select user_key, count(*) as events from {{ events }} group by user_key having user_key is not null
        ) as users
        {{ join_ids(task, 'users.user_key') }}
    )
{%- endmacro %}
