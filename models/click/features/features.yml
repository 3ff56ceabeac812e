version: 2

models:
  - name: click_folds
    description: "One row per fold. Validate and test are the same days, split by device."
    config: {contract: {enforced: true}, tags: [fold_design]}
    data_tests: [grain: {arguments: {columns: [fold_id]}}]
    columns:
      - {name: fold_id, data_type: int, description: "The fold: 0 predict, 1 test, 2 validate, 3 train."}
      - {name: role, data_type: string, description: "train, validate, test or predict."}
      - {name: first_date, data_type: date, description: The first day with impressions of the fold.}
      - {name: last_date, data_type: date, description: The last such day.}
      - {name: first_day, data_type: int, description: "first_date, in days since 1970."}
      - {name: last_day, data_type: int, description: "last_date, in days since 1970."}
      - {name: sample_share, data_type: double, description: "The share kept of a large log: of impressions for train, of devices for validate and test."}

  - name: int_click__impressions
    description: "One row per usable impression. Those with a fold_id get features; the others are only their context."
    data_tests: [grain: {arguments: {columns: [impression_key, is_labelled]}}]

  - name: int_click__visits
    description: "One row per timeline and impression: the device's impression before it, and its visit."
    data_tests: [grain: {arguments: {columns: [timeline, impression_key, is_labelled]}}]

  - name: int_click__user_activity
    description: "One row per impression of a fold: what its device had been shown until then."
    data_tests: [grain: {arguments: {columns: [fold_id, impression_key]}}]

  - name: int_click__shared_activity
    description: "One row per impression of a fold: how often its video and its account had been seen until then, on any device."
    data_tests: [grain: {arguments: {columns: [fold_id, impression_key]}}]

  - name: int_click__network_gaps
    description: "One row per fold, device, network and moment: the time since earlier impressions on that network."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, network, moment_key]}}]

  - name: int_click__user_yesterday
    description: "One row per device and day: its labelled impressions of the day before."
    data_tests: [grain: {arguments: {columns: [user_key, day_key]}}]

  - name: int_click__user_hour_yesterday
    description: "One row per device, day and hour: its click rate in that hour of the day before."
    data_tests: [grain: {arguments: {columns: [user_key, day_key, hour]}}]

  - name: int_click__user_network_yesterday
    description: "One row per device, day and network: its labelled impressions on that network the day before."
    data_tests: [grain: {arguments: {columns: [user_key, day_key, network]}}]

  - name: int_click__item_yesterday
    description: "One row per video and day: its labelled impressions of the day before."
    data_tests: [grain: {arguments: {columns: [item_key, day_key]}}]

  - name: int_click__usual_rates
    description: "One row per day: the click rate of all labelled impressions on earlier days."
    data_tests: [grain: {arguments: {columns: [day_key]}}]

  - name: int_click__user_rates
    description: "One row per device and day on which it has a past: its click rate over all earlier days."
    data_tests: [grain: {arguments: {columns: [user_key, day_key]}}]

  - name: int_click__item_rates
    description: "One row per video and day on which it has a past: its click rate over all earlier days."
    data_tests: [grain: {arguments: {columns: [item_key, day_key]}}]

  - name: int_click__position_rates
    description: "One row per position and day on which it has a past: its click rate over all earlier days."
    data_tests: [grain: {arguments: {columns: [position, day_key], nullable: [position]}}]

  - name: int_click__traffic
    description: "One row per minute with an impression: everyone's impressions in the 60 minutes before it."
    data_tests: [grain: {arguments: {columns: [minute_key]}}]

  - name: int_click__item_exposure
    description: "One row per impression of a fold: how long and how much its item had been shown until then, to anyone."
    data_tests: [grain: {arguments: {columns: [fold_id, impression_key]}}]

  - name: int_click__user_item_exposure
    description: "One row per impression of a fold whose user had been shown its item before."
    data_tests: [grain: {arguments: {columns: [fold_id, impression_key]}}]

  - name: int_click__user_shown
    description: "One row per impression of a fold: how much more clicked than usual the items were that its user had been shown until then."
    data_tests: [grain: {arguments: {columns: [fold_id, impression_key]}}]

  - name: int_click__batches
    description: "One row per impression of a fold that was shown with others: how it compares with them."
    data_tests: [grain: {arguments: {columns: [fold_id, impression_key]}}]
