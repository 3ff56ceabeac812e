-- The plain query and the scoreboard, which sums by user for its intervals, must agree on every figure.
with board as (select * from {{ ref('purchase_scoreboard') }} where actual > 0)

select plain.role, plain.method, plain.f1, board.score
from {{ ref('purchase_f1') }} as plain
full join board on plain.role = board.role and plain.method = board.method
where not coalesce(
    plain.hits = board.hits and plain.predicted = board.predicted and plain.actual = board.actual
    and abs(plain.f1 - board.score) < 1e-8,
    false
)
