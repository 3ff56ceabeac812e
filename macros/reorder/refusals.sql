{# Post-hook: refuses order files in which a model found broken histories. #}
{% macro reorder_refuse_broken(relation) %}
    {{ nextbuy.refuse_on(
        relation,
        before='The order histories are broken: ',
        after='. This is usual in a sample of rows. Use the whole files, or a sample of whole users.'
    ) }}
{% endmacro %}
