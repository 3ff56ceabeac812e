version: 2

models:
  - name: int_purchase__named_history
    description: "One row per fold and event before its cutoff, with the columns named with --feature. Equal rows are repeated actions."

  - name: int_purchase__named_users
    description: "One row per fold, user, named feature and value, with its events. A number has one row, with its mean."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, feature, value], nullable: [value]}}]

  - name: int_purchase__named_items
    description: "One row per fold, item, named feature and value, with its events. A number has one row, with its mean."
    data_tests: [grain: {arguments: {columns: [fold_id, item_key, feature, value], nullable: [value]}}]

  - name: int_purchase__named_features
    description: "One row per candidate, with what the named columns say of it. Empty if none is named."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]
