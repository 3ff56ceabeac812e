version: 2

models:
  - name: reorder_scores
    description: "One row per validate, test or predict fold, user and candidate, with the model's probability."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]
    columns:
      - {name: fold_id, description: "The fold: 0 is predict. The test, validate and train folds follow, the latest first."}
      - {name: role, description: "train, validate, test or predict."}
      - {name: order_id, description: "The order, as in the files. An order without an id, such as one not yet placed, has its user's."}
      - {name: user_id, description: "The user, as in the files."}
      - {name: product_id, description: "The product, as in the files."}
      - {name: user_key, description: "The user's working key."}
      - {name: item_key, description: "The product's working key."}
      - {name: score, description: The probability that the product is in the order.}
      - {name: is_new, description: Whether the user has never bought the product.}

  - name: int_reorder__none_model
    description: One row per stage of the model of None.
    config: {tags: [learned]}
    data_tests: [grain: {arguments: {columns: [stage]}}]

  - name: int_reorder__none_scores
    description: "One row per validate, test or predict fold and user, with the probability of None."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key]}}]

  - name: int_reorder__learned_timing
    description: One row. Whether the model was fitted on orders whose time it knew.
    data_tests: [grain]

  - name: int_reorder__chances
    description: "One row per scored fold, user and product bought before, with its chance and its order's chance of None."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]

  - name: int_reorder__best_baskets
    description: "One row per scored fold and user. How many products to submit, and whether with None."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key]}}]

  - name: int_reorder__ranked
    description: "One row per validate, test or predict fold, user and product bought before, from the likeliest down."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, rank]}}]

  - name: reorder_predictions
    description: "One row per validate, test or predict fold, method, order and product that the method submits."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [fold_id, method, user_key, item_key], nullable: [item_key]}}]
    columns:
      - {name: fold_id, data_type: int, description: "The fold: 0 is predict. The test, validate and train folds follow, the latest first."}
      - {name: role, data_type: string, description: "train, validate, test or predict."}
      - {name: method, data_type: string, description: "A rule, or the model."}
      - {name: order_id, data_type: string, description: "The order, as in the files. An order without an id, such as one not yet placed, has its user's."}
      - {name: user_id, data_type: string, description: "The user, as in the files."}
      - {name: product_id, data_type: string, description: "The product, as in the files. Null for None."}
      - {name: score, data_type: float, description: "The model's probability. Null for a rule."}
      - {name: user_key, data_type: bigint, description: "The user's working key."}
      - {name: item_key, data_type: bigint, description: "The product's working key."}

  - name: reorder_submission
    description: "One row per order to predict, in Kaggle's format."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [order_id]}}]
    columns:
      - {name: order_id, data_type: string, description: "The order, as in the files. An order without an id, such as one not yet placed, has its user's."}
      - {name: products, data_type: string, description: "Product ids and perhaps None, separated by spaces."}

  - name: reorder_answers
    description: "One row per order to predict and product submitted for it. Unlike the submission, it can hold any id."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [order_id, product_id], nullable: [product_id]}}]
    columns:
      - {name: order_id, data_type: string, description: "The order, as in the files. An order without an id, such as one not yet placed, has its user's."}
      - {name: user_id, data_type: string, description: "The user, as in the files."}
      - {name: product_id, data_type: string, description: "The product, as in the files. Null for no reorder."}

  - name: int_reorder__all_purchases
    description: "One row per user, order and product, whatever the settings exclude today."
    data_tests: [grain: {arguments: {columns: [user_id, moment, place, item_id]}}]

  - name: reorder_history
    description: >-
      One row per prediction of an order and product submitted for it, or among its likeliest reorders. Kept from run
      to run. An order is judged by its last prediction.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [predicted_at, user_id, previous_order, product_id], nullable: [product_id]}}]
    columns:
      - {name: predicted_at, data_type: timestamp, description: "When the prediction was made, in UTC."}
      - {name: method, data_type: string, description: The method that made the submission.}
      - {name: user_id, data_type: string, description: "The user, as in the files."}
      - {name: previous_order, data_type: string, description: "Marks the user's order before the predicted one: its number, or in a log its time in unix ms."}
      - {name: product_id, data_type: string, description: "The product, as in the files. Null for None."}
      - {name: submitted, data_type: boolean, description: Whether the submission held it.}
      - {name: rank, data_type: int, description: "Its place among the top_n likeliest reorders, if any."}
      - {name: log_day, data_type: int, description: "The log's last day, counted from 1970. 0 for orders without dates."}
