-- The submission, under the name that the contest asked for.
select * from {{ ref('purchase_submission') }}
