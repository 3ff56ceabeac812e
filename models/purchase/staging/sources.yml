version: 2

sources:
  - name: purchase
    description: The parsed input files. stg_purchase__files makes these views.
    schema: "{{ target.schema }}_raw"
    tables:
      - {name: events, identifier: purchase_events}
      - {name: behaviors, identifier: purchase_behaviors}
      - {name: items, identifier: purchase_items}
      - {name: statuses, identifier: purchase_statuses}
      - {name: notes, identifier: purchase_notes}
      - {name: ids, identifier: purchase_ids}
      - {name: set_aside, identifier: purchase_set_aside}
      - {name: excluded_users, identifier: purchase_excluded_users}
      - {name: excluded_items, identifier: purchase_excluded_items}
