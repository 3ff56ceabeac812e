{# Whether features may use what happened after the impression. #}
{% macro click_looks_ahead() %}
    {% set given = setting('click_lookahead') %}
    {% if given is not boolean %}
        {{ refuse('click_lookahead must be true or false, not ' ~ given ~ '.') }}
    {% endif %}
    {{ return(given is true) }}
{% endmacro %}


{# The mode's name, which stands beside every score. #}
{% macro click_mode() %}
    {{ return('look-ahead' if click_looks_ahead() else 'no look-ahead') }}
{% endmacro %}
