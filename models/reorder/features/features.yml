version: 2

models:
  - name: reorder_folds
    description: "One row per fold. A fold predicts one order of each of its users, from that user's earlier orders."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [fold_id]}}]
    columns:
      - {name: fold_id, data_type: int, description: "The fold: 0 is predict. The test, validate and train folds follow, the latest first."}
      - {name: role, data_type: string, description: "train, validate, test or predict."}
      - {name: orders_back, data_type: int, description: "How many orders the target lies before the user's last; -1 for the order that is yet to come. Null in a backtest that is cut by day."}
      - {name: knows_time, data_type: boolean, description: "Whether the target order's weekday, hour and gap are known."}
      - {name: orders, data_type: bigint, description: "Target orders, one for each user of the fold."}
      - {name: cutoff_day, data_type: int, description: "cutoff_date as days since 1970-01-01."}
      - {name: cutoff_date, data_type: date, description: "The first day of which the fold sees nothing. Null where orders have no dates."}
      - {name: last_label_date, data_type: date, description: "The last day on which a target order may fall. Null without dates, and in the predict fold."}

  - name: int_reorder__baskets
    description: "One row per user and order, with its size and the number of products bought before it."
    data_tests: [grain: {arguments: {columns: [user_key, order_number]}}]

  - name: int_reorder__returns
    description: "One row per user and order that is the user's first of a day, after an order on an earlier day."
    data_tests: [grain: {arguments: {columns: [user_key, known_day]}}]

  - name: int_reorder__periods
    description: "One row per labelled fold of a log with real times, with its cutoff and its last label day."
    data_tests: [grain: {arguments: {columns: [fold_id]}}]

  - name: int_reorder__labelled_orders
    description: One row per labelled fold and user. The order that the fold asks for.
    data_tests: [grain: {arguments: {columns: [user_key, order_number]}}]

  - name: int_reorder__visible
    description: "One row per fold and user known to it, with the user's last order that the fold may see."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key]}}]

  - name: int_reorder__visible_products
    description: "One row per fold and product, with the aisle and department that the fold may know."
    data_tests: [grain: {arguments: {columns: [fold_id, item_key]}}]

  - name: int_reorder__targets
    description: "One row per fold and user. The order to predict, and what is known of it beforehand."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key]}}]

  - name: int_reorder__answers
    description: "One row per labelled fold, user and reordered product. A null product is None."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key], nullable: [item_key]}}]

  - name: int_reorder__history
    description: "One row per fold, user and order before the target."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, order_number]}}]

  - name: int_reorder__user_features
    description: One row per fold and user. reorder_features describes the columns.
    data_tests: [grain: {arguments: {columns: [fold_id, user_key]}}]

  - name: int_reorder__pair_features
    description: "One row per fold, user and product bought before. reorder_features describes the columns."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]

  - name: int_reorder__candidates
    description: "One row per fold, user and product that may be offered, with whether it is new to the user."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]

  - name: int_reorder__product_features
    description: One row per fold and product bought before. reorder_features describes the columns.
    data_tests: [grain: {arguments: {columns: [fold_id, item_key]}}]

  - name: int_reorder__none_features
    description: "One row per fold and user, labelled 1 where the target order holds no reorder."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key]}}]

  - name: int_reorder__bought
    description: "One row per labelled fold, user and product of the target order, with whether it was new to the user."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]

  - name: int_reorder__aisle_features
    description: "One row per fold, user and aisle in which the user bought before the target order."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, aisle_key, department_key], nullable: [aisle_key, department_key]}}]

  - name: int_reorder__product_days
    description: "One row per product and day on which it sold, with its mean price."
    data_tests: [grain: {arguments: {columns: [item_key, day]}}]

  - name: int_reorder__sales_features
    description: "One row per fold of a log with times and product sold before. reorder_features describes the columns."
    data_tests: [grain: {arguments: {columns: [fold_id, item_key]}}]

  - name: int_reorder__prices_paid
    description: "One row per fold, user and product bought before at a known price, with its mean."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]

  - name: int_reorder__price_habits
    description: "One row per fold and user who paid a known price. reorder_features describes the columns."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key]}}]
