-- One row per user and item that the chosen method expects to be bought.
select
    predictions.user_id,
    predictions.item_id
from {{ ref('purchase_predictions') }} as predictions
inner join {{ ref('int_purchase__choice') }} as choice on predictions.method = choice.method
where predictions.role = 'predict'
