version: 2

sources:
  - name: session
    description: The parsed input files. stg_session__files makes these views.
    schema: "{{ target.schema }}_raw"
    tables:
      - {name: events, identifier: session_events}
      - {name: behaviors, identifier: session_behaviors}
      - {name: items, identifier: session_items}
      - {name: item_names, identifier: session_item_names}
      - {name: user_file, identifier: session_user_file}
      - {name: statuses, identifier: session_statuses}
      - {name: notes, identifier: session_notes}
      - {name: ids, identifier: session_ids}
      - {name: set_aside, identifier: session_set_aside}
      - {name: excluded_users, identifier: session_excluded_users}
      - {name: excluded_items, identifier: session_excluded_items}
      - {name: unavailable_items, identifier: session_unavailable_items}
