version: 2

unit_tests:
  - name: reorder_orders_come_from_ids_or_from_pauses
    description: A pause of over an hour starts an order, unless an order id spans it. A repeated product is one line.
    model: stg_reorder__logged_lines
    given:
      - {input: "ref('stg_reorder__files')", rows: []}
      - {input: "ref('stg_reorder__span')", rows: [{first_day: 0, last_day: 0}]}
      - {input: "ref('stg_reorder__behaviors')", rows: [{behavior: pv, kind: view}]}
      - {input: "source('reorder', 'excluded_users')", rows: []}
      - {input: "source('reorder', 'excluded_items')", rows: [{item_key: 99}]}
      - input: source('reorder', 'events')
        format: csv
        rows: |
          user_key,item_key,order_key,instant_ms,behavior,quantity
          1,10,,0,,
          1,11,,3600000,,
          1,10,,7200000,,
          1,12,,9000000,pv,
          1,10,,10800001,,
          1,13,,10800001,,-1
          1,99,,10800001,,
          2,10,8,0,,
          2,11,8,9000000,,
          2,10,7,5,,
          ,10,,0,,
    expect:
      format: csv
      rows: |
        user_key,order_number,item_key,cart_position,events
        1,1,10,1,2
        1,1,11,2,1
        1,2,10,1,1
        2,1,10,1,1
        2,1,11,2,1
        2,2,10,1,1

  - name: reorder_an_id_on_another_day_is_another_order
    description: >-
      Receipt 1 comes at noon on day 10 and again on day 11. Receipt 2 runs from 23:58 into day 12. Days 0 and 40 are
      strays.
    model: stg_reorder__logged_lines
    given:
      - {input: "ref('stg_reorder__files')", rows: []}
      - {input: "ref('stg_reorder__span')", rows: [{first_day: 10, last_day: 12}]}
      - {input: "ref('stg_reorder__behaviors')", rows: []}
      - {input: "source('reorder', 'excluded_users')", rows: []}
      - {input: "source('reorder', 'excluded_items')", rows: []}
      - input: source('reorder', 'events')
        format: csv
        rows: |
          user_key,item_key,order_key,instant_ms,local_ms
          1,10,1,0,0
          1,10,1,907200000,907200000
          1,10,1,993600000,993600000
          1,11,1,993600000,993600000
          1,12,2,1036680000,1036680000
          1,13,2,1036980000,1036980000
          1,10,3,3456000000,3456000000
    expect:
      format: csv
      rows: |
        order_number,item_key,day
        1,10,10
        2,10,11
        2,11,11
        3,12,11
        3,13,12
