-- One row per embedding, sentence and word. A sentence is one owner's first 500 impressions in order of time.
-- On a large log each embedding takes a sample of whole sentences.
with corpus as (
    select {{ ratio(whole_setting('click_embedding_words'), 'count(*)') }} as share
    from {{ ref('int_click__impressions') }}
),

words as (
    {% for owner, words in click_embeddings().items() %}
        {% set is_last_owner = loop.last %}
        {% for word in words %}
            select
                '{{ owner }}_by_{{ word }}' as embedding,
                {{ owner }}_key as sentence_key,
                {{ word }}_key as word_key,
                instant_ms
            from {{ ref('int_click__impressions') }}
            where
                {{ word }}_key is not null
                and {{ stable_draw(owner ~ '_key', salt='corpus') }} < (select corpus.share from corpus)
            {{ 'union all' if not (loop.last and is_last_owner) }}
        {% endfor %}
    {% endfor %}
)

select
    embedding,
    sentence_key,
    word_key,
    cast(row_number() over (partition by embedding, sentence_key order by instant_ms, word_key) as int) as place
from words
qualify place <= 500
