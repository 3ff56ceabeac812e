version: 2

models:
  - name: int_purchase__past_purchases
    description: "One row per fold, user, item of P and earlier day of purchase."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key, age]}}]

  - name: int_purchase__discovery
    description: One row. Whether never-touched items are candidates, by the share of purchases that best sellers reach.
    data_tests: [grain]

  - name: int_purchase__owned
    description: "One row per fold, user and item of P that the user has bought. No rows without discovery."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]

  - name: int_purchase__affinity_features
    description: "One row per fold, user and item that the neighbours model has judged."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]

  - name: int_purchase__seller_features
    description: One row per fold and item of P that has been bought.
    data_tests: [grain: {arguments: {columns: [fold_id, item_key]}}]
