version: 2

unit_tests:
  - name: click_gaps_skip_ties_and_a_visit_ends_after_three_idle_minutes
    model: int_click__visits
    given:
      - input: ref('int_click__impressions')
        format: csv
        rows: |
          impression_key,user_key,is_labelled,position,instant_ms
          1,7,true,0,1000
          2,7,true,2,3999
          3,7,true,1,3999
          4,7,true,5,183999
          5,7,true,0,364000
    expect:
      # ln(181) with no neighbour and after 180 s; ln(3) after 2.999 s.
      format: csv
      rows: |
        impression_key,log_gap_before,previous_position,visit_key
        1,5.198497,,1000
        2,1.0986123,0,1000
        3,1.0986123,0,1000
        4,5.198497,2,1000
        5,5.198497,5,364000

  - name: click_network_gaps_count_earlier_impressions_only
    model: int_click__network_gaps
    given:
      - input: ref('int_click__visits')
        format: csv
        rows: |
          fold_id,user_key,timeline,network,instant_ms
          ,7,false,w,1000
          ,7,false,w,2000
          ,7,false,w,2000
          ,7,false,g4,2500
          1,7,false,w,6500
          1,7,false,w,6500
    expect:
      rows:
        - {moment_key: 6500, user_network_gap_before_2: 4.5, user_network_gap_before_3: 5.5, user_network_gap_before_4: null}

  - name: click_reaction_statistics_belong_to_the_next_day
    model: int_click__user_yesterday
    given:
      - input: ref('int_click__impressions')
        format: csv
        rows: |
          user_key,day_key,is_labelled,clicked_by_midnight,reaction_seconds
          7,30,true,1,2
          7,30,true,1,4
          7,30,true,1,6
          7,30,true,0,
          7,30,false,,
    expect:
      # Deviations of -2, 0 and 2: the kurtosis is (32 / 3) / (8 / 3)^2 - 3.
      rows:
        - day_key: 31
          yesterday_user_click_rate: 0.75
          yesterday_user_reaction_mean: 4
          yesterday_user_reaction_sd: 2
          yesterday_user_reaction_q3: 5
          yesterday_user_reaction_kurtosis: -1.5

  - name: click_f1_is_tallied_by_device
    model: int_click__tallies
    given:
      - input: ref('click_predictions')
        format: csv
        rows: |
          fold_id,role,method,user_key,impression_key
          1,test,model,7,1
          1,test,model,7,2
      - input: ref('click_features')
        format: csv
        rows: |
          fold_id,role,user_key,impression_key,label
          1,test,7,1,1
          1,test,7,2,0
          1,test,7,3,1
          1,test,7,4,1
          1,test,8,5,1
      - {input: ref('int_click__score_counts'), rows: [{method: model}]}
      - {input: ref('int_click__impressions'), rows: [{user_key: 7, day_key: 30}, {user_key: 8, day_key: 31}]}
      - {input: ref('stg_click__calendar'), rows: [{last_day: 31}]}
    expect:
      rows:
        - {unit_key: 7, hits: 1, predicted: 2, actual: 3, numerator: 2, denominator: 5, segment: light users}
        - {unit_key: 8, hits: 0, predicted: 0, actual: 1, numerator: 0, denominator: 1, segment: new users}

  - name: click_log_loss_is_summed_by_score
    model: int_click__score_counts
    given:
      - input: ref('int_click__method_scores')
        format: csv
        rows: |
          role,method,score,label
          test,model,0.25,1
          test,model,0.25,0
          test,model,0,1
          predict,model,0.25,
    expect:
      # -ln(0.25) - ln(0.75), and -ln(0.000001).
      rows:
        - {millionths: 250000, impressions: 2, clicks: 1, loss: 1.673976433}
        - {millionths: 0, impressions: 1, clicks: 1, loss: 13.815510558}

  - name: click_auc_counts_a_tie_as_half
    model: click_metrics
    given:
      - input: ref('int_click__score_counts')
        format: csv
        rows: |
          role,method,millionths,impressions,clicks,loss
          test,model,100,2,0,1
          test,model,200,2,1,1
          test,model,300,1,1,0.5
      - {input: ref('stg_click__files'), rows: []}
    expect:
      # Of six pairs, five are in order and one ties.
      rows: [{auc: 0.916666667, log_loss: 0.5, impressions: 5, clicks: 2}]

  - name: click_rule_threshold_has_the_best_f1_on_validate
    model: int_click__rule_thresholds
    given:
      - input: ref('int_click__score_counts')
        format: csv
        rows: |
          role,method,millionths,impressions,clicks
          validate,rule,300,1,1
          validate,rule,200,3,2
          validate,rule,100,10,1
          test,rule,100,50,50
    expect:
      # F1 is 2/5 from 300, 6/8 from 200 and 8/18 from 100.
      rows: [{method: rule, millionths: 200}]
