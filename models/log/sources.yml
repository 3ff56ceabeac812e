version: 2

sources:
  - name: log
    description: The parsed input files. stg_log__files makes these views.
    schema: "{{ target.schema }}_raw"
    tables:
      - name: events
        identifier: log_events
        description: One row per row of the user's log, typed.
        columns:
          - {name: user_key, description: "The id if it is a whole number, else a hash of it. So are all keys."}
          - {name: instant_ms, description: "The time, in unix milliseconds."}
          - {name: local_ms, description: "The same on the shop's clock, which defines the days."}
          - {name: behavior, description: "As the log spells it, in lower case. So is status."}
          - {name: revenue, description: "The line's total, and price a unit's. Either gives the other; null if the log has neither."}
          - {name: left_out, description: "Why the reader set the row aside, such as a copy in another export."}
      - {name: behaviors, identifier: log_behaviors}
      - {name: items, identifier: log_items}
      - {name: item_names, identifier: log_item_names}
      - {name: user_file, identifier: log_user_file}
      - {name: statuses, identifier: log_statuses}
      - {name: notes, identifier: log_notes}
      - {name: ids, identifier: log_ids}
      - {name: set_aside, identifier: log_set_aside}
      - {name: excluded_users, identifier: log_excluded_users}
      - {name: excluded_items, identifier: log_excluded_items}
      - {name: unavailable_items, identifier: log_unavailable_items}
