# The staging models that every task has. Each is one call to a macro in macros/staging.
version: 2

anchors:
  - &files
    description: "One row per input file. Building it parses the files, and makes the task's sources."
    config: {post_hook: "{{ nextbuy.refuse_on(this) }}"}
    data_tests: [grain: {arguments: {columns: [input, file]}}]

  - &ids
    description: "One row per id that is not a whole number, with the key that stands for it."
    data_tests: [grain: {arguments: {columns: [text_key]}}]

  - &behaviors
    description: "One row per behaviour value in the log and per status of its purchases, with its kind."
    data_tests: [grain: {arguments: {columns: [behavior, status], nullable: [behavior, status]}}]

  - &notes
    description: "One row per remark of the reader: the columns' roles, and the columns and files not used."
    data_tests: [grain: {arguments: {columns: [check_name]}}]

  - &items
    description: One row per item of the item file.
    data_tests: [grain: {arguments: {columns: [item_key]}}]

  - &item_names
    description: One row per item of the item file or named in the log, with the name to show.
    data_tests: [grain: {arguments: {columns: [item_key]}}]

  - &users
    description: One row per user of the user file, with its named features.
    data_tests: [grain: {arguments: {columns: [user_key]}}]

  - &feature_kinds
    description: One row per named feature, with whether it is a number.
    data_tests: [grain: {arguments: {columns: [name]}}]

  - &set_aside
    description: "One row per unreadable row of the input, where the setting bad_rows is set_aside."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [file, line], nullable: [line]}}]
    columns:
      - {name: file, data_type: string, description: The input file.}
      - {name: line, data_type: bigint, description: "The row's line in that file."}
      - {name: reason, data_type: string, description: Why it could not be read.}
      - {name: text, data_type: string, description: The row as it stands in the file.}

models:
  - {name: stg_log__files, <<: *files}
  - {name: stg_reorder__files, <<: *files}
  - {name: stg_session__files, <<: *files}
  - {name: stg_click__files, <<: *files}
  - {name: stg_log__ids, <<: *ids}
  - {name: stg_reorder__ids, <<: *ids}
  - {name: stg_session__ids, <<: *ids}
  - {name: stg_click__ids, <<: *ids}
  - {name: stg_log__behaviors, <<: *behaviors}
  - {name: stg_reorder__behaviors, <<: *behaviors}
  - {name: stg_session__behaviors, <<: *behaviors}
  - {name: stg_log__notes, <<: *notes}
  - {name: stg_reorder__notes, <<: *notes}
  - {name: stg_session__notes, <<: *notes}
  - {name: stg_click__notes, <<: *notes}
  - {name: stg_log__items, <<: *items}
  - {name: stg_log__item_names, <<: *item_names}
  - {name: stg_log__users, <<: *users}
  - {name: stg_log__feature_kinds, <<: *feature_kinds}
  - {name: stg_reorder__items, <<: *items}
  - {name: stg_reorder__item_names, <<: *item_names}
  - {name: stg_reorder__users, <<: *users}
  - {name: stg_reorder__feature_kinds, <<: *feature_kinds}
  - {name: stg_session__items, <<: *items}
  - {name: stg_session__item_names, <<: *item_names}
  - {name: stg_session__users, <<: *users}
  - {name: stg_session__feature_kinds, <<: *feature_kinds}
  - {name: stg_click__items, <<: *items}
  - {name: stg_click__users, <<: *users}
  - {name: stg_click__feature_kinds, <<: *feature_kinds}
  - {name: purchase_set_aside, <<: *set_aside}
  - {name: reorder_set_aside, <<: *set_aside}
  - {name: session_set_aside, <<: *set_aside}
  - {name: click_set_aside, <<: *set_aside}
