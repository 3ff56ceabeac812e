version: 2

models:
  - name: int_session__tallies
    description: "One row per validate or test fold, method, session and objective with labels."
    data_tests: [grain: {arguments: {columns: [fold_id, method, unit_key, part]}}]

  - name: int_session__excluded_events
    description: "One row per event that only the settings keep out, in its session."
    data_tests: [grain: {arguments: {columns: [session_key, user_key, instant_ms, item_key, event_type], nullable: [session_key, user_key]}}]

  - name: session_outcomes
    description: One row per live cutoff whose visitors have since gone on or come back. Kept from run to run.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [cutoff_ms]}}]
    columns:
      - {name: cutoff_ms, data_type: bigint, description: "The first instant that the prediction did not know, in unix milliseconds."}
      - {name: method, data_type: string, description: The method that made the submission.}
      - {name: score, data_type: double, description: "The submission's real weighted recall@20, on the events that have arrived so far."}
      - {name: precision, data_type: double, description: Hits over predicted.}
      - {name: recall, data_type: double, description: Hits over actual.}
      - {name: hits, data_type: bigint, description: Listed items that came true.}
      - {name: predicted, data_type: bigint, description: Items in the lists that had something to find.}
      - {name: actual, data_type: bigint, description: Items to find.}
      - {name: simulated, data_type: boolean, description: Whether the data was simulated. Such a figure says nothing about real data.}
