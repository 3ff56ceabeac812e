version: 2

models:
  - name: int_session__scores
    description: "One row per validate, test or predict fold, session and candidate, with each ranker's score."
    data_tests: [grain: {arguments: {columns: [fold_id, session_key, item_key]}}]

  - name: session_scores
    description: "One row per validate, test or predict fold, session and candidate. Scores order one session's items and are not probabilities. Null where there were too few labels for a ranker."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [fold_id, session_key, item_key]}}]
    columns:
      - {name: fold_id, data_type: int, description: "The fold: 0 predict, 1 test, 2 validate, 3 train."}
      - {name: role, data_type: string, description: "train, validate, test or predict."}
      - {name: session_id, data_type: string, description: "The session, as in the log. A derived session is its user, @, and its start in unix milliseconds."}
      - {name: item_id, data_type: string, description: "The item, as in the log."}
      - {name: score_clicks, data_type: float, description: "The ranker's score for the next click."}
      - {name: score_carts, data_type: float, description: "The ranker's score for later carts."}
      - {name: score_orders, data_type: float, description: "The ranker's score for later orders."}
      - {name: session_key, data_type: bigint, description: "The session's working key."}
      - {name: item_key, data_type: bigint, description: "The item's working key."}

  - name: int_session__item_cf
    description: "One row per fold, session and item that the rule item_cf offers."
    data_tests: [grain: {arguments: {columns: [fold_id, session_key, item_key]}}]

  - name: int_session__rules
    description: "One row per rule, fold, session, objective and item on offer."
    data_tests: [grain: {arguments: {columns: [fold_id, method, session_key, objective, item_key]}}]

  - name: int_session__offers
    description: "One row per method, fold, session, objective and item on offer."
    data_tests: [grain: {arguments: {columns: [fold_id, method, session_key, objective, item_key]}}]

  - name: int_session__backtest_lists
    description: "One row per validate or test fold, method, session, objective and listed item."
    data_tests: [grain: {arguments: {columns: [fold_id, method, session_key, objective, item_key]}}]

  - name: int_session__live_lists
    description: "One row per session to predict for, objective and item that the chosen method lists."
    data_tests: [grain: {arguments: {columns: [session_key, objective, item_key]}}]

  - name: int_session__refilled_lists
    description: "One row per session whose recommendations would hold an unavailable item, and item of its list without them."
    data_tests: [grain: {arguments: {columns: [session_key, item_key]}}]

  - name: int_session__submission
    description: "One row per session to predict for and objective, with its items as one text."
    data_tests: [grain: {arguments: {columns: [session_key, objective]}}]

  - name: session_predictions
    description: "One row per fold, method, session, objective and listed item. The predict fold has only the chosen method."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [fold_id, method, session_key, objective, item_key]}}]
    columns:
      - {name: fold_id, data_type: int, description: "The fold: 0 predict, 1 test, 2 validate, 3 train."}
      - {name: role, data_type: string, description: "train, validate, test or predict."}
      - {name: method, data_type: string, description: "A rule, or the model."}
      - {name: session_id, data_type: string, description: "The session, as in the log. A derived session is its user, @, and its start in unix milliseconds."}
      - {name: objective, data_type: string, description: "clicks, carts or orders."}
      - {name: position, data_type: int, description: "The item's place in the list, from 1."}
      - {name: item_id, data_type: string, description: "The item, as in the log."}
      - {name: score, data_type: double, description: "What the method orders the session's items by."}
      - {name: session_key, data_type: bigint, description: "The session's working key."}
      - {name: item_key, data_type: bigint, description: "The item's working key."}

  - name: session_submission
    description: "One row per session to predict for and objective, in OTTO's format."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [session_type]}}]
    columns:
      - {name: session_type, data_type: string, description: "The session and the objective, as in 42_clicks."}
      - {name: labels, data_type: string, description: "Up to 20 items, best first, with spaces between."}

  - name: session_answers
    description: "One row per session to predict for, objective and position: the submission with each id in a cell of its own. Empty in OTTO's layout."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [session_id, objective, position]}}]
    columns:
      - {name: session_id, data_type: string, description: "The session, as in the log. A derived session is its user, @, and its start in unix milliseconds."}
      - {name: user_id, data_type: string, description: "The session's user, where the log names one."}
      - {name: objective, data_type: string, description: "clicks, carts or orders."}
      - {name: position, data_type: int, description: "The item's place in the list, from 1 to 20."}
      - {name: item_id, data_type: string, description: "The item, as in the log."}

  - name: session_recommendations
    description: "One row per session to predict for and rank. The lists aim at the log's commonest type of event; session_predictions has all three."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [session_id, rank]}}]
    columns:
      - {name: session_id, data_type: string, description: "The session, as in the log. A derived session is its user, @, and its start in unix milliseconds."}
      - {name: user_id, data_type: string, description: "The session's user, where the log names one."}
      - {name: rank, data_type: int, description: "The item's place in the list, from 1."}
      - {name: item_id, data_type: string, description: "The item, as in the log."}
      - {name: item_name, data_type: string, description: "The item's name, from the item file or the log."}
      - {name: score, data_type: double, description: "What the chosen method orders the session's items by. Not a probability. Null for a popular item that stands in for an unavailable one."}
      - {name: objective, data_type: string, description: "clicks, carts or orders."}

  - name: session_history
    description: "One row per live cutoff, session, objective and position ever submitted, unless the sessions came cut in a test file. Kept from run to run."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [cutoff_ms, session_id, objective, position], nullable: [session_id, objective, position]}}]
    columns:
      - {name: cutoff_ms, data_type: bigint, description: "The first instant that the prediction did not know, in unix milliseconds."}
      - {name: method, data_type: string, description: "A rule, or the model."}
      - {name: session_id, data_type: string, description: "The session, as in the log. A derived session is its user, @, and its start in unix milliseconds."}
      - {name: objective, data_type: string, description: "clicks, carts or orders."}
      - {name: position, data_type: int, description: "The item's place in the list, from 1."}
      - {name: item_id, data_type: string, description: "The item, as in the log."}
      - {name: last_ms, data_type: bigint, description: "The time of the session's last known event, in unix milliseconds."}
      - {name: last_position, data_type: int, description: "That event's place in the session."}
      - {name: user_id, data_type: string, description: "The user whose next visit judges the list if the session does not go on. Null where only the session counts."}
      - {name: predicted_at, data_type: timestamp, description: "When the prediction was made, in UTC."}
