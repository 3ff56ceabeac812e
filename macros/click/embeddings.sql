{# Each embedding describes an owner by the mean vector of the words in its impressions. Both name <x>_key columns of
   int_click__impressions: a place is longitude crossed with latitude, and a pair is a device crossed with a video. #}
{% macro click_embeddings() %}
    {{ return({'item': ['user', 'place'], 'user': ['item', 'place', 'pair'], 'place': ['user']}) }}
{% endmacro %}


{# The numbers of a vector's dimensions, as in embeddings/script.py. #}
{% macro click_axes() %}
    {{ return(range(16) | list) }}
{% endmacro %}


{# Model body: each owner's mean word vectors, in thousandths, as ahead_<owner>_by_<word>_<axis>. #}
{% macro click_mean_vectors(owner, rows) %}
select
    {{ rows }}.{{ owner }}_key
    {%- for word in click_embeddings()[owner] %}
    {%- for axis in click_axes() %},
    cast(floor(avg({{ word }}_vectors.axis_{{ axis }})) as smallint) as ahead_{{ owner }}_by_{{ word }}_{{ axis }}
    {%- endfor %}
    {%- endfor %}
from {{ rows }}
{%- for word in click_embeddings()[owner] %}
left join {{ ref('int_click__word_vectors') }} as {{ word }}_vectors
    on {{ word }}_vectors.embedding = '{{ owner }}_by_{{ word }}'
    and {{ rows }}.{{ word }}_key = {{ word }}_vectors.word_key
{%- endfor %}
group by {{ rows }}.{{ owner }}_key
{% endmacro %}
