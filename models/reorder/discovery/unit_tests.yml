version: 2

unit_tests:
  - name: reorder_new_candidates_are_bounded_and_never_the_users_own
    description: Room for three is the best seller and two suggestions. User 2 has bought the best seller.
    model: int_reorder__discoveries
    given:
      - {input: "ref('int_reorder__fold_sizes')", rows: [{fold_id: 1, new_candidates: 3}]}
      - {input: "ref('int_reorder__pair_features')", rows: [{fold_id: 1, user_key: 2, item_key: 10}]}
      - input: ref('int_reorder__sellers')
        format: csv
        rows: |
          fold_id,item_key,popularity_rank
          1,10,1
          1,11,2
          1,12,3
          1,13,4
      - input: ref('int_reorder__neighbours')
        format: csv
        rows: |
          fold_id,user_key,item_key,affinity_rank
          1,1,10,
          1,1,11,3
          1,1,12,2
          1,1,13,1
          1,2,10,
          1,2,11,
          1,2,12,1
    expect:
      format: csv
      rows: |
        user_key,item_key
        1,10
        1,12
        1,13
        2,12

  - name: reorder_a_large_fold_shares_out_its_new_candidates
    description: Fold 1 knows one user and fold 0 two; room for 40 is then 24 and 20 each.
    model: int_reorder__fold_sizes
    overrides: {vars: {reorder_new_rows: 40}}
    given:
      - input: ref('int_reorder__visible')
        format: csv
        rows: |
          fold_id,user_key,last_order
          1,1,1
          0,1,2
          0,2,1
      - input: ref('int_reorder__baskets')
        format: csv
        rows: |
          user_key,order_number,basket_size
          1,1,500000
          1,2,500000
          2,1,1000000
    expect:
      rows: [{fold_id: 1, new_candidates: 24, panel_share: 2}, {fold_id: 0, new_candidates: 20, panel_share: 0.5}]
