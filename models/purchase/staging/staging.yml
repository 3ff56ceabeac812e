version: 2

models:
  - name: stg_purchase__subset
    description: "One row per item, category and location of the item subset P."
    data_tests: [grain: {arguments: {columns: [item_key, category_key, geohash], nullable: [category_key, geohash]}}]
