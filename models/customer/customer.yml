version: 2

models:
  - name: customer_folds
    description: "One row per fold. A fold sees the events before its first day, and is labelled by the purchases of its days."
    config: {contract: {enforced: true}, tags: [fold_design], post_hook: "{{ nextbuy.refuse_without_customers(this) }}"}
    data_tests: [grain: {arguments: {columns: [fold_id]}}]
    columns:
      - &fold_id {name: fold_id, data_type: int, description: "The fold. 0 is the live prediction."}
      - &role {name: role, data_type: string, description: "train, validate, test or predict."}
      - &first_date {name: first_date, data_type: date, description: "The first day to predict, which is the cutoff."}
      - &last_date {name: last_date, data_type: date, description: "The last day to predict."}
      - {name: cutoff_day, data_type: int, description: "first_date as days since 1970."}
      - {name: last_day, data_type: int, description: "last_date as days since 1970."}
      - {name: customers, data_type: bigint, description: "All who had bought before the cutoff."}
      - {name: share_from, data_type: double, description: "Each customer has a fixed place between 0 and 1. The fold takes those from here."}
      - {name: share_to, data_type: double, description: "And up to here."}

  - name: int_customer__histories
    description: "One row per cutoff and customer who has bought before it, with their orders and visits until then."
    data_tests: [grain: {arguments: {columns: [cutoff_day, user_key]}}]

  - name: int_customer__lifetimes
    description: "One row per cutoff, with the parameters of BG/NBD and Gamma-Gamma."
    data_tests: [grain: {arguments: {columns: [cutoff_day]}}]

  - name: customer_features
    description: "One row per fold and customer who has bought before it. An order is a day with a purchase. The model ignores past_* and rule_*."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key]}}]
    columns:
      - {name: fold_id, description: "The fold. 0 is the live prediction."}
      - {name: role, description: "train, validate, test or predict."}
      - {name: user_id, description: "The customer, as in the log."}
      - {name: user_key, description: "The customer's working key."}
      - {name: draw, description: "A stable number between 0 and 1, to sample by."}
      - {name: label_buy, description: "1 if the customer bought in the fold's days."}
      - {name: label_orders, description: "Their orders in those days."}
      - {name: label_spend, description: "Their spend in those days. Null without prices."}
      - {name: past_orders, description: "Orders before the cutoff."}
      - {name: past_spend, description: "Spend before the cutoff."}
      - {name: past_days, description: "Days since the first order."}
      - {name: past_period_orders, description: "Orders in the last horizon."}
      - {name: past_period_spend, description: "Spend in the last horizon."}
      - {name: past_recent_orders, description: "Orders, each fading by a factor of e in a horizon."}
      - {name: rule_probability, description: "The rule's chance of a purchase. The rule is BG/NBD."}
      - {name: rule_orders, description: "The rule's expected orders."}
      - {name: rule_spend, description: "Those orders times Gamma-Gamma's spend per order."}
      - {name: relative_chance, description: "The rule's odds of a purchase, as a logarithm, against the average customer's. The rule is BG/NBD."}
      - {name: relative_orders, description: "Orders so far, as a logarithm, against the average customer's."}
      - {name: relative_age, description: "Days since the first order, as a logarithm, against the average customer's."}
      - {name: relative_idleness, description: "Days since the last order, as a logarithm, against the average customer's."}
      - {name: relative_recent_orders, description: "Recent orders, as a logarithm, against the average customer's."}
      - {name: relative_recent_spend, description: "Recent spend, as a logarithm, against the average customer's."}
      - {name: relative_order_spend, description: "Spend per order, as a logarithm, against the average customer's."}
      - {name: relative_order_units, description: "Units per order, as a logarithm, against the average customer's."}
      - {name: relative_order_lines, description: "Lines per order, as a logarithm, against the average customer's."}
      - {name: relative_visits, description: "Days with a view or cart lately, as a logarithm, against the average customer's."}
      - {name: days_since_order, description: "Days since the last order."}
      - {name: alive, description: "The chance that the customer has not quit. By BG/NBD, and always 1 after a single order."}
      - {name: overdue, description: "Time since the last order, in the customer's usual gaps between orders."}
      - {name: horizons_until_due, description: "Horizons until the customer's mean gap has passed. Negative once it has."}
      - {name: idle_over_last_gap, description: "Time since the last order, over the gap before it."}
      - {name: irregularity, description: "Variance of the gaps between orders, over their squared mean. 0 is clockwork, and 1 is chance."}
      - {name: order_trend, description: "How much of the recent ordering is very recent."}
      - {name: largest_over_mean_spend, description: "The largest order over the mean one."}
      - {name: year_ago_orders, description: "Orders in the same days 52 weeks earlier, for a customer of that age."}
      - {name: days_since_visit, description: "Days since the last view, favourite or cart."}
      - {name: latest_views, description: "Views lately, on a logarithmic scale by day."}
      - {name: latest_carts, description: "Carts and favourites lately, on a logarithmic scale by day."}
      - {name: prior_buy, description: "The rule's log-odds of a purchase. The submission also moves all customers' odds alike, towards the rule's total."}
      - {name: prior_orders, description: "The logarithm of the rule's expected orders."}
      - {name: prior_spend_orders, description: "The logarithm of the rule's expected orders."}
      - {name: prior_spend_per_order, description: "The logarithm of Gamma-Gamma's spend per order."}
      - {name: prior_frequency, description: "Orders, against the average customer's."}
      - {name: prior_age, description: "Time since the first order, against the average customer's."}
      - {name: prior_recent_frequency, description: "Recent orders, against the average customer's."}
      - {name: prior_order_spend, description: "Spend per order, against the average customer's."}
      - {name: prior_order_units, description: "Units per order, against the average customer's."}
      - {name: prior_order_lines, description: "Lines per order, against the average customer's."}
      - {name: prior_visits, description: "Visits lately, against the average customer's."}

  - name: customer_scores
    description: "One row per validate, test or predict fold and customer, with the model's scores before customer_predictions sets their level."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key]}}]
    columns:
      - {name: fold_id, description: "The fold. 0 is the live prediction."}
      - {name: role, description: "train, validate, test or predict."}
      - {name: user_id, description: "The customer, as in the log."}
      - {name: user_key, description: "The customer's working key."}
      - {name: score_buy, description: "The probability of a purchase."}
      - {name: score_orders, description: "The expected orders."}
      - {name: score_spend, description: "The expected spend. Null without prices."}

  - name: customer_predictions
    description: "One row per fold, method and customer. The rules that only rank are left out of the live fold."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [fold_id, method, user_key]}}]
    columns:
      - *fold_id
      - *role
      - &method {name: method, data_type: string, description: "A rule, or the model."}
      - &user_id {name: user_id, data_type: string, description: "The customer, as in the log."}
      - {name: score, data_type: double, description: "What the method ranks customers by."}
      - &buy_probability {name: buy_probability, data_type: double, description: "The probability of a purchase within the horizon."}
      - &expected_orders {name: expected_orders, data_type: double, description: "The expected number of days with a purchase."}
      - &expected_spend {name: expected_spend, data_type: double, description: "The expected spend, in the log's currency. Null without prices."}
      - {name: user_key, data_type: bigint, description: "The customer's working key."}

  - name: customer_submission
    description: "One row per customer who has bought before the cutoff."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [user_id]}}]
    columns:
      - *user_id
      - *buy_probability
      - *expected_orders
      - *expected_spend
      - &segment {name: segment, data_type: string, description: "new, active, lapsing or lapsed, by the rule in customer_submission.sql."}

  - name: customer_history
    description: "One row per predicted period and customer ever submitted. Kept from run to run."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [first_date, last_date, user_id]}}]
    columns:
      - *first_date
      - *last_date
      - *method
      - *user_id
      - *buy_probability
      - *expected_orders
      - *expected_spend
      - *segment
      - {name: predicted_at, data_type: timestamp, description: "When the prediction was made, in UTC."}

  - name: customer_scoreboard
    description: "One row per role and method. The headline is the chosen method's row for test."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [role, method]}}]
    columns:
      - *role
      - *method
      - {name: metric, data_type: string, description: "What the score measures."}
      - {name: mode, data_type: string, description: "Null, as this task has one mode."}
      - &score {name: score, data_type: double, description: "AUC: the chance that a buyer scores above a customer who does not buy."}
      - {name: score_low, data_type: double, description: "Lower end of the score's 95% interval."}
      - {name: score_high, data_type: double, description: "Upper end of the score's 95% interval."}
      - {name: gain, data_type: double, description: "The score less that of the best rule."}
      - {name: gain_low, data_type: double, description: "Lower end of the gain's 95% interval."}
      - {name: gain_high, data_type: double, description: "Upper end of the gain's 95% interval."}
      - &precision {name: precision, data_type: double, description: "The share of the top tenth who bought."}
      - &recall {name: recall, data_type: double, description: "The share of the buyers who are in the top tenth."}
      - &hits {name: hits, data_type: bigint, description: "Buyers in the top tenth."}
      - &predicted {name: predicted, data_type: bigint, description: "Customers in the top tenth."}
      - &actual {name: actual, data_type: bigint, description: "Customers who bought."}
      - {name: chosen, data_type: boolean, description: "Whether this method makes the submission."}
      - {name: best_rule, data_type: boolean, description: "Whether this rule was the best on the validate fold."}
      - {name: reliable, data_type: boolean, description: "False where the score rests on fewer than 100 buyers."}
      - &simulated {name: simulated, data_type: boolean, description: "Whether the data was simulated. Such a figure says nothing about real data."}
      - {name: log_loss, data_type: double, description: "The mean negative logarithm of the chance given to what happened. Null for a rule that only ranks."}
      - &brier_skill {name: brier_skill, data_type: double, description: "The share of the variance in who bought that the probabilities explain."}
      - &expected_buyers {name: expected_buyers, data_type: double, description: "The sum of the probabilities."}
      - &spend_gini {name: spend_gini, data_type: double, description: "How well expected spend orders actual spend: 1 is perfect, and 0 is chance."}
      - {name: top_tenth_spend_share, data_type: double, description: "The share of the spend that came from the top tenth by expected spend, or else by score."}
      - *expected_spend
      - &actual_spend {name: actual_spend, data_type: double, description: "What these customers spent."}

  - name: customer_outcomes
    description: "One row per predicted period whose days have since arrived. Kept from run to run."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [first_date, last_date]}}]
    columns:
      - *first_date
      - *last_date
      - *method
      - *expected_buyers
      - *brier_skill
      - *spend_gini
      - *expected_spend
      - *actual_spend
      - *score
      - *precision
      - *recall
      - *hits
      - *predicted
      - *actual
      - *simulated

  - name: customer_segments
    description: "One row per segment of the live prediction."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [segment]}}]
    columns:
      - *segment
      - {name: customers, data_type: bigint, description: "Customers in the segment."}
      - {name: past_orders, data_type: bigint, description: "Their days with a purchase so far."}
      - {name: past_spend, data_type: double, description: "Their spend so far."}
      - *expected_buyers
      - *expected_orders
      - *expected_spend

  - name: customer_deciles
    description: "One row per role, ranking and tenth of the customers. What the chosen method expected, and what came."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [role, ranked_by, decile]}}]
    columns:
      - *role
      - {name: ranked_by, data_type: string, description: "buy_probability or expected_spend."}
      - {name: decile, data_type: int, description: "1 is the highest tenth."}
      - {name: customers, data_type: bigint, description: "Customers in the tenth."}
      - *expected_buyers
      - {name: buyers, data_type: bigint, description: "Those who bought."}
      - *expected_spend
      - *actual_spend
      - *simulated

  - name: customer_cohorts
    description: "One row per month of first purchase and month since then. The first cohorts also hold customers from before the log."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [cohort, months_later]}}]
    columns:
      - {name: cohort, data_type: date, description: "The first day of the month of the first purchase."}
      - {name: months_later, data_type: int, description: "Calendar months since then."}
      - {name: customers, data_type: bigint, description: "Customers in the cohort."}
      - {name: buyers, data_type: bigint, description: "Those who bought in that month."}
      - {name: retention, data_type: double, description: "Buyers over customers."}
      - {name: spend, data_type: double, description: "What they spent in that month. Null without buyers or prices."}
      - {name: is_whole_month, data_type: boolean, description: "False for a month that the log ends in."}
