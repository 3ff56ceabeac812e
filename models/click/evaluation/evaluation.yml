version: 2

models:
  - name: int_click__tallies
    description: "One row per validate or test fold, method and device: clicks hit, predicted and made."
    data_tests: [grain: {arguments: {columns: [fold_id, method, unit_key]}}]

  - name: int_click__score_counts
    description: "One row per validate or test role, method and score in millionths: its impressions, clicks and summed log loss."
    data_tests: [grain: {arguments: {columns: [role, method, millionths]}}]

  - name: click_metrics
    description: "One row per validate or test role and method: how good its scores are before any threshold."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [role, method]}}]
    columns:
      - {name: role, data_type: string, description: validate (used to make choices) or test (used for nothing else).}
      - {name: method, data_type: string, description: "A rule, or the model."}
      - {name: mode, data_type: string, description: "look-ahead, or no look-ahead."}
      - {name: auc, data_type: double, description: The chance that a clicked impression scores above one that was not. Ties count half.}
      - {name: log_loss, data_type: double, description: "Mean log loss, reading the score as a probability between 0.000001 and 0.999999."}
      - {name: impressions, data_type: bigint, description: Impressions judged.}
      - {name: clicks, data_type: bigint, description: Those that were clicked.}
      - {name: simulated, data_type: boolean, description: Whether the data was simulated. Such a figure says nothing about real data.}

  - name: click_outcomes
    description: "One row per predicted day whose labels have since arrived: how the submission really did."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [date]}}]
    columns:
      - {name: date, data_type: date, description: The day that was predicted.}
      - {name: method, data_type: string, description: The method that made the submission.}
      - {name: mode, data_type: string, description: "look-ahead, or no look-ahead."}
      - {name: impressions, data_type: bigint, description: Predicted impressions whose label has arrived.}
      - {name: score, data_type: double, description: "The submission's real F1."}
      - {name: precision, data_type: double, description: Hits over predicted.}
      - {name: recall, data_type: double, description: Hits over actual.}
      - {name: hits, data_type: bigint, description: Expected clicks that came.}
      - {name: predicted, data_type: bigint, description: Clicks expected.}
      - {name: actual, data_type: bigint, description: Clicks made.}
      - {name: simulated, data_type: boolean, description: Whether the data was simulated. Such a figure says nothing about real data.}
