name: nextbuy
version: 0.1.0
config-version: 2
profile: nextbuy
require-dbt-version: [">=1.12.0", "<2.0.0"]

flags:
  send_anonymous_usage_stats: false
  require_generic_test_arguments_property: true

vars:
  nextbuy: &settings
    # Running
    nextbuy_preset: default         # or quick, which applies nextbuy_quick below
    nextbuy_memory: 8GB             # for the whole process
    nextbuy_threads: null           # null: every core
    nextbuy_lightgbm: {}            # LightGBM parameters, over those that the learner picks
    nextbuy_sample_rows: null       # rows that a model is fitted on, at most; null: the task's own number
    nextbuy_predict_only: false     # score with the saved model, and fit nothing; `nextbuy predict` sets it
    nextbuy_load_dir: target/loaded # parsed copies of the input files

    # Lists
    nextbuy_top_n: 10               # length of each recommendation list
    nextbuy_new_items: 0            # never-bought items that each list holds at least; at top_n, only those
    nextbuy_unavailable_items: []   # ids, or a file of them, to keep out of the live lists
    nextbuy_shelf_size: 3000        # never-bought candidates come from so many items that sell most
    nextbuy_suggestions: 30         # never-bought candidates per user that go with what the user has bought
    nextbuy_best_sellers: 10        # and those that sell most now

    # Engine
    nextbuy_engine: duckdb          # or spark, for the command line; plain dbt takes --target spark
    nextbuy_spark_master: null      # a cluster's address, as spark://host:7077; null: Spark on this machine
    nextbuy_spark_storage: null     # a folder that the driver and every executor see; null: inside the output folder
    nextbuy_spark_conf: {}          # Spark properties, over those that nextbuy picks

    # Reading a log
    nextbuy_columns: {}             # role: column name
    nextbuy_behaviors: {}           # view, favorite, cart, buy or ignore: the log's values
    nextbuy_timezone: null          # defines the days; null: the data set's own, else UTC
    nextbuy_source_timezone: null   # of times that name no zone; null: the same as nextbuy_timezone
    nextbuy_date_order: null        # dmy, mdy or ymd, where the file leaves it in doubt
    nextbuy_encoding: utf-8         # of text files: cp1252, latin-1, utf-16, gbk or any other Python codec
    nextbuy_bad_rows: refuse        # or set_aside
    nextbuy_items: null             # a file of item names, categories and features; as a package, also a model's name
    nextbuy_users: null             # the same for users' features
    nextbuy_features: []            # columns of the log, the item file or the user file to learn from
    nextbuy_exclude_users: []       # ids, or a file of them
    nextbuy_exclude_items: []       # ids, or a file of them
    nextbuy_max_user_events: 2000000
    nextbuy_events_model: null      # as a package: the host's model to read in place of files
    nextbuy_other_vars: []          # as a package: the host's own vars that start as ours do, such as session_timeout

    # purchase
    purchase_data: null             # a folder, zip or file; null: a small simulated sample
    purchase_cutoff: null           # the first unknown day; null: the day after the last whole day
    purchase_horizon: 1             # days to predict
    purchase_promotion_days: []     # never label days, beside those that are found
    purchase_train_folds: 10
    purchase_eval_folds: 3          # at most this many each for validate and test
    purchase_recent_days: 3         # a pair touched within these days is a candidate
    purchase_memory_days: 365       # and so is one bought within these
    purchase_max_candidates: 300    # per user and fold
    purchase_prune_above: 100000    # past this many recent pairs, a fold leaves out those that were barely looked at
    purchase_train_pairs: 5000000   # past this many recent pairs, train folds take a sample of users
    purchase_new_rows: 2000000      # never-bought candidates in a fold, at most, but one for each buyer
    purchase_windows: [1, 2, 3, 7]  # days, for every behaviour; 1 is always counted
    purchase_flag_days: 1           # the window of purchase_pair_flags

    # session
    nextbuy_partition_rows: null    # working rows in one step of a partitioned model; null: 2 million per GB of memory
    session_data: null              # a folder, zip or file; null: a small simulated sample
    session_cutoff: null            # the first unknown day; null: the log's regular end
    session_gap_minutes: 30         # a longer pause ends a session
    session_active_hours: 24        # without a test file, predict for visitors active in the log's last hours
    session_max_events: 100000      # a longer session is refused
    session_backtest_sessions: 150000 # held-out sessions to learn from and score on, at most
    session_pair_distance: 3        # items this many events apart still count as viewed together
    session_neighbours: 40          # kept per item
    session_rare_item_events: 300   # an item with fewer events also borrows its neighbours' neighbours
    session_candidates: 50          # per session, for the rules and the ranker to choose from
    session_rankers: true           # false: rules only

    # reorder
    reorder_data: null              # a folder, zip or file; null: a small simulated sample
    reorder_cutoff: null            # the first unknown day of a log with times; null: its regular end
    reorder_earlier_folds: 20       # train folds at most, beside the latest
    reorder_training_rows: 2500000  # candidates in all train folds together; the latest orders fill it first
    reorder_holdout_orders: 10000   # target orders each for validate and test, at most
    reorder_max_candidates: 500     # per order: the products bought most, lately
    reorder_new_candidates: 24      # per order: never-bought products, for the lists
    reorder_new_rows: 2000000       # a fold with too many users for that shares out this many
    reorder_statistics_users: 1000000 # past this many users, product statistics come from a sample
    reorder_threshold: 0.21         # of the method model_threshold
    reorder_order_gap_minutes: 60   # in a log without order ids, a longer pause starts a new order

    # click
    click_data: null                # a folder, zip or file; null: a small simulated sample
    click_lookahead: false          # add the ahead_ features, which a live system cannot have
    click_running_counts: true      # counts so far, exposure and batches, which sort the log, and the prior
    click_train_rows: 1500000       # past this many, the train fold is a sample of its days
    click_holdout_rows: 4000000     # past this many, validate and test take a sample of the devices
    click_max_explained: 0.7        # a named feature that alone explains more of the clicks is refused
    click_embedding_words: 1000000  # size of each Word2Vec corpus, with look-ahead

    # customer
    customer_data: null             # a folder, zip or file; null: a small simulated sample
    customer_cutoff: null           # the first unknown day; null: the day after the last whole day
    customer_horizon: 30            # days to predict
    customer_train_folds: 12        # at most
    customer_fold_customers: 50000  # past this many, a labelled fold takes a sample of the customers

    nextbuy_quick:
      customer_train_folds: 4
      customer_fold_customers: 20000
      purchase_train_folds: 3
      purchase_eval_folds: 1
      purchase_recent_days: 1
      purchase_train_pairs: 900000
      purchase_new_rows: 400000
      purchase_windows: [1, 3]
      reorder_training_rows: 400000
      reorder_holdout_orders: 3000
      reorder_max_candidates: 60
      reorder_new_candidates: 0
      reorder_statistics_users: 40000
      session_backtest_sessions: 10000
      session_pair_distance: 1
      session_neighbours: 20
      session_rare_item_events: 0
      session_candidates: 20
      session_rankers: false
      click_running_counts: false
      click_train_rows: 600000
      click_holdout_rows: 400000
      click_embedding_words: 100000

