version: 2

models:
  - name: session_folds
    description: One row per fold. The labelled folds share one cutoff and divide what follows it, by session in OTTO's layout and by time in an own log.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [fold_id]}}]
    columns:
      - {name: fold_id, data_type: int, description: "The fold: 0 predict, 1 test, 2 validate, 3 train."}
      - {name: role, data_type: string, description: "train, validate, test or predict."}
      - {name: is_backtest, data_type: boolean, description: Whether the fold has labels.}
      - {name: cutoff_ms, data_type: bigint, description: "Sessions from before this instant, in unix milliseconds, are known up to it."}
      - {name: from_draw, data_type: double, description: The fold holds the sessions whose stable random number is at least this.}
      - {name: to_draw, data_type: double, description: And is under this.}
      - {name: labels_from_ms, data_type: bigint, description: "In an own log's backtest, the fold's cuts and labels lie from this instant on."}
      - {name: labels_to_ms, data_type: bigint, description: And before this one.}

  - name: int_session__known_events
    description: One row per cutoff and event that all its sessions may see.
    data_tests: [grain: {arguments: {columns: [is_backtest, session_key, position]}}]

  - name: int_session__moment_cuts
    description: "One row per cutoff and session of an own log that is asked about at a moment."
    data_tests: [grain: {arguments: {columns: [is_backtest, session_key]}}]

  - name: int_session__event_cuts
    description: "One row per held-out session of an own log whose visitors do not return, with its cut."
    data_tests: [grain: {arguments: {columns: [session_key]}}]

  - name: int_session__targets
    description: "One row per session to recommend for, with its fold."
    data_tests: [grain: {arguments: {columns: [is_backtest, session_key]}}]

  - name: int_session__own_events
    description: "One row per cutoff, target session and event that it may see of its own visitor. Earlier visits count back from position 0."
    data_tests: [grain: {arguments: {columns: [is_backtest, session_key, position]}}]

  - name: int_session__own_items
    description: "One row per cutoff, target session and item that the session has touched."
    data_tests: [grain: {arguments: {columns: [is_backtest, session_key, item_key]}}]

  - name: int_session__profiles
    description: One row per cutoff and target session.
    data_tests: [grain: {arguments: {columns: [is_backtest, session_key]}}]

  - name: int_session__items
    description: One row per cutoff and item known by then.
    data_tests: [grain: {arguments: {columns: [is_backtest, item_key]}}]

  - name: int_session__popular
    description: "One row per cutoff, period and popular item."
    data_tests: [grain: {arguments: {columns: [is_backtest, period, item_key]}}]

  - name: int_session__recent_items
    description: "One row per cutoff, session and item among the session's last 30 events."
    data_tests: [grain: {arguments: {columns: [is_backtest, session_key, item_key]}}]

  - name: int_session__covisitation
    description: "One row per cutoff, item and neighbour, with a column for each co-visitation matrix."
    data_tests: [grain: {arguments: {columns: [is_backtest, item_key, neighbour_key]}}]

  - name: int_session__next_items
    description: "One row per cutoff, item of a target session, and item that often came right after it."
    data_tests: [grain: {arguments: {columns: [is_backtest, item_key, next_key]}}]

  - name: int_session__candidates
    description: "One row per cutoff, target session and candidate item."
    data_tests: [grain: {arguments: {columns: [is_backtest, session_key, item_key]}}]

  - name: int_session__hidden_events
    description: "One row per backtest fold, session and event after its cut that the labels come from."
    data_tests: [grain: {arguments: {columns: [fold_id, session_key, position]}}]

  - name: int_session__labels
    description: "One row per backtest fold, session, objective and item to find."
    data_tests: [grain: {arguments: {columns: [fold_id, session_key, objective, item_key]}}]

  - name: session_features
    description: "One row per fold, session and candidate item. Features come from the events before the cutoff and the visitor's own before the session's cut; in OTTO's layout, also from the visible starts of other sessions. The own_ columns are null for an item that the session has not touched."
    data_tests: [grain: {arguments: {columns: [fold_id, session_key, item_key]}}]
    columns:
      - {name: fold_id, description: "The fold: 0 predict, 1 test, 2 validate, 3 train."}
      - {name: role, description: "train, validate, test or predict."}
      - {name: session_id, description: "The session, as in the log. A derived session is its user, @, and its start in unix milliseconds."}
      - {name: item_id, description: "The item, as in the log."}
      - {name: session_key, description: "The session's working key."}
      - {name: item_key, description: "The item's working key."}
      - {name: draw, description: "A stable random number for the session, by which the learner samples whole sessions."}
      - {name: label_clicks, description: "1 if the item is the first hidden click, else 0. Null in the predict fold."}
      - {name: label_carts, description: "1 if the item is carted after the cut, else 0. Null in the predict fold."}
      - {name: label_orders, description: "1 if the item is ordered after the cut, else 0. Null in the predict fold."}
      - {name: prior, description: "A rough score from the session's own interest and the votes, which the rankers correct."}
      - {name: session_events, description: Visible events in the session.}
      - {name: session_items, description: Distinct items among them.}
      - {name: session_carts, description: Cart additions among them.}
      - {name: session_orders, description: Orders among them.}
      - {name: session_seconds, description: Seconds from the first visible event to the last.}
      - {name: session_last_item_events, description: "Known events, by anyone, on the session's last item."}
      - {name: own_interest, description: "How much and how lately the session dwelt on the item. Its events, each 1000 x (click 1, order 3, cart 6) / sqrt(1 + events since)."}
      - {name: own_recency_rank, description: "The item's place among the session's items, latest first."}
      - {name: own_clicks, description: "The session's clicks on the item."}
      - {name: own_carts, description: "The session's cart additions of the item."}
      - {name: own_orders, description: "The session's orders of the item."}
      - {name: own_events_since, description: Events since the session last touched the item.}
      - {name: own_events_since_cart, description: Events since the session last carted the item.}
      - {name: own_seconds_since, description: "Seconds from the session's last event on the item to its last visible event."}
      - {name: candidate_rank, description: "The item's place among the candidates: own items by interest, then neighbours by votes, then popular items."}
      - {name: voters, description: "How many of the session's last ten items have the item as a neighbour."}
      - {name: votes, description: "Votes from those items, by all matrices together, and from the neighbours of a rare last item."}
      - {name: type_votes, description: "Votes by the matrix that weights clicks, orders and carts 1, 3 and 6."}
      - {name: recent_votes, description: "Votes by the matrix that favours recent, close and forward pairs."}
      - {name: bought_votes, description: Votes by the matrix of items carted or ordered together.}
      - {name: last_item_votes, description: "Votes from the session's last item alone."}
      - {name: votes_per_event, description: "Votes over the item's events plus 10. High for an item that is rarely seen elsewhere."}
      - {name: item_share_7d, description: "The item's share of all events in the last 7 days."}
      - {name: item_share_1d, description: "The item's share of all events in the last 24 hours."}
      - {name: item_recent_rate, description: "The item's events in the last 7 days, over all its events plus 10."}
      - {name: item_cart_rate, description: "The item's cart additions, over its events plus 20."}
      - {name: item_order_rate, description: "The item's orders, over its cart additions plus 5."}
      - {name: item_repeat_rate, description: "The item's events that directly follow another on it, over its events plus 10."}
