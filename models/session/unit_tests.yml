version: 2

unit_tests:
  - name: session_labels_are_the_first_click_and_every_cart_and_order
    model: int_session__labels
    given:
      - input: ref('session_folds')
        rows: [{fold_id: 1, role: test}]
      - input: ref('int_session__hidden_events')
        format: csv
        rows: |
          fold_id,session_key,position,item_key,event_type
          1,7,2,5,carts
          1,7,3,0,clicks
          1,7,4,6,clicks
          1,7,5,5,carts
          1,7,6,6,carts
          1,7,7,9,orders
    expect:
      rows:
        - {objective: clicks, item_key: 0}
        - {objective: carts, item_key: 5}
        - {objective: carts, item_key: 6}
        - {objective: orders, item_key: 9}

  - name: session_hidden_events_end_with_the_label_period
    description: >
      Users 1 to 3 are cut at 100, and the period ends at 200. User 1 goes on across that end, user 2 comes back
      across it, and user 3 comes back after it.
    model: int_session__hidden_events
    given:
      - input: ref('stg_session__cut_events')
        rows: []
      - input: ref('int_session__targets')
        format: csv
        rows: |
          fold_id,is_backtest,session_key,user_key,cut_ms,last_ms,last_position,labels_to_ms
          2,true,10,1,100,90,1,200
          2,true,20,2,100,50,1,200
          2,true,30,3,100,50,1,200
      - input: ref('stg_session__sessions')
        format: csv
        rows: |
          session_key,user_key,start_ms,end_ms
          10,1,90,200
          20,2,50,50
          21,2,199,200
          30,3,50,50
          31,3,200,200
      - input: ref('stg_session__events')
        format: csv
        rows: |
          session_key,position,instant_ms,item_key
          10,1,90,1
          10,2,100,2
          10,3,200,3
          20,1,50,4
          21,1,199,5
          21,2,200,6
          30,1,50,7
          31,1,200,8
    expect:
      rows:
        - {session_key: 10, item_key: 2, is_next_visit: false}
        - {session_key: 20, item_key: 5, is_next_visit: true}

  - name: session_recall_counts_20_places_and_at_most_20_labels
    description: >
      Session 1 is offered items 0 to 20 for each objective. It clicks item 0, carts the 25 items from 10 to 34, and
      orders item 20, which is in 21st place. Session 2 has a label and no list.
    model: int_session__tallies
    given:
      - input: ref('int_session__profiles')
        rows: [{is_backtest: true, session_key: 1, events: 1}, {is_backtest: true, session_key: 2, events: 3}]
      - input: ref('int_session__hidden_events')
        rows: [{session_key: 1, is_next_visit: false}, {session_key: 2, is_next_visit: true}]
      - input: ref('int_session__backtest_lists')
        format: sql
        rows: |
          select 1 as fold_id, 'rule' as method, 1 as session_key, objective, n + 1 as position, n as item_key
          from range(21) as places (n) cross join (values ('clicks'), ('carts'), ('orders')) as objectives (objective)
      - input: ref('int_session__labels')
        format: sql
        rows: |
          select 1 as fold_id, 'test' as role, 1 as session_key, 'carts' as objective, n as item_key
          from range(10, 35) as items (n)
          union all select 1, 'test', 1, 'clicks', 0
          union all select 1, 'test', 1, 'orders', 20
          union all select 1, 'test', 2, 'clicks', 0
    expect:
      rows:
        - {unit_key: 1, part: clicks, weight: 0.1, numerator: 1, denominator: 1}
        - {unit_key: 1, part: carts, weight: 0.3, numerator: 10, denominator: 20}
        - {unit_key: 1, part: orders, weight: 0.6, numerator: 0, denominator: 1}
        - {unit_key: 2, part: clicks, weight: 0.1, numerator: 0, denominator: 1}

  - name: session_pairs_count_within_their_hours
    description: >
      Session 1 clicks item 1 and then carts item 2. Session 2 carts item 1 and orders item 2 two days later.
      Session 3 clicks both, two days apart.
    model: int_session__covisitation
    given:
      - input: ref('int_session__recent_items')
        format: csv
        rows: |
          is_backtest,session_key,item_key,first_step,last_step,last_ms,type_weight,recency
          false,1,1,-1,-1,0,1,1
          false,1,2,0,0,1000,6,1
          false,2,1,-20,-20,0,6,1
          false,2,2,0,0,172800000,3,1
          false,3,1,-1,-1,0,1,1
          false,3,2,0,0,172800000,1,1
    expect:
      rows:
        - {item_key: 1, neighbour_key: 2, viewed_sessions: 1, type_weight: 6, recent_weight: 12, bought_sessions: 1}
        - {item_key: 2, neighbour_key: 1, viewed_sessions: 1, type_weight: 1, recent_weight: 6, bought_sessions: 1}
