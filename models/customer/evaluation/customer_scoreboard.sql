-- One row per role and method: AUC with its interval, and how well the probabilities and the spend came true.
with board as ({{ scoreboard('customer', 'AUC') }}),

judged as ({{ customer_backtest() }}),

measures as ({{ customer_measures('judged', 'role') }})

select
    board.*,
    measures.log_loss,
    measures.brier_skill,
    measures.expected_buyers,
    measures.spend_gini,
    measures.top_tenth_spend_share,
    measures.expected_spend,
    measures.actual_spend
from board
inner join measures on board.role = measures.role and board.method = measures.method
