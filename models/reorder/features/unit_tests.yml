version: 2

unit_tests:
  - name: reorder_history_stops_before_the_target
    description: Days count back from the target or, where its time is unknown (user 2), from the user's mean gap.
    model: int_reorder__history
    given:
      - input: ref('int_reorder__targets')
        rows:
          - {fold_id: 4, user_key: 1, order_number: 3, gap_days: 30}
          - {fold_id: 0, user_key: 2, order_number: 4}
      - input: ref('int_reorder__visible')
        rows: [{fold_id: 4, user_key: 1, last_order: 2}, {fold_id: 0, user_key: 2, last_order: 3}]
      - input: ref('int_reorder__baskets')
        format: csv
        rows: |
          user_key,order_number,gap_days,user_day
          1,1,,0
          1,2,30,30
          1,3,30,60
          1,4,5,65
          2,1,,0
          2,2,0,0
          2,3,60,60
    expect:
      format: csv
      rows: |
        user_key,order_number,orders_ago,days_ago,fast_weight,day_weight,day_total
        1,1,2,60,500000,250000,1250000
        1,2,1,30,1000000,500000,1250000
        2,1,3,90,250000,125000,1250000
        2,2,2,90,500000,125000,1250000
        2,3,1,30,1000000,500000,1250000

  - name: reorder_pairs_count_streaks_and_cycles
    description: Product 10 is in orders 1, 3 and 4; product 11 in orders 2 and 5. The target is order 5.
    model: int_reorder__pair_features
    given:
      - input: ref('int_reorder__history')
        format: csv
        rows: |
          fold_id,user_key,order_number,orders_ago,days_ago,fast_weight,slow_weight,slow_total
          1,1,1,4,28,125000,1,16
          1,1,2,3,21,250000,2,16
          1,1,3,2,14,500000,4,16
          1,1,4,1,10,1000000,8,16
      - input: ref('stg_reorder__lines')
        format: csv
        rows: |
          user_key,order_number,item_key,cart_position,cycle_orders,cycle_days
          1,1,10,1,,
          1,3,10,2,2,14
          1,4,10,4,1,4
          1,2,11,1,,
          1,5,11,1,3,21
    expect:
      format: csv
      rows: |
        item_key,pair_orders,pair_orders_in_last_3,pair_streak,pair_fast_decay,pair_slow_decay,pair_days_since,pair_cycle_mean,pair_cycle_max,pair_position_sum,pair_favourite_rank
        10,3,2,2,0.8125,0.8125,10,9,14,7,1
        11,1,1,-2,0.125,0.125,21,,,1,2

  - name: reorder_product_statistics_leave_out_each_folds_targets
    description: User 1 bought the product in each of three orders, user 2 in the first of three.
    model: int_reorder__product_features
    given:
      - {input: "ref('reorder_folds')", rows: [{fold_id: 1, orders_back: 0}, {fold_id: 4, orders_back: 1}]}
      - {input: "ref('int_reorder__visible_products')", rows: [{fold_id: 1, item_key: 10}, {fold_id: 4, item_key: 10}]}
      - input: ref('int_reorder__visible')
        format: csv
        rows: |
          fold_id,user_key,last_order
          1,1,2
          1,2,2
          4,1,1
          4,2,1
      - input: ref('stg_reorder__orders')
        format: csv
        rows: |
          user_key,order_number,orders_back,order_hour
          1,1,2,9
          1,2,1,9
          1,3,0,8
          2,1,2,8
          2,2,1,8
          2,3,0,8
      - input: ref('stg_reorder__lines')
        format: csv
        rows: |
          user_key,order_number,item_key,purchase_number,cycle_orders,cycle_days
          1,1,10,1,,
          1,2,10,2,1,7
          1,3,10,3,1,30
          2,1,10,1,,
    expect:
      format: csv
      rows: |
        fold_id,product_purchases_per_1k,product_buyers_per_1k,product_one_time_share,product_reorder_chance,product_cycle_max,product_top_hour,product_second_hour
        1,750,1000,0.5,0.5,7,9,8
        4,1000,1000,1,,,8,9

  - name: reorder_periods_follow_each_other
    description: >-
      Of ten returns, test takes three, with time for two cutoffs as its user comes back within two days. Validate
      takes the whole days that come nearest to that size. Train looks ahead until validate begins.
    model: int_reorder__periods
    given:
      - input: ref('int_reorder__returns')
        format: csv
        rows: |
          user_key,previous_day,known_day,candidates
          1,0,1,1
          2,0,1,1
          3,0,1,1
          1,1,3,1
          2,1,3,1
          3,1,3,1
          1,3,4,1
          2,3,5,1
          2,5,7,1
          2,7,9,1
    expect:
      format: csv
      rows: |
        fold_id,role,cutoff_day,last_label_day
        1,test,7,9
        2,test,5,5
        3,validate,3,4
        4,train,1,2

  - name: reorder_a_fold_asks_for_the_first_order_after_its_cutoff
    description: User 1 comes back twice in the period, user 2 is new in it, and user 3 comes back only after it.
    model: int_reorder__labelled_orders
    given:
      - {input: "ref('int_reorder__baskets')", rows: []}
      - {input: "ref('int_reorder__periods')", rows: [{fold_id: 3, role: train, cutoff_day: 10, last_label_day: 19}]}
      - input: ref('int_reorder__returns')
        format: csv
        rows: |
          user_key,order_number,previous_day,known_day,candidates
          1,2,5,9,1
          1,3,9,10,1
          1,4,10,12,1
          2,2,11,15,1
          3,2,9,20,1
    expect:
      rows: [{fold_id: 3, user_key: 1, order_number: 3}]

  - name: reorder_overlapping_periods_ask_for_an_order_once
    description: Both cutoffs lie between the user's two orders.
    model: int_reorder__labelled_orders
    given:
      - {input: "ref('int_reorder__baskets')", rows: []}
      - input: ref('int_reorder__periods')
        rows:
          - {fold_id: 3, role: train, cutoff_day: 12, last_label_day: 19}
          - {fold_id: 4, role: train, cutoff_day: 10, last_label_day: 19}
      - input: ref('int_reorder__returns')
        rows: [{user_key: 1, order_number: 2, previous_day: 5, known_day: 15, candidates: 1}]
    expect:
      rows: [{user_key: 1, order_number: 2}]

  - name: reorder_sales_and_prices_stop_at_the_cutoff
    description: >-
      Two orders a day. Product 10 goes on offer on day 6, sells without a price on day 9, and again on the cutoff day.
    model: int_reorder__sales_features
    given:
      - {input: "ref('reorder_folds')", rows: [{fold_id: 1, cutoff_day: 10}]}
      - {input: "ref('int_reorder__visible_products')", rows: [{fold_id: 1, item_key: 10}, {fold_id: 1, item_key: 11}]}
      - input: ref('stg_reorder__orders')
        rows: [{known_day: 2}, {known_day: 2}, {known_day: 6}, {known_day: 6}, {known_day: 9}, {known_day: 9}, {known_day: 10}]
      - input: ref('int_reorder__product_days')
        format: csv
        rows: |
          item_key,day,sales,first_sales,price
          10,2,1,1,5
          10,6,1,0,3
          10,9,1,1,
          10,10,1,1,100
          11,6,2,2,
    expect:
      format: csv
      rows: |
        item_key,product_sales_1d,product_sales_7d,product_first_sales_7d,product_days_unsold,product_age_share,product_price,product_price_to_usual
        10,500,500,250,1,1,3,0.75
        11,0,500,500,4,0.5,,
