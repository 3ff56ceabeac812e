version: 2

unit_tests:
  - name: click_exposure_skips_ties_and_hides_unlabelled_rows_from_labelled_ones
    model: int_click__item_exposure
    given:
      - input: ref('int_click__impressions')
        format: csv
        rows: |
          fold_id,impression_key,item_key,clicked,instant_ms
          0,1,5,,0
          ,2,5,0,1800000
          ,3,5,1,5400000
          1,4,5,0,7200000
          0,5,5,,7200000
      - {input: ref('int_click__traffic'), rows: [{minute_key: 120, impressions: 8, labelled: 4}]}
    expect:
      format: csv
      rows: |
        impression_key,item_age_hours,item_so_far,item_impressions_10m,item_impressions_1h,item_share_1h
        1,0,0,0,0,
        4,1.5,2,0,1,0.25
        5,2,3,0,1,0.125

  - name: click_a_user_has_clicked_an_item_from_the_next_day_on
    model: int_click__user_item_exposure
    given:
      - input: ref('int_click__impressions')
        format: csv
        rows: |
          fold_id,impression_key,user_key,item_key,clicked,clicked_by_midnight,day_key,instant_ms
          3,1,7,5,1,1,0,1000
          3,2,7,5,0,0,0,3000
          1,3,7,5,0,0,1,86403000
          1,4,7,6,0,0,1,86403000
    expect:
      rows:
        - {impression_key: 2, user_item_so_far: 1, user_item_gap_before: 2, user_item_was_clicked: false}
        - {impression_key: 3, user_item_so_far: 2, user_item_gap_before: 86400, user_item_was_clicked: true}

  - name: click_what_a_user_was_shown_counts_from_the_next_instant
    model: int_click__user_shown
    given:
      - input: ref('int_click__impressions')
        format: csv
        rows: |
          fold_id,impression_key,user_key,item_key,clicked,day_key,instant_ms
          1,1,7,5,0,0,1000
          1,2,7,6,0,0,1000
          1,3,7,5,0,0,2000
      - {input: ref('int_click__item_rates'), rows: [{item_key: 5, day_key: 0, item_click_rate: 0.731105}]}
      - {input: ref('int_click__usual_rates'), rows: [{day_key: 0, click_rate: 0.5}]}
    expect:
      # Log-odds of 1 and of 0, and two more of 0 as smoothing.
      rows:
        - {impression_key: 1, user_shown_lift: null}
        - {impression_key: 2, user_shown_lift: null}
        - {impression_key: 3, user_shown_lift: 0.25}

  - name: click_a_batch_is_one_users_instant
    model: int_click__batches
    given:
      - input: ref('int_click__impressions')
        format: csv
        rows: |
          fold_id,impression_key,user_key,item_key,day_key,instant_ms
          1,1,7,1,0,1000
          1,2,7,2,0,1000
          1,3,7,3,0,1000
          1,4,8,3,0,1000
      - input: ref('int_click__item_exposure')
        format: csv
        rows: |
          fold_id,impression_key,user_key,item_key,item_age_hours,item_impressions_1h
          1,1,7,1,9,2
          1,2,7,2,1,2
          1,3,7,3,4,4
          1,4,8,3,4,4
      - input: ref('int_click__user_item_exposure')
        rows: [{fold_id: 1, impression_key: 1, user_key: 7, user_item_so_far: 3}]
      - input: ref('int_click__item_rates')
        rows: [{item_key: 1, day_key: 0, item_click_rate: 0.125}, {item_key: 3, day_key: 0, item_click_rate: 0.5}]
      - {input: ref('int_click__usual_rates'), rows: [{day_key: 0, click_rate: 0.25}]}
      - {input: ref('int_click__named_rates'), rows: []}
    expect:
      format: csv
      rows: |
        impression_key,batch_size,batch_rank_by_age,batch_rank_by_exposure,batch_rank_by_click_rate,batch_hours_older,batch_exposure_share,batch_times_seen_more
        1,3,1,0,0,8,0.25,2
        2,3,0,0,0.5,0,0.25,-1
        3,3,0.5,1,1,3,0.5,-1

  - name: click_a_feature_explains_what_the_other_rows_of_its_group_do
    model: stg_click__giveaways
    given:
      - input: ref('stg_click__feature_values')
        format: csv
        rows: |
          feature,is_of_log,number,category,labelled,clicks,to_predict
          seconds,true,0,,100,0,0
          seconds,true,7,,100,100,20
          slot,true,,top,100,80,20
          slot,true,,side,100,20,0
          late,true,,a,200,100,0
          late,true,,,0,0,20
    expect:
      # Errors of 0.005; of 0.205 and 0.805 for 80 and 20 rows; and of 0.5025. The variance is 0.25.
      rows:
        - feature: seconds
          explained: 0.9999
          refusal: >-
            The feature seconds nearly equals the label: alone it explains 99% of the variance of clicks. Leave it out
            of --feature or, if it is known before the impression is shown, pass --set click_max_explained=1.
        - {feature: slot, explained: 0.3471, refusal: null}
        - feature: late
          explained: -0.01
          refusal: >-
            The feature late has values on labelled impressions but none on those to predict, as if it were recorded
            afterwards. Fill it in, or run without it.
