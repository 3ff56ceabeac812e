version: 2

models:
  - name: purchase_scores
    description: "One row per validate, test or predict fold, user and candidate item, with the model's probability."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]
    columns:
      - {name: user_id, description: "The user, as in the log."}
      - {name: item_id, description: "The item, as in the log."}
      - {name: fold_id, description: "The fold. Fold k starts k horizons before the live prediction, which is fold 0."}
      - {name: role, description: "train, validate, test or predict."}
      - {name: user_key, description: "The user's working key."}
      - {name: item_key, description: "The item's working key."}
      - {name: category_key, description: "The working key of the item's category."}
      - {name: score, description: "The probability that the user buys the item in the fold's days."}
      - {name: score_if_buying, description: "The same, given that the user buys anything. It orders the lists. Null without never-bought candidates."}

  - name: int_purchase__rules
    description: "One row per rule, fold, user and item that the rule submits."
    data_tests: [grain: {arguments: {columns: [method, fold_id, user_key, item_key]}}]

  - name: purchase_predictions
    description: "One row per fold, method, user and item that the method submits."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [fold_id, method, user_id, item_id]}}]
    columns:
      - {name: fold_id, data_type: int, description: "The fold. Fold k starts k horizons before the live prediction, which is fold 0."}
      - {name: role, data_type: string, description: "train, validate, test or predict."}
      - {name: method, data_type: string, description: "A rule, or the model."}
      - {name: user_id, data_type: string, description: "The user, as in the log."}
      - {name: item_id, data_type: string, description: "The item, as in the log."}
      - {name: score, data_type: float, description: "The model's probability. Null for a rule."}
      - {name: user_key, data_type: bigint, description: "The user's working key."}
      - {name: item_key, data_type: bigint, description: "The item's working key."}

  - name: purchase_submission
    description: One row per user and item expected to be bought.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [user_id, item_id]}}]
    columns:
      - {name: user_id, data_type: string, description: "The user, as in the log."}
      - {name: item_id, data_type: string, description: "The item, as in the log."}

  - name: tianchi_mobile_recommendation_predict
    description: "One row per user and item expected to be bought. The submission, under the contest's name."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [user_id, item_id]}}]
    columns:
      - {name: user_id, data_type: string, description: "The user, as in the log."}
      - {name: item_id, data_type: string, description: "The item, as in the log."}

  - name: purchase_history
    description: "One row per predicted period, user and item ever submitted. An empty submission is one row without a user. Kept from run to run."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [first_date, last_date, user_id, item_id], nullable: [user_id, item_id]}}]
    columns:
      - {name: first_date, data_type: date, description: The first day that was predicted.}
      - {name: last_date, data_type: date, description: The last day that was predicted.}
      - {name: method, data_type: string, description: The method that made the submission.}
      - {name: user_id, data_type: string, description: "The user, as in the log."}
      - {name: item_id, data_type: string, description: "The item, as in the log."}
      - {name: score, data_type: float, description: "The model's probability. Null for a rule."}
      - {name: predicted_at, data_type: timestamp, description: "When the prediction was made, in UTC."}
