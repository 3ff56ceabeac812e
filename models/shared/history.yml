# What lets past predictions be kept and judged fairly. Each is one call to a macro in macros/evaluation.
version: 2

anchors:
  - &excluded_ids
    description: One row per user or item that the settings exclude.
    data_tests: [grain: {arguments: {columns: [kind, id]}}]

  - &excluded_events
    description: One row per distinct event of an excluded user or item.
    data_tests: [grain: {arguments: {columns: [user_key, item_key, order_key, session_key, instant_ms, kind], nullable: [user_key, order_key, session_key]}}]

  - &past_exclusions
    description: One row per run that predicted, and per user or item that it excluded. Kept from run to run.
    data_tests: [grain: {arguments: {columns: [recorded_at, kind, id], nullable: [id]}}]

  - &fitted
    description: One row. The last day whose labels the model has learned from.
    data_tests: [grain]

models:
  - {name: int_purchase__fitted, <<: *fitted}
  - {name: int_reorder__fitted, <<: *fitted}
  - {name: int_session__fitted, <<: *fitted}
  - {name: int_click__fitted, <<: *fitted}
  - {name: stg_log__excluded_ids, <<: *excluded_ids}
  - {name: stg_log__excluded_events, <<: *excluded_events}
  - {name: int_purchase__past_exclusions, <<: *past_exclusions}
  - {name: stg_reorder__excluded_ids, <<: *excluded_ids}
  - {name: stg_reorder__excluded_events, <<: *excluded_events}
  - {name: int_reorder__past_exclusions, <<: *past_exclusions}
  - {name: stg_session__excluded_ids, <<: *excluded_ids}
  - {name: stg_session__excluded_events, <<: *excluded_events}
  - {name: int_session__past_exclusions, <<: *past_exclusions}
