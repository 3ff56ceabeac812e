version: 2

unit_tests:
  - name: reorder_f1_is_per_order_and_none_is_a_product
    model: int_reorder__tallies
    given:
      - input: ref('int_reorder__targets')
        format: csv
        rows: |
          fold_id,role,user_key
          1,test,1
          1,test,2
          1,test,3
      - input: ref('int_reorder__answers')
        format: csv
        rows: |
          fold_id,user_key,item_key
          1,1,10
          1,1,11
          1,1,12
          1,2,
          1,3,10
      - input: ref('reorder_predictions')
        format: csv
        rows: |
          fold_id,role,method,user_key,item_key
          1,test,model,1,10
          1,test,model,2,10
          1,test,model,2,11
          1,test,model,2,
          1,test,model,3,
    expect:
      format: csv
      rows: |
        unit_key,hits,predicted,actual,numerator,denominator
        1,1,1,3,0.5,1
        2,1,3,1,0.5,1
        3,0,1,1,0,1
