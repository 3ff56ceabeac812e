# The models behind each customer's list. Each is a call to a macro in macros/lists.
version: 2

anchors:
  - &unavailable_items
    description: One row per item that the settings keep out of the live lists.
    data_tests: [grain: {arguments: {columns: [item_key]}}]

  - &sellers
    description: One row per fold and item that has been bought, ranked by how well it sells now.
    data_tests: [grain: {arguments: {columns: [fold_id, item_key]}}]

  - &neighbours
    description: One row per fold, user and item on the shelf that is theirs, a best seller or goes with what is theirs.
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]

  - &lists
    description: One row per fold, method, user and listed item.
    data_tests: [grain: {arguments: {columns: [fold_id, method, user_key, item_key]}}]

  - &list_tallies
    description: One row per validate or test fold, method, scope and customer who bought.
    config: {tags: [backtest]}
    data_tests: [grain: {arguments: {columns: [fold_id, method, scope, user_key]}}]

  - &list_resamples
    description: One row per role, method, scope and resample of the customers.
    data_tests: [grain: {arguments: {columns: [role, method, scope, resample]}}]

  - &list_choice
    description: One row. The rule that makes the lists, or null where the model does, and their recall in the backtest.
    data_tests: [grain]

  - &list_scoreboard
    description: One row per role, method and scope. How the lists did for known customers who bought.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [role, method, scope]}}]
    columns:
      - {name: role, data_type: string, description: validate (used to make choices) or test (used for nothing else).}
      - &method {name: method, data_type: string, description: "model, own_favourites or best_sellers. Where too little was bought to fit a model, prior stands in for it."}
      - &scope {name: scope, data_type: string, description: "all, or new for a list of never-bought items against first-time purchases."}
      - &precision {name: precision, data_type: double, description: The share of listed items that were bought.}
      - {name: precision_low, data_type: double, description: "Lower end of its 95% interval."}
      - {name: precision_high, data_type: double, description: "Upper end of its 95% interval."}
      - &recall {name: recall, data_type: double, description: "The share of a customer's purchases that were on their list, averaged over customers."}
      - &recall_low {name: recall_low, data_type: double, description: "Lower end of its 95% interval."}
      - &recall_high {name: recall_high, data_type: double, description: "Upper end of its 95% interval."}
      - &hit_rate {name: hit_rate, data_type: double, description: The share of customers who bought something from their list.}
      - {name: hit_rate_low, data_type: double, description: "Lower end of its 95% interval."}
      - {name: hit_rate_high, data_type: double, description: "Upper end of its 95% interval."}
      - &customers {name: customers, data_type: bigint, description: "Customers who had a list and bought, once for each period."}
      - &hits {name: hits, data_type: bigint, description: Listed items that were bought.}
      - &listed {name: listed, data_type: bigint, description: "Items on those customers' lists."}
      - &actual {name: actual, data_type: bigint, description: Items that they bought.}
      - &hit_revenue {name: hit_revenue, data_type: double, description: What they spent on listed items. Null without prices.}
      - &revenue {name: revenue, data_type: double, description: What they spent on all items of the scope. Null without prices.}
      - &chosen {name: chosen, data_type: boolean, description: Whether this method makes the recommendations.}
      - &simulated {name: simulated, data_type: boolean, description: Whether the data was simulated. Such a figure says nothing about real data.}

  - &refit_advice
    description: At most one row. It says that live lists have fallen clearly below the backtest.
    data_tests: [grain]

  - &predicted_at {name: predicted_at, data_type: timestamp, description: "When the lists were made, in UTC."}
  - &user_id {name: user_id, data_type: string, description: "The user, as in the log."}
  - &rank {name: rank, data_type: int, description: "The place in the user's list, from 1."}
  - &item_id {name: item_id, data_type: string, description: "The item, as in the log."}
  - &is_new {name: is_new, data_type: boolean, description: Whether the user had never bought the item.}
  - &backtest_recall {name: backtest_recall, data_type: double, description: "The chosen method's recall in the backtest. Null where top_n or new_items were not those of the fit."}
  - &fitted_day {name: fitted_day, data_type: int, description: "The last day that the model had learned from, as days since 1970."}
  - &first_date {name: first_date, data_type: date, description: The first day that was predicted.}
  - &last_date {name: last_date, data_type: date, description: The last day that was predicted.}
  - &is_below_backtest {name: is_below_backtest, data_type: boolean, description: "Whether these lists were the chosen ones, 30 customers or more judged them, and even recall_high is a fifth below backtest_recall."}

  - &list_examples
    description: One row per rank in the live lists of three customers, with the reason for each item.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [user_id, rank]}}]
    columns:
      - *user_id
      - *rank
      - *item_id
      - {name: item_name, data_type: string, description: "The item's name."}
      - *is_new
      - {name: reason, data_type: string, description: "The plainest fact that speaks for the item. `nextbuy explain` weighs them all."}

