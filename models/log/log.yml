version: 2

models:
  - name: stg_log__hours
    description: "One row per day, hour, kind and reason to set aside. Counts every row of the log."
    data_tests: [grain: {arguments: {columns: [day, hour, kind, set_aside], nullable: [day, hour, set_aside]}}]

  - name: stg_log__span
    description: "One row. The first and last day of the log's regular activity."
    data_tests: [grain]

  - name: stg_log__calendar
    description: "One row. The log's first and last day, strays apart, and the cutoff."
    config: {post_hook: "{{ nextbuy.refuse_on(this) }}"}
    data_tests: [grain]

  - name: stg_log__day_digests
    description: "One row per day that is used, with a digest of its events."
    data_tests: [grain: {arguments: {columns: [day]}}]

  - name: stg_log__events
    description: "One row per usable event before the cutoff. Equal rows are repeated actions, so log_rows_reconcile tests the count in place of a key."

  - name: int_log__days
    description: "One row per day that is used, with its events by behaviour."
    data_tests: [grain: {arguments: {columns: [day]}}]

  - name: int_log__pair_days
    description: "One row per user, item and day, with counts and last times by behaviour, and the quantity and revenue of purchases."
    data_tests: [grain: {arguments: {columns: [user_key, item_key, day]}}]

  - name: int_log__user_days
    description: "One row per user and day, with counts, last times, and the quantity and revenue of purchases."
    data_tests: [grain: {arguments: {columns: [user_key, day]}}]

  - name: int_log__users
    description: "One row per user, with the first and last day and the number of events."
    data_tests: [grain: {arguments: {columns: [user_key]}}]
