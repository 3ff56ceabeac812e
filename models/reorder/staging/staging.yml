version: 2

models:
  - name: stg_reorder__faults
    description: One row per way in which the order files are broken. Any row stops the build.
    data_tests: [grain: {arguments: {columns: [fault]}}]

  - name: stg_reorder__span
    description: "One row. The first and last day of a shop's own log, strays apart."
    data_tests: [grain]

  - name: stg_reorder__row_counts
    description: >-
      One row per kind of event and reason to leave it out. Counts every event or order line that was read.
    data_tests: [grain: {arguments: {columns: [kind, reason], nullable: [reason]}}]

  - name: stg_reorder__logged_lines
    description: "One row per user, order and product in a shop's own log."
    data_tests: [grain: {arguments: {columns: [user_key, order_number, item_key]}}]

  - name: stg_reorder__orders
    description: >-
      One row per user and order. user_day counts days from the user's first order, and orders_back counts orders from
      the last. known_day is the day by whose end it and all before it were whole; null in Instacart's layout.
    data_tests: [grain: {arguments: {columns: [user_key, order_number]}}]

  - name: stg_reorder__lines
    description: >-
      One row per user, order and product. cycle_orders and cycle_days reach back to the user's previous purchase of
      the product, and are null for the first.
    data_tests: [grain: {arguments: {columns: [user_key, order_number, item_key]}}]

  - name: stg_reorder__products
    description: >-
      One row per product that is bought or listed, with its name, aisle and department. Where the aisle comes from the
      log, aisle_day is the day that first names it.
    data_tests: [grain: {arguments: {columns: [item_key]}}]
