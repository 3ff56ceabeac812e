version: 2

models:
  - name: reorder_product_rates
    description: One row per product that was bought.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [product_id]}}]
    columns:
      - {name: product_id, data_type: string, description: "The product, as in the files."}
      - {name: product_name, data_type: string, description: "The product's name, from the item file, the catalogue or the log."}
      - {name: aisle_id, data_type: string, description: "The aisle; in a shop's own log, the category."}
      - {name: aisle_name, data_type: string, description: "The aisle's name."}
      - {name: department_id, data_type: string, description: The department.}
      - {name: department_name, data_type: string, description: "The department's name."}
      - {name: purchases, data_type: bigint, description: "Order lines: one for each order and product."}
      - {name: reorders, data_type: bigint, description: Lines whose user had bought the product before.}
      - {name: reorder_rate, data_type: double, description: Reorders over purchases.}
      - {name: buyers, data_type: bigint, description: Users who bought it.}
      - {name: repeat_buyers, data_type: bigint, description: Users who bought it more than once.}
      - {name: days_between_purchases, data_type: double, description: "Mean days between one user's purchases of it."}

  - name: reorder_aisle_rates
    description: One row per department and aisle.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [department_id, aisle_id], nullable: [department_id, aisle_id]}}]
    columns:
      - {name: department_id, data_type: string, description: The department.}
      - {name: department_name, data_type: string, description: "The department's name."}
      - {name: aisle_id, data_type: string, description: "The aisle; in a shop's own log, the category."}
      - {name: aisle_name, data_type: string, description: "The aisle's name."}
      - {name: products, data_type: bigint, description: Products that were bought.}
      - {name: purchases, data_type: bigint, description: "Order lines: one for each order and product."}
      - {name: reorders, data_type: bigint, description: Lines whose user had bought the product before.}
      - {name: reorder_rate, data_type: double, description: Reorders over purchases.}

  - name: reorder_gap_rates
    description: "One row per number of days since the user's previous order."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [gap_days]}}]
    columns:
      - {name: gap_days, data_type: int, description: "Days since the previous order. Instacart's files cap it at 30."}
      - {name: orders, data_type: bigint, description: Orders.}
      - {name: purchases, data_type: bigint, description: "Order lines: one for each order and product."}
      - {name: reorders, data_type: bigint, description: Lines whose user had bought the product before.}
      - {name: reorder_rate, data_type: double, description: Reorders over purchases.}
      - {name: none_share, data_type: double, description: The share of orders without a reorder.}

  - name: reorder_order_number_rates
    description: "One row per place in a user's run of orders."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [order_number]}}]
    columns:
      - {name: order_number, data_type: int, description: "The order's place among its user's, from 1."}
      - {name: orders, data_type: bigint, description: Orders.}
      - {name: purchases, data_type: bigint, description: "Order lines: one for each order and product."}
      - {name: reorders, data_type: bigint, description: Lines whose user had bought the product before.}
      - {name: reorder_rate, data_type: double, description: Reorders over purchases.}
      - {name: none_share, data_type: double, description: The share of orders without a reorder.}

  - name: reorder_users
    description: One row per user with an order to predict. Habits and favourite products so far.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [user_id]}}]
    columns:
      - {name: user_id, data_type: string, description: "The user, as in the files."}
      - {name: orders, data_type: bigint, description: Orders so far.}
      - {name: products, data_type: int, description: Distinct products bought.}
      - {name: basket_mean, data_type: double, description: Mean lines per order.}
      - {name: gap_mean, data_type: double, description: Mean days between orders.}
      - {name: reorder_rate, data_type: double, description: Reorders over purchases.}
      - {name: favourite_1_id, data_type: string, description: The product bought most.}
      - {name: favourite_1_name, data_type: string, description: The name of the product bought most.}
      - {name: favourite_2_id, data_type: string, description: The product bought second most.}
      - {name: favourite_2_name, data_type: string, description: The name of the product bought second most.}
      - {name: favourite_3_id, data_type: string, description: The product bought third most.}
      - {name: favourite_3_name, data_type: string, description: The name of the product bought third most.}
