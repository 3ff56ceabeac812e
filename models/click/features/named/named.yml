version: 2

models:
  - name: int_click__categories
    description: "One row per usable impression and named feature that is a category."
    data_tests: [grain: {arguments: {columns: [feature, impression_key, is_labelled]}}]

  - name: int_click__category_rates
    description: "One row per named category, value and day on which that has a past: its click rate over all earlier days."
    data_tests: [grain: {arguments: {columns: [feature, category, day_key]}}]

  - name: int_click__user_category_rates
    description: "One row per named category, value, user and day on which they have a past together: their click rate over all earlier days."
    data_tests: [grain: {arguments: {columns: [feature, category, user_key, day_key]}}]

  - name: int_click__item_category_rates
    description: "One row per named category, value, item and day on which they have a past together: their click rate over all earlier days."
    data_tests: [grain: {arguments: {columns: [feature, category, item_key, day_key]}}]

  - name: int_click__user_categories_shown
    description: "One row per named category, user and day: how much more clicked than usual its values were that the user saw on earlier days."
    data_tests: [grain: {arguments: {columns: [feature, user_key, day_key]}}]

  - name: int_click__named_rates
    description: "One row per impression of a fold: the past of its value of each named category, alone and with its user and its item."
    data_tests: [grain: {arguments: {columns: [fold_id, impression_key]}}]
