version: 2

models:
  - name: int_reorder__tallies
    description: "One row per validate or test fold, method and user."
    data_tests: [grain: {arguments: {columns: [fold_id, method, unit_key]}}]

  - name: reorder_outcomes
    description: One row per past prediction of which some orders have since been placed. How it really did.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [predicted_at]}}]
    columns:
      - {name: predicted_at, data_type: timestamp, description: "When the prediction was made, in UTC."}
      - {name: method, data_type: string, description: The method that made the submission.}
      - {name: orders, data_type: bigint, description: Its orders that have been placed.}
      - {name: score, data_type: double, description: Their mean F1.}
      - {name: precision, data_type: double, description: The share of what was submitted that came true.}
      - {name: recall, data_type: double, description: The share of what came true that was submitted.}
      - {name: top_n_precision, data_type: double, description: The share of the top_n likeliest reorders that were ordered.}
      - {name: top_n_recall, data_type: double, description: The share of the reorders that were among them.}
      - {name: simulated, data_type: boolean, description: Whether the data was simulated. Such a figure says nothing about real data.}
      - {name: hits, data_type: bigint, description: "Submitted products, None included, that came true."}
      - {name: predicted, data_type: bigint, description: Products submitted for those orders.}
      - {name: actual, data_type: bigint, description: "Their reorders, or None."}
