"""The panels on customers' lists."""

from nextbuy.tasks.panels import Cards, Table

FOR_THE_SHOP = (
    Cards(
        "Three customers",
        "list_examples",
        """
        select 'Customer ' || user_id as heading, coalesce(item_name, item_id) as label, reason as detail,
            if(is_new, 'new', null) as tag
        from this order by user_id, rank
        """,
        "Every customer's list is in recommendations.csv.",
        wide=True,
    ),
    Table(
        "How past lists did",
        "list_outcomes",
        """
        select made as "lists for", max(customers) as "customers who bought",
            (10 * max(precision) filter (chosen))::decimal(4, 2) as "bought, of 10",
            (10 * max(precision) filter (method = 'own_favourites'))::decimal(4, 2) as "with own favourites",
            (10 * max(precision) filter (method = 'best_sellers'))::decimal(4, 2) as "with best sellers",
            round(max(hit_revenue) filter (chosen))::bigint as "revenue from the lists",
            if(bool_or(is_below_backtest), 'clearly below the backtest', null) as remark
        from (
            select *,
                coalesce(to_json(this) ->> 'first_date', 'orders after ' || strftime(predicted_at, '%Y-%m-%d %H:%M'))
                    as made
            from this
        )
        group by made, predicted_at order by made desc, predicted_at desc limit 12
        """,
        "Each list as it was made, against what was then bought. A listed product may have been bought anyway.",
        scores=True,
        wide=True,
    ),
)

SCOREBOARD = Table(
    "The lists",
    "list_scoreboard",
    """
    select if(scope = 'all', 'all products', 'never bought') as lists, method, chosen, precision, recall,
        format('{:.4f} to {:.4f}', recall_low, recall_high) as "recall, 95% interval", hit_rate, customers
    from this where role = $role order by scope, recall desc, method
    """,
    "On the {role} folds, for known customers who bought. Recall is the mean over those customers.",
    scores=True,
    wide=True,
)
