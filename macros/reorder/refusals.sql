{# Post-hook: refuses order files in which a model found broken histories. #}
{% macro reorder_refuse_broken(relation) %}
    {{ nextbuy.refuse_on(
        relation,
        before='The order histories are broken: ',
        after='. This is usual in a sample of rows. Use the whole files, or a sample of whole users.'
    ) }}
{% endmacro %}


{# Post-hook: stops the build at a check of the level `refusal`. #}
{% macro reorder_refuse_checks(checks) %}
    {{ nextbuy.refuse_on("(select message as refusal from " ~ checks ~ " where level = 'refusal') as found") }}
{% endmacro %}
