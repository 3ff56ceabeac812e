version: 2

models:
  - name: stg_session__log
    description: "One row per row of the log, with its type and any reason to set it aside. Rows may repeat, so it has no key."

  - name: stg_session__counts
    description: "One row per day, event type and reason of a row's own to set it aside."
    data_tests: [grain: {arguments: {columns: [day, event_type, set_aside], nullable: [day, set_aside]}}]

  - name: stg_session__span
    description: "One row: the first and last day of the log's regular activity."
    data_tests: [grain]

  - name: stg_session__census
    description: "One row per day, event type and reason to set aside."
    data_tests: [grain: {arguments: {columns: [day, event_type, set_aside], nullable: [day, set_aside]}}]

  - name: stg_session__usable
    description: "One row per row of the log that is not set aside. Rows may repeat."

  - name: stg_session__derived
    description: "One row per usable event without a session id, in the session that its user and time imply. Rows may repeat."

  - name: stg_session__sessionized
    description: "One row per usable event, with its given or derived session. Rows may repeat."

  - name: stg_session__sessions
    description: One row per session.
    data_tests: [grain: {arguments: {columns: [session_key]}}]

  - name: stg_session__refusals
    description: One row per reason why the log cannot be used. Any row stops the build.
    data_tests: [grain: {arguments: {columns: [refusal]}}]

  - name: stg_session__events
    description: "One row per session and position, with the event before it."
    data_tests: [grain: {arguments: {columns: [session_key, position]}}]

  - name: stg_session__traits
    description: "One row: what kind of log this is."
    data_tests: [grain]

  - name: stg_session__cutoffs
    description: "One row for the live prediction, and one for the backtest where the log is long enough."
    data_tests: [grain: {arguments: {columns: [is_backtest]}}]

  - name: stg_session__cut_events
    description: One row per event of a contest's session that is cut into a visible start and a hidden end.
    data_tests: [grain: {arguments: {columns: [session_key, position]}}]
