version: 2

models:
  - name: stg_click__impressions
    description: "One row per impression read, with the reason not to use it, if any."
    data_tests: [grain: {arguments: {columns: [impression_key, is_labelled]}}]

  - name: stg_click__hours
    description: "One row per day, hour, position, network and reason for setting aside: a census for the folds, marts and checks."
    data_tests: [grain: {arguments: {columns: [day_key, hour, position, network, set_aside], nullable: [day_key, hour, position, set_aside]}}]

  - name: stg_click__span
    description: One row. The first and last day of the labelled impressions' regular activity.
    data_tests: [grain]

  - name: stg_click__calendar
    description: "One row: the first and last full labelled day, the last labelled day that is no stray, and any reason to refuse the log."
    data_tests: [grain]

  - name: stg_click__profiles
    description: One row per device of the user or app file.
    data_tests: [grain: {arguments: {columns: [user_key]}}]

  - name: stg_click__feature_values
    description: "One row per named feature and value, with its impressions and clicks."
    data_tests: [grain: {arguments: {columns: [feature, number, category], nullable: [number, category]}}]

  - name: stg_click__giveaways
    description: "One row per named feature: the share of the labels' variance that it explains alone, and any reason to refuse it."
    data_tests: [grain: {arguments: {columns: [feature]}}]
