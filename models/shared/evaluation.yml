# The evaluation models that tasks share. Each is a call to a macro in macros/evaluation.
version: 2

anchors:
  - &model
    description: "One row per target and stage. The backtest model is fitted on the train folds, the final one on all labelled folds."
    config: {tags: [learned]}
    data_tests: [grain: {arguments: {columns: [target, stage]}}]

  - &threshold
    description: "At most one row. The probability, in thousandths, from which the model's answer is yes."
    data_tests: [grain]

  - &choice
    description: "One row. The method that makes the submission, and the best rule."
    data_tests: [grain]

  - &resamples
    description: "One row per role, method and resample of the users, orders, sessions or devices."
    data_tests: [grain: {arguments: {columns: [role, method, resample]}}]

  - &run_resamples
    description: "One row per run and resample. The chosen method's validation score."
    data_tests: [grain: {arguments: {columns: [run_id, resample]}}]

  - &scoreboard
    description: "One row per role and method. The headline is the chosen method's row for test."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [role, method]}}]
    columns:
      - {name: role, data_type: string, description: validate (used to make choices) or test (used for nothing else).}
      - {name: method, data_type: string, description: "A rule, or the model."}
      - {name: metric, data_type: string, description: What the score measures.}
      - {name: mode, data_type: string, description: "For click, whether the features looked ahead."}
      - {name: score, data_type: double, description: "The task's metric, over all folds of the role."}
      - {name: score_low, data_type: double, description: "Lower end of the score's 95% interval."}
      - {name: score_high, data_type: double, description: "Upper end of the score's 95% interval."}
      - {name: gain, data_type: double, description: The score less that of the best rule.}
      - {name: gain_low, data_type: double, description: "Lower end of the gain's 95% interval."}
      - {name: gain_high, data_type: double, description: "Upper end of the gain's 95% interval."}
      - {name: precision, data_type: double, description: Hits over predicted.}
      - {name: recall, data_type: double, description: Hits over actual.}
      - {name: hits, data_type: bigint, description: Predictions that came true.}
      - {name: predicted, data_type: bigint, description: Predictions made.}
      - {name: actual, data_type: bigint, description: "Things that happened, whether predicted or not."}
      - {name: chosen, data_type: boolean, description: Whether this method makes the submission.}
      - {name: best_rule, data_type: boolean, description: Whether this rule was the best on the validate folds.}
      - {name: reliable, data_type: boolean, description: "False where the score, or a part of it, rests on fewer than 100 labels."}
      - {name: simulated, data_type: boolean, description: Whether the data was simulated. Such a figure says nothing about real data.}

  - &breakdown
    description: "One row per role, slice and method. The score by fold, by segment and by part of the metric."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [role, dimension, slice, method]}}]
    columns:
      - {name: role, data_type: string, description: validate (used to make choices) or test (used for nothing else).}
      - {name: dimension, data_type: string, description: "fold, segment or part."}
      - {name: slice, data_type: string, description: "The fold's id, the segment, or the part of the metric."}
      - {name: method, data_type: string, description: "A rule, or the model."}
      - {name: score, data_type: double, description: "The task's metric within the slice."}
      - {name: precision, data_type: double, description: Hits over predicted.}
      - {name: recall, data_type: double, description: Hits over actual.}
      - {name: hits, data_type: bigint, description: Predictions that came true.}
      - {name: predicted, data_type: bigint, description: Predictions made.}
      - {name: actual, data_type: bigint, description: "Things that happened, whether predicted or not."}
      - {name: simulated, data_type: boolean, description: Whether the data was simulated. Such a figure says nothing about real data.}

  - &ceiling
    description: One row per role and part of the metric. How much of the truth the candidates reach.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [role, part]}}]
    columns:
      - {name: role, data_type: string, description: validate (used to make choices) or test (used for nothing else).}
      - {name: part, data_type: string, description: "The part of the metric, or all."}
      - {name: candidates, data_type: bigint, description: Candidates scored.}
      - {name: reached, data_type: bigint, description: True outcomes among the candidates.}
      - {name: actual, data_type: bigint, description: True outcomes.}
      - {name: candidate_recall, data_type: double, description: "Reached over actual. The model's recall cannot be higher."}

  - &curve
    description: One row per role and threshold. F1 against the number submitted.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [role, threshold]}}]
    columns:
      - {name: role, data_type: string, description: validate (used to make choices) or test (used for nothing else).}
      - {name: threshold, data_type: double, description: The lowest probability that is submitted.}
      - {name: predicted, data_type: bigint, description: Rows submitted at this threshold.}
      - {name: hits, data_type: bigint, description: Those that came true.}
      - {name: expected_hits, data_type: double, description: The sum of their probabilities.}
      - {name: actual, data_type: bigint, description: "True outcomes, candidates or not."}
      - {name: score, data_type: double, description: F1 over all rows together.}
      - {name: simulated, data_type: boolean, description: Whether the data was simulated. Such a figure says nothing about real data.}

  - &calibration
    description: "One row per role and band of probability. Whether the model's probabilities come true."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [role, band]}}]
    columns:
      - {name: role, data_type: string, description: validate (used to make choices) or test (used for nothing else).}
      - {name: band, data_type: double, description: "The band's lowest probability."}
      - {name: candidates, data_type: bigint, description: Rows in the band.}
      - {name: predicted_rate, data_type: double, description: Their mean probability.}
      - {name: observed_rate, data_type: double, description: The share that came true.}
      - {name: simulated, data_type: boolean, description: Whether the data was simulated. Such a figure says nothing about real data.}

  - &top_n
    description: One row per list length. How good the first n recommendations were on the test folds.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [n]}}]
    columns:
      - {name: n, data_type: int, description: The length of each list.}
      - {name: hits, data_type: bigint, description: Recommendations that came true.}
      - {name: listed, data_type: bigint, description: Recommendations made.}
      - {name: actual, data_type: bigint, description: True outcomes.}
      - {name: precision, data_type: double, description: Hits over listed.}
      - {name: recall, data_type: double, description: Hits over actual.}
      - {name: simulated, data_type: boolean, description: Whether the data was simulated. Such a figure says nothing about real data.}

  - &importance
    description: One row per target and feature of the final model.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [target, feature]}}]
    columns:
      - {name: target, data_type: string, description: "What the model predicts, where a task has several models."}
      - {name: feature, data_type: string, description: A column of the feature table.}
      - {name: gain, data_type: double, description: "How much the feature's splits reduced the loss."}
      - {name: gain_share, data_type: double, description: "Its share of all features' gain."}
      - {name: splits, data_type: int, description: Splits that use it.}

  - &checks
    description: "One row per finding about the data, such as rows set aside and missing days."
    config: {contract: {enforced: true}, post_hook: "{{ nextbuy.log_checks(this) }}"}
    data_tests: [grain: {arguments: {columns: [check_name]}}]
    columns:
      - {name: check_name, data_type: string, description: What was looked at.}
      - {name: level, data_type: string, description: "headline, warning or info. A run prints the first two."}
      - {name: amount, data_type: bigint, description: The rows or days concerned.}
      - {name: message, data_type: string, description: "The finding, in a sentence."}

  - &runs
    description: One row per run that was evaluated. Kept from run to run.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [run_id]}}]
    columns:
      - {name: run_id, data_type: string, description: "dbt's id for the run."}
      - {name: started_at, data_type: timestamp, description: "When it started, in UTC."}
      - {name: sql_hash, data_type: string, description: "A digest of the task's models and the macros."}
      - {name: settings, data_type: string, description: "Every setting, as JSON."}
      - {name: method, data_type: string, description: The method that made the submission.}
      - {name: validate_score, data_type: double, description: Its score on the validate folds.}
      - {name: test_score, data_type: double, description: Its score on the test folds.}
      - {name: change, data_type: double, description: The validation score less that of the run before. Null unless both had the same labels.}
      - {name: change_low, data_type: double, description: "Lower end of the change's 95% interval."}
      - {name: change_high, data_type: double, description: "Upper end of the change's 95% interval."}
      - {name: simulated, data_type: boolean, description: Whether the data was simulated. Such a figure says nothing about real data.}

