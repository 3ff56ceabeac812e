{# Whether features may use what happened after the impression. #}
{% macro click_looks_ahead() %}
    {{ return(switch_setting('click_lookahead')) }}
{% endmacro %}


{# Whether the features include those that sort the log: counts so far, exposure and batches, and with them the prior. #}
{% macro click_counts_so_far() %}
    {{ return(switch_setting('click_running_counts')) }}
{% endmacro %}


{# The mode's name, which stands beside every score. #}
{% macro click_mode() %}
    {{ return('look-ahead' if click_looks_ahead() else 'no look-ahead') }}
{% endmacro %}
