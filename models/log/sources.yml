version: 2

sources:
  - name: log
    description: The parsed input files. stg_log__files makes these views.
    schema: "{{ target.schema }}_raw"
    tables:
      - {name: events, identifier: log_events}
      - {name: behaviors, identifier: log_behaviors}
      - {name: items, identifier: log_items}
      - {name: statuses, identifier: log_statuses}
      - {name: notes, identifier: log_notes}
      - {name: ids, identifier: log_ids}
      - {name: set_aside, identifier: log_set_aside}
      - {name: excluded_users, identifier: log_excluded_users}
      - {name: excluded_items, identifier: log_excluded_items}
