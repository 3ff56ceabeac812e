version: 2

models:
  - name: click_scores
    description: "One row per validate, test or predict impression, with the model's probability."
    data_tests: [grain: {arguments: {columns: [fold_id, impression_key]}}]
    columns:
      - {name: fold_id, description: "The fold: 0 predict, 1 test, 2 validate, 3 train."}
      - {name: role, description: "train, validate, test or predict."}
      - {name: impression_id, description: "The impression's id, or its row number in a log without ids."}
      - {name: label, description: "1 if the impression was clicked, else 0. Null in the predict fold."}
      - {name: impression_key, description: "The impression's working key."}
      - {name: user_key, description: "The user's working key."}
      - {name: item_key, description: "The item's working key."}
      - {name: moment_key, description: "The impression's time, in unix milliseconds."}
      - {name: score, description: The probability of a click.}

  - name: int_click__rules
    description: "One row per rule and impression to judge or predict, with a score from 0 to 1."
    data_tests: [grain: {arguments: {columns: [method, fold_id, impression_key]}}]

  - name: int_click__method_scores
    description: One row per method and impression to judge or predict.
    data_tests: [grain: {arguments: {columns: [method, fold_id, impression_key]}}]

  - name: int_click__rule_thresholds
    description: "One row per rule with a click to validate on: the score, in millionths, from which it has its best F1 there."
    data_tests: [grain: {arguments: {columns: [method]}}]

  - name: int_click__answers
    description: "One row per impression without a label, with the chosen method's answer. One that was set aside gets 0."
    data_tests: [grain: {arguments: {columns: [impression_key]}}]

  - name: int_click__lists
    description: "One row per test or predict fold, user and rank: of the items shown to the user, those likeliest to be clicked."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, rank]}}]

  - name: click_predictions
    description: "One row per method, fold and impression that the method expects to be clicked."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [fold_id, method, impression_key]}}]
    columns:
      - {name: fold_id, data_type: int, description: "The fold: 0 predict, 1 test, 2 validate, 3 train."}
      - {name: role, data_type: string, description: "train, validate, test or predict."}
      - {name: method, data_type: string, description: "A rule, or the model."}
      - {name: impression_id, data_type: string, description: "The impression's id, or its row number in a log without ids."}
      - {name: score, data_type: float, description: "The model's probability, or the rule's score from 0 to 1."}
      - {name: impression_key, data_type: bigint, description: "The impression's working key."}
      - {name: user_key, data_type: bigint, description: "The user's working key."}

  - name: click_submission
    description: "One row per impression to predict, in the contest's format."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [id]}}]
    columns:
      - {name: id, data_type: string, description: "The impression's id, or its row number in a log without ids."}
      - {name: target, data_type: int, description: "1 if a click is expected, else 0."}

  - name: click_recommendations
    description: "One row per user and rank: the best of the items that the user has impressions to predict for."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [user_id, rank]}}]
    columns:
      - {name: user_id, data_type: string, description: "The device or user, as in the log."}
      - {name: rank, data_type: int, description: "The place in the user's list, from 1."}
      - {name: item_id, data_type: string, description: "The video or item, as in the log."}
      - {name: item_name, data_type: string, description: "The item's name, from the item file."}
      - {name: score, data_type: float, description: "The chosen method's highest score for the user's impressions of the item."}

  - name: click_history
    description: "One row per user, item and time ever predicted. Kept from run to run."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [user_id, item_id, instant_ms]}}]
    columns:
      - {name: date, data_type: date, description: "The impression's day."}
      - {name: method, data_type: string, description: The method that made the submission.}
      - {name: mode, data_type: string, description: "look-ahead, or no look-ahead."}
      - {name: user_id, data_type: string, description: "The device or user, as in the log."}
      - {name: item_id, data_type: string, description: "The video or item, as in the log."}
      - {name: instant_ms, data_type: bigint, description: "The impression's time, in unix milliseconds."}
      - {name: target, data_type: int, description: "1 if a click was expected, else 0."}
