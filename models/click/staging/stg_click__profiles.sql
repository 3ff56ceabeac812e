-- One row per device of the user or app file. Both repeat devices: a field takes its highest value,
-- and tags and apps are pooled.
with users as (select * from {{ raw_input('click', 'users') }} where user_key is not null),

installs as (
    select
        user_key,
        {{ each_of("regexp_extract_all(translate(apps, '[]', '  '), '[^ ]+', 0)") }} as app
    from {{ raw_input('click', 'apps') }}
    where user_key is not null
),

apps as (
    select
        user_key,
        cast(count(distinct app) as int) as apps
    from installs
    group by user_key
),

{% for kind in ['tag', 'outer_tag'] %}
    {{ kind }}s as (
        select
            user_key,
            {{ each_of('regexp_extract_all(' ~ kind ~ "s, '[^|]+', 0)") }} as tag
        from users
    ),

    -- A tag that is not one name, a colon and a number has no score.
    {{ kind }}_scores as (
        select
            user_key,
            try_cast(regexp_extract(tag, '^[^:]+:([^:]+)$', 1) as double) as score
        from {{ kind }}s
        group by user_key, tag
        having abs(score) < 1e8
    ),

    {{ kind }}_statistics as (
        {{ click_distribution(
            kind ~ '_scores', ['user_key'], 'score', kind ~ '_score', ['mean', 'sd', 'count', 'median', 'q3']
        ) }}
    ),
{% endfor %}

profiles as (
    select
        user_key,
        cast(max(level) as float) as level,
        cast(max(person_identification) as float) as person_identification,
        cast(max(follow_score) as float) as follow_score,
        cast(max(personal_score) as float) as personal_score,
        cast(max(gender) as float) as gender
    from users
    group by user_key
)

select *
from profiles
left join tag_statistics using (user_key)
left join outer_tag_statistics using (user_key)
full join apps using (user_key)
