version: 2

unit_tests:
  - name: the_item_files_name_wins_over_the_logs_unless_it_is_blank
    model: stg_session__item_names
    given:
      - {input: ref('stg_session__files'), rows: []}
      - input: ref('stg_session__items')
        rows: [{item_key: 1, item_name: Tea}, {item_key: 2, item_name: " "}, {item_key: 3, item_name: Jam}]
      - input: source('session', 'item_names')
        rows: [{item_key: 1, name: Assam}, {item_key: 2, name: Mug}, {item_key: 4, name: Pot}]
    expect:
      rows:
        - {item_key: 1, item_name: Tea}
        - {item_key: 2, item_name: Mug}
        - {item_key: 3, item_name: Jam}
        - {item_key: 4, item_name: Pot}
