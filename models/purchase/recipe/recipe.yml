version: 2

models:
  - name: purchase_subset_events
    description: "One row per event on the item subset P. Equal rows are repeated actions, so purchase_rows_reconcile tests the count in place of a key."
    config: {contract: {enforced: true}}
    columns:
      - &user_id {name: user_id, data_type: string, description: "The user, as in the log."}
      - &item_id {name: item_id, data_type: string, description: "The item, as in the log."}
      - {name: category_id, data_type: string, description: "The category, as in the log."}
      - {name: behavior, data_type: string, description: "view, favorite, cart or buy."}
      - {name: date, data_type: date, description: The day.}
      - {name: hour, data_type: int, description: "The hour, 0 to 23."}
      - {name: geohash, data_type: string, description: "The user's location, if logged."}
      - &user_key {name: user_key, data_type: bigint, description: "The user's working key."}
      - &item_key {name: item_key, data_type: bigint, description: "The item's working key."}
      - {name: category_key, data_type: bigint, description: "The category's working key."}
      - {name: day, data_type: int, description: Days since 1970.}
      - {name: minute, data_type: int, description: "Minutes since 1970, on the shop's clock."}

  - name: purchase_pair_flags
    description: "One row per fold, user and item of P that was touched in the last purchase_flag_days before the cutoff, or bought in the fold's days."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [fold_id, user_id, item_id]}}]
    columns:
      - &fold_id {name: fold_id, data_type: int, description: "The fold. Fold k starts k horizons before the live prediction, which is fold 0."}
      - *user_id
      - *item_id
      - {name: had_view, data_type: boolean, description: Whether the user viewed the item in the window.}
      - {name: had_favorite, data_type: boolean, description: Whether the user favourited it in the window.}
      - {name: had_cart, data_type: boolean, description: Whether the user carted it in the window.}
      - {name: had_buy, data_type: boolean, description: Whether the user bought it in the window.}
      - {name: label, data_type: boolean, description: "Whether the user bought it in the fold's days. Null in the predict fold."}
      - {name: carts_yesterday, data_type: int, description: Cart additions on the day before the cutoff.}
      - {name: last_cart_minute, data_type: int, description: "The last of those, in minutes after midnight."}
      - {name: bought_yesterday, data_type: boolean, description: Whether the user bought it on that day.}
      - &role {name: role, data_type: string, description: "train, validate, test or predict."}
      - *user_key
      - *item_key

  - name: purchase_cart_rules
    description: "One row per cart rule, validate, test or predict fold, user and item that the rule bets on."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [method, fold_id, user_key, item_key]}}]
    columns:
      - &method {name: method, data_type: string, description: "A rule, or the model."}
      - *fold_id
      - *user_id
      - *item_id
      - *user_key
      - *item_key

  - name: purchase_truth
    description: "One row per validate or test fold, user and item of P that was bought in the fold's days."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]
    columns: [*fold_id, *role, *user_id, *item_id, *user_key, *item_key]

  - name: purchase_f1
    description: "One row per method and role with a purchase. F1 over distinct pairs, in all the role's folds together."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [role, method]}}]
    columns:
      - *role
      - *method
      - {name: hits, data_type: bigint, description: Predicted pairs that were bought.}
      - {name: predicted, data_type: bigint, description: Pairs predicted.}
      - {name: actual, data_type: bigint, description: Pairs bought.}
      - {name: precision, data_type: double, description: Hits over predicted.}
      - {name: recall, data_type: double, description: Hits over actual.}
      - {name: f1, data_type: double, description: The harmonic mean of precision and recall.}
      - {name: simulated, data_type: boolean, description: Whether the data was simulated. Such a figure says nothing about real data.}
