version: 2

models:
  - name: int_purchase__tallies
    description: "One row per validate or test fold, method and user."
    data_tests: [grain: {arguments: {columns: [fold_id, method, unit_key]}}]

  - name: int_purchase__scored
    description: "One row per scored candidate of a validate or test fold, with its label."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]

  - name: purchase_outcomes
    description: One row per predicted period whose days have since arrived. Kept from run to run.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [first_date, last_date]}}]
    columns:
      - {name: first_date, data_type: date, description: The first day that was predicted.}
      - {name: last_date, data_type: date, description: The last day that was predicted.}
      - {name: method, data_type: string, description: The method that made the submission.}
      - {name: score, data_type: double, description: "The submission's real F1."}
      - {name: precision, data_type: double, description: Hits over predicted.}
      - {name: recall, data_type: double, description: Hits over actual.}
      - {name: hits, data_type: bigint, description: Predictions that came true.}
      - {name: predicted, data_type: bigint, description: Predictions made.}
      - {name: actual, data_type: bigint, description: "Things that happened, whether predicted or not."}
      - {name: simulated, data_type: boolean, description: Whether the data was simulated. Such a figure says nothing about real data.}

  - name: int_purchase__all_purchases
    description: "One row per user, item of P and day of purchase, excluded users and items too."
    data_tests: [grain: {arguments: {columns: [user_id, item_id, date]}}]