models:
  - {name: int_purchase__model, <<: *model}
  - {name: int_reorder__model, <<: *model}
  - {name: int_session__model, <<: *model}
  - {name: int_click__model, <<: *model}
  - {name: int_customer__model, <<: *model}
  - {name: int_purchase__threshold, <<: *threshold}
  - {name: int_click__threshold, <<: *threshold}
  - {name: int_purchase__choice, <<: *choice}
  - {name: int_reorder__choice, <<: *choice}
  - {name: int_session__choice, <<: *choice}
  - {name: int_click__choice, <<: *choice}
  - {name: int_customer__choice, <<: *choice}
  - {name: int_purchase__resamples, <<: *resamples}
  - {name: int_reorder__resamples, <<: *resamples}
  - {name: int_session__resamples, <<: *resamples}
  - {name: int_click__resamples, <<: *resamples}
  - {name: int_customer__resamples, <<: *resamples}
  - {name: int_purchase__run_resamples, <<: *run_resamples}
  - {name: int_reorder__run_resamples, <<: *run_resamples}
  - {name: int_session__run_resamples, <<: *run_resamples}
  - {name: int_click__run_resamples, <<: *run_resamples}
  - {name: int_customer__run_resamples, <<: *run_resamples}
  - {name: purchase_scoreboard, <<: *scoreboard}
  - {name: reorder_scoreboard, <<: *scoreboard}
  - {name: session_scoreboard, <<: *scoreboard}
  - {name: click_scoreboard, <<: *scoreboard}
  - {name: purchase_breakdown, <<: *breakdown}
  - {name: reorder_breakdown, <<: *breakdown}
  - {name: session_breakdown, <<: *breakdown}
  - {name: click_breakdown, <<: *breakdown}
  - {name: purchase_ceiling, <<: *ceiling}
  - {name: reorder_ceiling, <<: *ceiling}
  - {name: session_ceiling, <<: *ceiling}
  - {name: purchase_curve, <<: *curve}
  - {name: reorder_curve, <<: *curve}
  - {name: click_curve, <<: *curve}
  - {name: purchase_calibration, <<: *calibration}
  - {name: reorder_calibration, <<: *calibration}
  - {name: click_calibration, <<: *calibration}
  - {name: purchase_top_n, <<: *top_n}
  - {name: reorder_top_n, <<: *top_n}
  - {name: session_top_n, <<: *top_n}
  - {name: click_top_n, <<: *top_n}
  - {name: purchase_importance, <<: *importance}
  - {name: reorder_importance, <<: *importance}
  - {name: session_importance, <<: *importance}
  - {name: click_importance, <<: *importance}
  - {name: customer_importance, <<: *importance}
  - {name: purchase_checks, <<: *checks}
  - {name: reorder_checks, <<: *checks}
  - {name: session_checks, <<: *checks}
  - {name: click_checks, <<: *checks}
  - {name: customer_checks, <<: *checks}
  - {name: purchase_runs, <<: *runs}
  - {name: reorder_runs, <<: *runs}
  - {name: session_runs, <<: *runs}
  - {name: click_runs, <<: *runs}
  - {name: customer_runs, <<: *runs}
