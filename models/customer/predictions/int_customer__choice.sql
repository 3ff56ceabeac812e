-- One row: the method that makes the submission, the best rule, and the last day whose labels the model has seen.
with labelled as (select * from {{ ref('customer_folds') }} where role != 'predict'),

choice as ({{ method_choice('customer', "'bg_nbd'", among=['model', 'bg_nbd']) }}),

fitted as ({{ last_fitted_day('labelled', 'last_day') }})

select
    choice.method,
    choice.best_rule,
    fitted.last_day
from choice
cross join fitted
