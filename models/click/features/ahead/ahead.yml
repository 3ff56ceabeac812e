version: 2

anchors:
  - &ahead {enabled: "{{ (var('click_lookahead', false) is true) | as_bool }}"}

models:
  - name: int_click__ahead_next
    description: "One row per device and moment: its next impression, which is the one at the lowest position of the next moment."
    config: *ahead
    data_tests: [grain: {arguments: {columns: [user_key, moment_key]}}]

  - name: int_click__ahead_position_gaps
    description: "One row per device, position and moment of a fold: the time until its later impressions at that position."
    config: *ahead
    data_tests: [grain: {arguments: {columns: [user_key, position, moment_key]}}]

  - name: int_click__ahead_place_gaps
    description: "One row per located impression of a fold: the time until later ones at its place, position and network."
    config: *ahead
    data_tests: [grain: {arguments: {columns: [fold_id, impression_key]}}]

  - name: int_click__ahead_user_counts
    description: "One row per impression of a fold: its device's impressions in the whole of its day, hour, ten minutes and visit."
    config: *ahead
    data_tests: [grain: {arguments: {columns: [fold_id, impression_key]}}]

  - name: int_click__ahead_shared_counts
    description: "One row per impression of a fold: its video's and its account's impressions in the whole of its day or ten minutes."
    config: *ahead
    data_tests: [grain: {arguments: {columns: [fold_id, impression_key]}}]

  - name: int_click__ahead_similarity
    description: "One row per impression of a fold whose video has a vector: its mean cosine with those that the device saw before."
    config: *ahead
    data_tests: [grain: {arguments: {columns: [fold_id, impression_key]}}]

  - name: int_click__ahead_position_rates
    description: "One row per day and next position: the day before's click rate of impressions that this position followed."
    config: *ahead
    data_tests: [grain: {arguments: {columns: [ahead_position, day_key]}}]

  - name: int_click__ahead_next_hour
    description: "One row per device, network and hour in which it has impressions: how many it has in the hour after."
    config: *ahead
    data_tests: [grain: {arguments: {columns: [user_key, network, hour_key]}}]

  - name: int_click__ahead_user_gaps
    description: "One row per device: the spread of its log gaps over the whole log."
    config: *ahead
    data_tests: [grain: {arguments: {columns: [user_key]}}]

  - name: int_click__sentences
    description: "One row per embedding, sentence and word. A sentence is one owner's first 500 impressions in order of time."
    config: *ahead
    data_tests: [grain: {arguments: {columns: [embedding, sentence_key, place]}}]

  - name: int_click__word_vectors
    description: "One row per embedding and word that its corpus has five times: the Word2Vec vector, in thousandths."
    config: *ahead
    data_tests: [grain: {arguments: {columns: [embedding, word_key]}}]

  - name: int_click__ahead_item_vectors
    description: "One row per video: the mean vectors of the words in its impressions."
    config: *ahead
    data_tests: [grain: {arguments: {columns: [item_key]}}]

  - name: int_click__ahead_user_vectors
    description: "One row per device: the mean vectors of the words in its impressions."
    config: *ahead
    data_tests: [grain: {arguments: {columns: [user_key]}}]

  - name: int_click__ahead_place_vectors
    description: "One row per known location: the mean vector of the devices in its impressions."
    config: *ahead
    data_tests: [grain: {arguments: {columns: [place_key]}}]
