{# Whether features may use what happened after the impression. #}
{% macro click_looks_ahead() %}
    {{ return(switch_setting('click_lookahead')) }}
{% endmacro %}


{# Whether the features include the counts of earlier impressions, the columns that end in _so_far. #}
{% macro click_counts_so_far() %}
    {{ return(switch_setting('click_running_counts')) }}
{% endmacro %}


{# The mode's name, which stands beside every score. #}
{% macro click_mode() %}
    {{ return('look-ahead' if click_looks_ahead() else 'no look-ahead') }}
{% endmacro %}
