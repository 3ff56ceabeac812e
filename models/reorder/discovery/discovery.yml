version: 2

models:
  - name: int_reorder__fold_sizes
    description: "One row per fold, with its never-bought candidates per user and the share of users in its panel."
    data_tests: [grain: {arguments: {columns: [fold_id]}}]

  - name: int_reorder__panel_purchases
    description: "One row per fold, user of its panel, earlier order and product."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, order_number, item_key]}}]

  - name: int_reorder__discovery
    description: "One row. Whether never-bought products are candidates, by the share of purchases that best sellers reach."
    data_tests: [grain]

  - name: int_reorder__owned
    description: "One row per fold, user, product bought before and purpose: to fit the neighbours, or to find them. No rows without discovery."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key, is_fitted]}}]

  - name: int_reorder__discoveries
    description: "One row per fold, user and never-bought candidate."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]
