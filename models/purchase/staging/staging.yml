version: 2

models:
  - name: stg_purchase__subset
    description: "One row per item, category and location of the item subset P."
    data_tests: [grain: {arguments: {columns: [item_key, category_key, geohash]}}]

  - name: stg_purchase__hours
    description: "One row per day, hour, kind and reason to set aside. Counts every row of the log."
    data_tests: [grain: {arguments: {columns: [day, hour, kind, set_aside]}}]

  - name: stg_purchase__calendar
    description: "One row. The log's first and last day, strays apart, and the cutoff."
    config: {post_hook: "{{ nextbuy.refuse_on(this) }}"}
    data_tests: [grain]

  - name: stg_purchase__days
    description: "One row per day that is used, with a digest of its events."
    data_tests: [grain: {arguments: {columns: [day]}}]

  - name: stg_purchase__events
    description: "One row per usable event before the cutoff. Equal rows are repeated actions, so purchase_rows_reconcile tests the count in place of a key."
