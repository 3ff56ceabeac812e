version: 2

unit_tests:
  - name: reorder_methods_pick_products_or_none
    description: For user 1 the model takes one product and None. User 2 has only a new product, so every method says None.
    model: reorder_predictions
    given:
      - input: ref('int_reorder__targets')
        rows: [{fold_id: 1, role: test, user_key: 1}, {fold_id: 1, role: test, user_key: 2}]
      - {input: "ref('stg_reorder__products')", rows: []}
      - input: ref('reorder_features')
        format: csv
        rows: |
          fold_id,role,user_key,item_key,pair_orders_since,pair_favourite_rank,pair_slow_decay,user_reorders_per_order,is_new
          1,test,1,10,0,2,0.2,0.5,false
          1,test,1,11,1,1,0.3,0.5,false
          1,test,2,10,,,,0.5,true
      - input: ref('int_reorder__ranked')
        rows:
          - {fold_id: 1, user_key: 1, item_key: 10, rank: 1, score: 0.5}
          - {fold_id: 1, user_key: 1, item_key: 11, rank: 2, score: 0.25}
      - input: ref('int_reorder__best_baskets')
        rows: [{fold_id: 1, user_key: 1, basket_size: 1, with_none: true}]
    expect:
      format: csv
      rows: |
        method,user_key,item_key
        last_order,1,10
        bought_before,1,10
        bought_before,1,11
        most_frequent,1,11
        bought_lately,1,11
        no_reorder,1,
        model_threshold,1,10
        model_threshold,1,11
        model,1,10
        model,1,
        last_order,2,
        bought_before,2,
        most_frequent,2,
        bought_lately,2,
        no_reorder,2,
        model_threshold,2,
        model,2,

  - name: reorder_answers_tell_a_product_called_none_from_no_reorder
    model: reorder_answers
    given:
      - {input: "ref('int_reorder__choice')", rows: [{method: model}]}
      - input: ref('int_reorder__targets')
        format: csv
        rows: |
          fold_id,role,user_key,user_id
          0,predict,1,ann
          0,predict,2,bob
          1,test,1,ann
      - input: ref('reorder_predictions')
        format: csv
        rows: |
          fold_id,method,user_key,product_id
          0,model,1,None
          0,model,2,
          0,last_order,2,tea
          1,model,1,tea
    expect:
      rows: [{user_id: ann, product_id: None}, {user_id: bob, product_id: null}]