models:
  - {name: stg_log__unavailable_items, <<: *unavailable_items}
  - {name: stg_reorder__unavailable_items, <<: *unavailable_items}
  - {name: stg_session__unavailable_items, <<: *unavailable_items}
  - {name: stg_click__unavailable_items, <<: *unavailable_items}
  - {name: int_purchase__sellers, <<: *sellers}
  - {name: int_purchase__neighbours, <<: *neighbours}
  - {name: int_purchase__lists, <<: *lists}
  - {name: int_purchase__list_tallies, <<: *list_tallies}
  - {name: int_purchase__list_resamples, <<: *list_resamples}
  - {name: int_purchase__list_choice, <<: *list_choice}
  - {name: purchase_list_scoreboard, <<: *list_scoreboard}
  - {name: int_reorder__sellers, <<: *sellers}
  - {name: int_reorder__neighbours, <<: *neighbours}
  - {name: int_reorder__lists, <<: *lists}
  - {name: int_reorder__list_tallies, <<: *list_tallies}
  - {name: int_reorder__list_resamples, <<: *list_resamples}
  - {name: int_reorder__list_choice, <<: *list_choice}
  - {name: reorder_list_scoreboard, <<: *list_scoreboard}
  - {name: purchase_list_examples, <<: *list_examples}
  - {name: reorder_list_examples, <<: *list_examples}
  - {name: int_purchase__refit_advice, <<: *refit_advice}
  - {name: int_reorder__refit_advice, <<: *refit_advice}

  - name: purchase_list_history
    description: One row per predicted period, method, user and rank. The rows that are chosen were the recommendations. Kept from run to run.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [first_date, last_date, method, user_id, rank]}}]
    columns: [
      *first_date, *last_date, *predicted_at, *method, *chosen, *user_id, *rank, *item_id, *is_new, *backtest_recall,
      *fitted_day,
    ]

  - name: purchase_list_outcomes
    description: One row per predicted period whose days have arrived, and method. How the lists really did for the customers who bought. Kept from run to run.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [first_date, last_date, method]}}]
    columns: [
      *first_date, *last_date, *predicted_at, *method, *chosen, *backtest_recall, *fitted_day, *precision, *recall,
      *recall_low, *recall_high, *hit_rate, *customers, *hits, *listed, *actual, *hit_revenue, *revenue,
      *is_below_backtest, *simulated,
    ]

  - name: reorder_list_history
    description: One row per prediction of an order, method and rank. The rows that are chosen were the recommendations. Kept from run to run.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [user_id, previous_order, log_day, method, rank]}}]
    columns: [
      {name: previous_order, data_type: string, description: "The user's last order when the list was made, as in reorder_history."},
      {name: log_day, data_type: int, description: "The log's last day then, as days since 1970. 0 without dates."},
      *predicted_at, *method, *chosen, *user_id, *rank, *item_id, *is_new, *backtest_recall, *fitted_day,
    ]

  - name: reorder_list_outcomes
    description: One row per past prediction of which some orders have been placed, and method. How the lists really did for those orders. Kept from run to run.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [predicted_at, method]}}]
    columns: [
      *predicted_at, *method, *chosen, *backtest_recall, *fitted_day, *precision, *recall, *recall_low, *recall_high,
      *hit_rate, *customers, *hits, *listed, *actual, *hit_revenue, *revenue, *is_below_backtest, *simulated,
    ]
