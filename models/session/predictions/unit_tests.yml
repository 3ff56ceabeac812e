version: 2

unit_tests:
  - name: session_lists_with_an_unavailable_item_are_refilled_by_offers_and_then_popular_items
    description: >
      Item 10 is unavailable. Session 1 has a fourth offer to take its place, and session 2 has none. Session 3 has the
      item only below its top three, and for another objective.
    model: int_session__refilled_lists
    overrides:
      vars: {nextbuy_top_n: 3, nextbuy_unavailable_items: [10]}
      macros: {session_chosen_method: "'model'"}
    given:
      - {input: ref('int_session__targets'), rows: []}
      - &unavailable {input: ref('stg_session__unavailable_items'), rows: [{item_key: 10}]}
      - &census {input: ref('stg_session__census'), rows: [{event_type: clicks, events: 9}]}
      - input: ref('int_session__live_lists')
        format: csv
        rows: |
          fold_id,method,session_key,objective,position,item_key
          0,model,1,clicks,1,10
          0,model,2,clicks,2,10
          0,model,3,clicks,4,10
          0,model,3,carts,1,10
      - input: ref('int_session__offers')
        format: csv
        rows: |
          fold_id,method,session_key,objective,item_key,score
          0,model,1,clicks,10,4
          0,model,1,clicks,13,3
          0,model,1,clicks,12,2
          0,model,1,clicks,11,-1
          0,model,1,carts,14,9
          0,item_cf,1,clicks,14,9
          1,model,1,clicks,14,9
          0,model,2,clicks,21,5
          0,model,2,clicks,10,4
          0,model,3,clicks,11,1
      - input: ref('int_session__items')
        format: csv
        rows: |
          is_backtest,item_key,events_7d
          false,10,90
          false,21,80
          false,23,70
          false,22,60
          true,24,99
    expect:
      rows:
        - {session_key: 1, position: 1, item_key: 13, score: 3}
        - {session_key: 1, position: 2, item_key: 12, score: 2}
        - {session_key: 1, position: 3, item_key: 11, score: -1}
        - {session_key: 2, position: 1, item_key: 21, score: 5}
        - {session_key: 2, position: 2, item_key: 23, score: null}
        - {session_key: 2, position: 3, item_key: 22, score: null}

  - name: session_recommendations_take_the_refilled_list_where_there_is_one
    description: Session 1 was refilled, session 2 needed nothing, and nothing was left to offer session 3.
    model: session_recommendations
    given:
      - *unavailable
      - *census
      - {input: ref('stg_session__item_names'), rows: []}
      - {input: ref('stg_session__ids'), rows: []}
      - input: ref('int_session__targets')
        rows:
          - {fold_id: 0, session_key: 1, session_id: a}
          - {fold_id: 0, session_key: 2, session_id: b}
          - {fold_id: 0, session_key: 3, session_id: c}
      - input: ref('int_session__live_lists')
        format: csv
        rows: |
          fold_id,session_key,objective,position,item_key
          0,1,clicks,1,10
          0,1,clicks,2,11
          0,2,clicks,1,12
          0,2,carts,1,13
          0,3,clicks,1,10
      - input: ref('int_session__refilled_lists')
        rows: [{fold_id: 0, session_key: 1, objective: clicks, position: 1, item_key: 11}]
    expect:
      rows:
        - {session_id: a, rank: 1, item_id: "11"}
        - {session_id: b, rank: 1, item_id: "12"}
