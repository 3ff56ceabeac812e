version: 2

unit_tests:
  - name: click_lists_leave_out_unavailable_items_only_when_live
    model: int_click__lists
    overrides:
      vars: {nextbuy_top_n: 2}
    given:
      - {input: ref('stg_click__unavailable_items'), rows: [{item_key: 10}]}
      - {input: ref('int_click__choice'), rows: [{method: model}]}
      - input: ref('int_click__method_scores')
        format: csv
        rows: |
          method,fold_id,role,user_key,item_key,score
          model,0,predict,1,10,0.9
          model,0,predict,1,12,0.8
          model,0,predict,1,11,0.7
          model,1,test,1,10,0.9
          model,1,test,1,12,0.8
          model,1,test,1,11,0.7
    expect:
      rows:
        - {role: predict, rank: 1, item_key: 12}
        - {role: predict, rank: 2, item_key: 11}
        - {role: test, rank: 1, item_key: 10}
        - {role: test, rank: 2, item_key: 12}
