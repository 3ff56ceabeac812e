{# The id of a row of stg_session__sessions. A derived session is named by its user and its start in unix ms. #}
{% macro session_id(sessions) -%}
    case
        when {{ sessions }}.is_derived
            then concat({{ id_of(sessions ~ '.user_key') }}, '@', cast({{ sessions }}.start_ms as string))
        else {{ id_of(sessions ~ '.session_key') }}
    end
{%- endmacro %}


{# The joins that `session_id` needs. #}
{% macro join_session_ids(sessions) -%}
    {{ join_ids('session', sessions ~ '.session_key') }}
    {{ join_ids('session', sessions ~ '.user_key') }}
{%- endmacro %}
