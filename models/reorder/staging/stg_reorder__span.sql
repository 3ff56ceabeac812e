-- One row: the first and last day of a shop's own log, strays apart. Both are null for Instacart's layout.
{{ config(post_hook='{{ nextbuy.refuse_on(this) }}') }}

with counts as (select day, 1 as events, set_aside from ({{ labelled_events('reorder') }}) as labelled)

select * from ({{ day_span('counts', given_cutoff('reorder')) }}) as span
