-- One row per cutoff and customer who has bought before it: what they did until then.
-- An order is a day with a purchase. Windows and decays are measured in horizons.
{{ partition_by('user_key', of='int_log__user_days', fan_out=2) }}
{% set horizon = whole_setting('customer_horizon') %}
{% set events, items, users = ref('stg_log__events'), ref('stg_log__items'), ref('stg_log__users') %}

with user_days as (select * from {{ ref('int_log__user_days') }}),

cutoffs as (select cutoff_day, max(share_to) as share from {{ ref('customer_folds') }} group by cutoff_day),

days as (
    select
        *,
        {{ stable_draw('user_key', salt='customer') }} as place,
        day - (lag(day) over (partition by user_key, buys > 0 order by day)) as gap
    from user_days
),

seen as (
    select
        days.*,
        cutoffs.cutoff_day,
        cutoffs.cutoff_day - days.day as age,
        exp((days.day - cutoffs.cutoff_day) / {{ horizon }}) as slow_decay,
        exp(4 * (days.day - cutoffs.cutoff_day) / {{ horizon }}) as fast_decay
    from days
    inner join cutoffs on days.day < cutoffs.cutoff_day and days.place < cutoffs.share
),

orders as (
    select
        cutoff_day,
        user_key,
        max(place) as place,
        cast(count(*) as int) as orders,
        cast(count(revenue) as int) as priced_orders,
        {{ amount_sum('revenue') }} as spend,
        {{ amount_sum('quantity') }} as units,
        cast(sum(buys) as bigint) as lines,
        max(revenue) as largest_spend,
        max(age) as days_since_first_order,
        min(age) as days_since_order,
        max_by(gap, day) as last_gap,
        cast(sum(gap * gap) as bigint) as squared_gaps,
        cast(count(case when age <= {{ horizon }} then 1 end) as int) as last_period_orders,
        {{ amount_sum('case when age <= ' ~ horizon ~ ' then revenue else 0 end') }} as last_period_spend,
        cast(count(case when age between {{ 365 - horizon }} and 364 then 1 end) as int) as year_ago_orders,
        {{ exact_sum('slow_decay') }} as recent_orders,
        {{ exact_sum('fast_decay') }} as latest_orders,
        {{ amount_sum('slow_decay * revenue') }} as recent_spend
    from seen
    where buys > 0
    group by cutoff_day, user_key
),

-- A column of the log or the item file, named with --feature: its mean or its commonest value in the earlier events.
{% for feature in tallied_features('customer', 'user') %}
    {{ feature.name }}__values as (
        select
            cutoffs.cutoff_day,
            events.user_key,
            {{ exact_mean(feature.name) if feature.is_number else feature.name }} as value,
            count(*) as times
        from {{ events }} as events
        inner join cutoffs
            on events.day < cutoffs.cutoff_day and {{ stable_draw('events.user_key', salt='customer') }} < cutoffs.share
        left join {{ items }} as items on events.item_key = items.item_key
        where {{ feature.name }} is not null
        group by cutoffs.cutoff_day, events.user_key{{ ', ' ~ feature.name if not feature.is_number }}
    ),

    {{ feature.name }}__usual as (
        select cutoff_day, user_key, max_by(value, (times, value)) as {{ feature.name }}
        from {{ feature.name }}__values
        group by cutoff_day, user_key
    ),
{% endfor %}

browsing as (
    select
        cutoff_day,
        user_key,
        min(age) as days_since_visit,
        {{ exact_sum('fast_decay') }} as latest_visits,
        {{ exact_sum('fast_decay * ln(1 + views)') }} as latest_views,
        {{ exact_sum('fast_decay * ln(1 + carts + favorites)') }} as latest_carts
    from seen
    where views + favorites + carts > 0
    group by cutoff_day, user_key
)

select
    orders.*,
    {% for feature in features_of('customer') %}
        {{ feature.name }} as {{ feature.name }}__user,
    {% endfor %}
    browsing.days_since_visit,
    coalesce(browsing.latest_visits, 0) as latest_visits,
    coalesce(browsing.latest_views, 0) as latest_views,
    coalesce(browsing.latest_carts, 0) as latest_carts
from orders
left join browsing on orders.cutoff_day = browsing.cutoff_day and orders.user_key = browsing.user_key
left join {{ users }} as users on orders.user_key = users.user_key
{% for feature in tallied_features('customer', 'user') %}
    left join {{ feature.name }}__usual
        on orders.cutoff_day = {{ feature.name }}__usual.cutoff_day and orders.user_key = {{ feature.name }}__usual.user_key
{% endfor %}
