-- One row per fold, device, network and moment: the time since earlier impressions on that network.
{{ partition_by('user_key', of='int_click__visits') }}

select
    fold_id,
    user_key,
    network,
    instant_ms as moment_key,
    {{ click_gaps('user_network_gap_before', [2, 3, 4, 5, 8, 10, 20, 30], 'in_order') }}
from {{ ref('int_click__visits') }}
window in_order as (partition by user_key, timeline, network order by instant_ms asc, fold_id asc nulls last)
qualify fold_id is not null and {{ click_first_of_moment('in_order') }}
