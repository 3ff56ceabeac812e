version: 2

unit_tests:
  - name: reorder_shortlist_keeps_what_a_list_may_meet
    description: >-
      Lists hold one product, and one is unavailable, so the first two count: 10 and 11 by habit, 10 and 12 by score.
      Filling may go down to the seventh best seller, which is 13.
    model: int_reorder__shortlist
    overrides: {vars: {nextbuy_top_n: 1}}
    given:
      - {input: "ref('reorder_folds')", rows: [{fold_id: 0, role: predict}]}
      - {input: "ref('stg_reorder__unavailable_items')", rows: [{item_key: 10}]}
      - input: ref('int_reorder__sellers')
        rows: [{fold_id: 0, item_key: 13, popularity_rank: 7}, {fold_id: 0, item_key: 14, popularity_rank: 8}]
      - input: ref('int_reorder__ranked')
        rows:
          - {fold_id: 0, user_key: 1, item_key: 10, rank: 1}
          - {fold_id: 0, user_key: 1, item_key: 12, rank: 2}
          - {fold_id: 0, user_key: 1, item_key: 14, rank: 3}
      - input: ref('int_reorder__pair_features')
        format: csv
        rows: |
          fold_id,user_key,item_key,pair_slow_decay
          0,1,10,0.5
          0,1,11,0.4
          0,1,12,0.3
          0,1,13,0.2
          0,1,14,0.1
    expect:
      rows: [{item_key: 10}, {item_key: 11}, {item_key: 12}, {item_key: 13}]
