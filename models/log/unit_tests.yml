version: 2

# Day 100 starts at minute 144000.
unit_tests:
  - name: log_days_count_repeats_and_late_events
    model: int_log__pair_days
    given:
      - input: ref('stg_log__events')
        format: csv
        rows: |
          user_key,item_key,kind,day,minute
          1,7,view,99,143639
          1,7,view,99,143640
          1,7,view,99,143640
          1,7,cart,100,144000
    expect:
      rows:
        - {day: 99, views: 3, late_views: 2, carts: 0, last_view_minute: 143640, first_minute: 143639}
        - {day: 100, views: 0, late_views: 0, carts: 1, last_view_minute: null, first_minute: 144000}

  - name: log_days_sum_the_amounts_of_purchases_alone
    model: int_log__pair_days
    given:
      - input: ref('stg_log__events')
        format: csv
        rows: |
          user_key,item_key,kind,day,quantity,revenue
          1,7,view,99,1,5
          1,7,buy,99,2,0.1
          1,7,buy,99,1,0.2
          1,7,cart,100,1,5
          1,7,buy,101,1,2500000000
    expect:
      rows:
        - {day: 99, quantity: 3, revenue: 0.3}
        - {day: 100, quantity: 0, revenue: null}
        - {day: 101, quantity: 1, revenue: 2500000000}
