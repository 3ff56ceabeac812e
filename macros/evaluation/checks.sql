{# Rows for <task>_checks on what was read. `set_aside` has the columns reason and events: what staging left out.
   A check has a name, a level (headline, warning, info or refusal), a count and a sentence. Info is not printed. #}
{% macro reading_checks(task, set_aside) %}
select
    'rows read' as check_name,
    'headline' as level,
    cast(log_rows as bigint) as amount,
    concat(
        log_rows, ' log rows read from ', log_files, ' file(s)',
        case
            when files > log_files
                then concat(', and ', all_rows - log_rows, ' rows from ', files - log_files, ' other file(s)')
            else ''
        end,
        '.'
    ) as message
from (
    select
        count(*) as files,
        sum(rows_read) as all_rows,
        count(*) filter (where input in ('events', 'impressions', 'lines')) as log_files,
        sum(rows_read) filter (where input in ('events', 'impressions', 'lines')) as log_rows
    from {{ staged(task, 'files') }}
) as totals

union all

select check_name, 'headline', amount, message from {{ staged(task, 'notes') }}

union all

select
    'unreadable rows', 'warning', cast(sum(rows_set_aside) as bigint),
    concat(sum(rows_set_aside), ' unreadable rows set aside: see the table {{ task }}_set_aside.')
from {{ staged(task, 'files') }}
having sum(rows_set_aside) > 0

union all

select
    reason, 'warning', cast(sum(events) as bigint),
    concat(sum(events), ' rows set aside: ', reason, '.')
from {{ set_aside }}
where reason is not null
group by reason
{% endmacro %}


{# A row for <task>_checks if days are missing between the first and last of a relation with a `day` column. #}
{% macro day_gap_check(days) %}
select
    'days without events' as check_name,
    'warning' as level,
    cast(max(day) - min(day) + 1 - count(distinct day) as bigint) as amount,
    concat(
        max(day) - min(day) + 1 - count(distinct day), ' day(s) between ',
        {{ date_of_day('min(day)') }}, ' and ', {{ date_of_day('max(day)') }},
        ' have no events.'
    ) as message
from {{ days }}
having max(day) - min(day) + 1 > count(distinct day)
{% endmacro %}


{# A row for <task>_checks if the ids of some `items` cannot be told apart in a submission's space-separated lists:
   they hold a space, or are the word that the submission has `reserved` for no item. #}
{% macro listed_id_check(task, items, reserved=none) %}
select
    'ambiguous item ids' as check_name,
    'warning' as level,
    count(*) as amount,
    concat(
        count(*), ' item ids have a space{% if reserved %} or are "{{ reserved }}"{% endif %}, ',
        'which makes the lists in submission.csv ambiguous. Use answers.csv, which has one row for each item.'
    ) as message
from {{ staged(task, 'ids') }}
where
    (text_id like '% %'{% if reserved %} or text_id = '{{ reserved }}'{% endif %})
    and text_key in (select items.item_key from {{ items }} as items)
having count(*) > 0
{% endmacro %}


{# A row for <task>_checks on the size of what is used. `rows` has user_key, item_key, day, and the column `counted`. #}
{% macro size_check(rows, counted) %}
select
    'data used' as check_name,
    'headline' as level,
    cast(coalesce(sum({{ counted }}), 0) as bigint) as amount,
    concat(
        'Using ', count(distinct user_key), ' users, ', count(distinct item_key), ' items and ',
        coalesce(sum({{ counted }}), 0), ' {{ counted }}',
        coalesce(', from ' || cast({{ date_of_day('min(day)') }} as string), ''),
        coalesce(' to ' || cast({{ date_of_day('max(day)') }} as string), ''), '.'
    ) as message
from {{ rows }}
{% endmacro %}


{# Post-hook of <task>_checks, which dbt builds before the learner: logs what the run understood, and stops at a refusal. #}
{% macro log_checks(checks) %}
    {% set query %}
        select level, message from {{ checks }} where level != 'info' order by level, check_name
    {% endset %}
    {% for level, message in (run_query(query) if nextbuy.is_building() else []) %}
        {% do nextbuy.refuse(message) if level == 'refusal' else log(message, info=true) %}
    {% endfor %}
{% endmacro %}
