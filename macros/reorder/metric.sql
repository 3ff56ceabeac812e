{# The contest's metric: F1 for each order that has an answer, each order counting once. A null item_key is None. #}
{% macro reorder_tally(predicted, actual, methods, unit='order_key') %}
select
    compared.*,
    'all' as part,
    cast(1 as double) as weight,
    {{ ratio('2 * compared.hits', 'compared.predicted + compared.actual') }} as numerator,
    cast(1 as double) as denominator
from ({{ set_tally(predicted, actual, methods, unit, [unit, 'item_key']) }}) as compared
where compared.actual > 0
{% endmacro %}
