# What lets a past prediction be judged whatever is excluded today: see macros/evaluation/exclusions.sql.
version: 2

anchors:
  - &excluded_ids
    description: One row per user or item that the settings exclude.
    data_tests: [grain: {arguments: {columns: [kind, id]}}]

  - &excluded_events
    description: One row per event of an excluded user or item. Rows may repeat.

  - &past_exclusions
    description: One row per run that predicted, and per user or item that it excluded. Kept from run to run.
    data_tests: [grain: {arguments: {columns: [recorded_at, kind, id]}}]

models:
  - {name: stg_purchase__excluded_ids, <<: *excluded_ids}
  - {name: stg_purchase__excluded_events, <<: *excluded_events}
  - {name: int_purchase__past_exclusions, <<: *past_exclusions}
