version: 2

# Day 100 starts at minute 144000.
unit_tests:
  - name: purchase_windows_end_at_the_cutoff
    model: int_purchase__pair_features
    overrides:
      vars: {nextbuy_preset: default, purchase_windows: [1, 2, 3, 7]}
    given:
      - input: ref('purchase_folds')
        rows: [{fold_id: 1, cutoff_day: 100}]
      - input: ref('int_purchase__candidates')
        rows: [{fold_id: 1, user_key: 1, item_key: 7}]
      - input: ref('int_log__pair_days')
        format: csv
        rows: |
          user_key,item_key,day,views,late_views,buys,last_minute,last_buy_minute
          1,7,100,1000,1000,1,144000,144000
          1,7,99,1,1,0,143910,
          1,7,97,10,10,0,139680,
          1,7,96,100,0,1,138240,138240
          1,7,40,0,0,1,57600,57600
          2,7,99,5000,0,0,142560,
    expect:
      rows:
        - pair_views_1d: 1
          pair_views_all: 111
          pair_views_6h: 1
          pair_buys_28d: 1
          pair_buys_91d: 2
          pair_active_days: 4
          pair_hours_since_event: 1.5
          pair_hours_since_buy: 96
          pair_cycle_days: 56

  - name: purchase_subset_events_are_joined_on_item_and_category_and_never_multiplied
    model: purchase_subset_events
    given:
      - {input: ref('stg_log__ids'), rows: []}
      - input: ref('stg_purchase__subset')
        rows: [{item_key: 7, category_key: 1, geohash: a}, {item_key: 7, category_key: 1, geohash: b}]
      - input: ref('stg_log__events')
        rows:
          - {user_key: 1, item_key: 7, category_key: 1}
          - {user_key: 2, item_key: 7, category_key: 2}
          - {user_key: 3, item_key: 8, category_key: 1}
    expect:
      rows: [{user_id: '1', item_id: '7'}]

  - name: purchase_truth_is_the_distinct_purchases_of_the_fold_days
    model: purchase_truth
    given:
      - input: ref('purchase_folds')
        rows:
          - {fold_id: 1, role: test, cutoff_day: 100, last_day: 101}
          - {fold_id: 2, role: train, cutoff_day: 98, last_day: 99}
      - input: ref('purchase_subset_events')
        format: csv
        rows: |
          user_key,item_key,day,behavior
          1,7,100,buy
          1,7,101,buy
          1,8,100,cart
          2,7,102,buy
          2,9,99,buy
    expect:
      rows: [{fold_id: 1, user_key: 1, item_key: 7}]

  - name: purchase_tallies_count_purchases_that_nothing_predicted
    model: int_purchase__tallies
    given:
      - input: ref('purchase_predictions')
        format: csv
        rows: |
          fold_id,role,method,user_key,item_key
          1,test,a,1,7
          1,test,a,1,8
          0,predict,b,1,7
      - input: ref('purchase_truth')
        format: csv
        rows: |
          fold_id,role,user_key,item_key
          1,test,1,7
          1,test,2,7
      - input: ref('int_purchase__user_features')
        rows: []
    expect:
      rows:
        - {method: a, unit_key: 1, hits: 1, predicted: 2, actual: 1, numerator: 2, denominator: 3}
        - {method: a, unit_key: 2, hits: 0, predicted: 0, actual: 1, numerator: 0, denominator: 1}
        - {method: b, unit_key: 1, hits: 0, predicted: 0, actual: 1, numerator: 0, denominator: 1}
        - {method: b, unit_key: 2, hits: 0, predicted: 0, actual: 1, numerator: 0, denominator: 1}

  - name: purchase_f1_pools_users_and_is_not_their_mean
    model: purchase_breakdown
    given:
      - input: ref('purchase_folds')
        rows: [{fold_id: 1, role: test}]
      - input: ref('stg_log__files')
        rows: []
      - input: ref('int_purchase__tallies')
        format: csv
        rows: |
          fold_id,method,segment,part,weight,hits,predicted,actual,numerator,denominator
          1,a,all,all,1,1,1,1,2,2
          1,a,all,all,1,0,3,3,0,6
    expect:
      rows:
        - {dimension: fold, score: 0.25, precision: 0.25, recall: 0.25}
        - {dimension: segment, score: 0.25, precision: 0.25, recall: 0.25}
        - {dimension: part, score: 0.25, precision: 0.25, recall: 0.25}
