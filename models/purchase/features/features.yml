version: 2

models:
  - name: purchase_folds
    description: "One row per fold. A fold sees the events before its first day, and is labelled by the purchases of its days."
    config: {contract: {enforced: true}, tags: [fold_design]}
    data_tests: [grain: {arguments: {columns: [fold_id]}}]
    columns:
      - {name: fold_id, data_type: int, description: "The fold. Fold k starts k horizons before the live prediction, which is fold 0."}
      - {name: role, data_type: string, description: "train, validate, test or predict."}
      - {name: first_date, data_type: date, description: "The first day to predict, which is the cutoff."}
      - {name: last_date, data_type: date, description: The last day to predict.}
      - {name: cutoff_day, data_type: int, description: first_date as days since 1970.}
      - {name: last_day, data_type: int, description: last_date as days since 1970.}

  - name: int_purchase__promotions
    description: "One row per day that is used, with whether it was a promotion."
    data_tests: [grain: {arguments: {columns: [day]}}]

  - name: int_purchase__subset_items
    description: One row per item and category of the events on P.
    data_tests: [grain: {arguments: {columns: [item_key, category_key], nullable: [category_key]}}]

  - name: int_purchase__pair_days
    description: "One row per user, item and day, with whether the item is in P."
    data_tests: [grain: {arguments: {columns: [user_key, item_key, day]}}]

  - name: int_purchase__labels
    description: "One row per fold, user and item bought in the fold's days."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]

  - name: int_purchase__fold_sizes
    description: "One row per fold, with how far its candidates are thinned."
    data_tests: [grain: {arguments: {columns: [fold_id]}}]

  - name: int_purchase__interest
    description: "One row per fold, user and item that the user may still want, with a cheap score."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]

  - name: int_purchase__ranked
    description: "One row per fold, user and item of interest, with its place among the user's items."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]

  - name: int_purchase__thinned
    description: "One row per ranked pair, with whether it survives pruning and is drawn."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]

  - name: int_purchase__candidates
    description: "One row per fold, user and item that may be bought, with its ranks."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]

  - name: int_purchase__pair_features
    description: One row per candidate with a history.
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]

  - name: int_purchase__place_features
    description: One row per candidate whose user and item have locations.
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]

  - name: int_purchase__user_features
    description: One row per fold and user seen before the cutoff.
    data_tests: [grain: {arguments: {columns: [fold_id, user_key]}}]

  - name: int_purchase__item_features
    description: One row per fold and candidate item.
    data_tests: [grain: {arguments: {columns: [fold_id, item_key]}}]

  - name: int_purchase__category_features
    description: One row per fold and category seen before the cutoff.
    data_tests: [grain: {arguments: {columns: [fold_id, category_key]}}]

  - name: int_purchase__user_category_features
    description: "One row per fold, user and category of a candidate."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, category_key]}}]
