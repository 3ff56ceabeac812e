version: 2

# User 1 has bought item 1 long ago and item 2 lately. The model likes 1, 2 and 3. The best sellers are 2, 4, 5 and 6.
unit_tests:
  - name: each_method_fills_a_list_and_a_list_of_new_items
    model: int_purchase__lists
    overrides:
      vars: {nextbuy_top_n: 2, nextbuy_new_items: 0}
    given:
      - {input: "ref('stg_log__unavailable_items')", rows: []}
      - &folds {input: "ref('purchase_folds')", rows: [{fold_id: 0, role: predict}]}
      - &users {input: "ref('int_purchase__user_features')", rows: [{fold_id: 0, user_key: 1}, {fold_id: 1, user_key: 2}]}
      - &bought {input: "ref('int_purchase__bought')", rows: []}
      - &model {input: "ref('int_purchase__model')", rows: [{stage: final}]}
      - &purchases
        input: ref('int_purchase__past_purchases')
        rows: [{fold_id: 0, user_key: 1, item_key: 1, age: 90}, {fold_id: 0, user_key: 1, item_key: 2, age: 3}]
      - &offers
        input: ref('int_purchase__offers')
        format: csv
        rows: |
          fold_id,user_key,item_key,strength,is_personal
          0,1,1,0.9,true
          0,1,2,0.5,true
          0,1,3,0.2,true
          1,2,3,0.2,true
      - &sellers
        input: ref('int_purchase__sellers')
        format: csv
        rows: |
          fold_id,item_key,popularity_rank
          0,2,1
          0,4,2
          0,5,3
          0,6,4
    expect:
      format: csv
      rows: |
        method,item_key,rank,new_rank,source
        model,1,1,,personal
        model,2,2,,personal
        model,3,,1,personal
        model,4,,2,best seller
        own_favourites,2,1,,personal
        own_favourites,1,2,,personal
        own_favourites,4,,1,best seller
        own_favourites,5,,2,best seller
        best_sellers,2,1,,best seller
        best_sellers,4,2,1,best seller
        best_sellers,5,,2,best seller

  - name: a_new_item_takes_the_last_place
    model: int_purchase__lists
    overrides:
      vars: {nextbuy_top_n: 2, nextbuy_new_items: 1}
    given:
      - {input: "ref('stg_log__unavailable_items')", rows: []}
      - *folds
      - *users
      - *bought
      - *model
      - *purchases
      - *offers
      - *sellers
    expect:
      format: csv
      rows: |
        method,item_key,rank,new_rank,source
        model,1,1,,personal
        model,3,2,1,personal
        model,4,,2,best seller
        own_favourites,2,1,,personal
        own_favourites,4,2,1,best seller
        own_favourites,5,,2,best seller
        best_sellers,2,1,,best seller
        best_sellers,4,2,1,best seller
        best_sellers,5,,2,best seller

  - name: lists_of_new_items_stay_full_without_the_unavailable
    model: int_purchase__lists
    overrides:
      vars: {nextbuy_top_n: 2, nextbuy_new_items: 2}
    given:
      - {input: "ref('stg_log__unavailable_items')", rows: [{item_key: 3}, {item_key: 4}]}
      - *folds
      - *users
      - *bought
      - *model
      - *purchases
      - *offers
      - *sellers
    expect:
      format: csv
      rows: |
        method,item_key,rank,new_rank,source
        model,5,1,1,best seller
        model,6,2,2,best seller
        own_favourites,5,1,1,best seller
        own_favourites,6,2,2,best seller
        best_sellers,5,1,1,best seller
        best_sellers,6,2,2,best seller

  - name: lists_are_tallied_in_all_and_for_first_purchases
    model: int_purchase__list_tallies
    given:
      - input: ref('int_purchase__lists')
        format: csv
        rows: |
          fold_id,method,user_key,item_key,rank,new_rank
          1,model,1,1,1,
          1,model,1,2,2,1
          1,model,1,3,,2
          1,model,2,1,1,1
      - input: ref('int_purchase__bought')
        format: csv
        rows: |
          fold_id,user_key,item_key,is_new,revenue
          1,1,1,false,10
          1,1,3,true,2
          1,1,4,true,1
          1,3,1,true,50
    expect:
      rows:
        - {scope: all, user_key: 1, listed: 2, hits: 1, actual: 3, hit_revenue: 10, revenue: 13}
        - {scope: new, user_key: 1, listed: 2, hits: 1, actual: 2, hit_revenue: 2, revenue: 3}

  - name: a_rule_makes_the_lists_only_if_it_wins_nine_resamples_in_ten
    model: int_purchase__list_choice
    given:
      - input: ref('int_purchase__list_resamples')
        format: csv
        rows: |
          role,scope,method,resample,recall
          validate,all,model,0,0.2
          validate,all,model,1,0.2
          validate,all,own_favourites,0,0.5
          validate,all,own_favourites,1,0.1
          validate,all,best_sellers,0,0.3
          validate,all,best_sellers,1,0.3
          test,all,model,0,0.9
          test,all,best_sellers,0,0.25
    expect:
      rows: [{rule: best_sellers, recall: 0.25}]

  - name: a_purchase_is_new_unless_the_user_made_it_before_the_cutoff
    model: int_purchase__bought
    given:
      - {input: "ref('purchase_folds')", rows: [{fold_id: 1, role: test, cutoff_day: 100, last_day: 101}]}
      - input: ref('int_purchase__pair_days')
        format: csv
        rows: |
          user_key,item_key,day,buys,in_subset,revenue
          1,7,99,1,true,100
          1,7,100,1,true,3
          1,8,99,0,true,
          1,8,100,1,true,1
          1,8,101,1,true,1
          1,9,102,1,true,1
    expect:
      rows: [{item_key: 7, is_new: false, revenue: 3}, {item_key: 8, is_new: true, revenue: 2}]