on-run-start: "{{ nextbuy.check_before_building() }}{{ nextbuy.prepare_engine() }}"

models:
  nextbuy:
    +materialized: table
    +persist_docs: {relation: true, columns: true}
    +post-hook: "{{ nextbuy.describe_named_features(this) }}"
    shared:
      int_settings:
        +meta:
          defaults: *settings
          # The endings of the settings that may differ from a saved model's.
          # They say where the data is and what to put out, not what it means.
          daily: [
            _data, _events_model, _load_dir, _cutoff, _predict_only, _other_vars,
            nextbuy_items, nextbuy_users, _exclude_items, _exclude_users, _unavailable_items, _new_items,
            _top_n, _promotion_days, _active_hours, _max_user_events, _max_events,
            nextbuy_columns, _behaviors, _date_order, _bad_rows, _source_timezone, _encoding,
            _memory, _threads, _partition_rows, _engine, _spark_master, _spark_storage, _spark_conf,
          ]
    # A host project turns on the tasks that it wants.
    purchase: &task
      +enabled: "{{ (target.profile_name == 'nextbuy') | as_bool }}"
    reorder: *task
    session: *task
    click: *task
    customer: *task

# dbt would load a seed into the columns that an earlier version gave it.
seeds:
  nextbuy:
    +full_refresh: true

# They assume the default settings and a fit, and their inputs are not named by package.
unit_tests:
  nextbuy:
    +enabled: "{{ (target.profile_name == 'nextbuy' and not var('nextbuy_predict_only', false)) | as_bool }}"
