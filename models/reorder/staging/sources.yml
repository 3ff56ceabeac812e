version: 2
sources:
  - name: reorder
    description: The input files, parsed by stg_reorder__files. An input without a file is empty.
    schema: "{{ target.schema }}_raw"
    tables:
      - {name: orders, identifier: reorder_orders}
      - {name: lines, identifier: reorder_lines}
      - {name: products, identifier: reorder_products}
      - {name: aisles, identifier: reorder_aisles}
      - {name: departments, identifier: reorder_departments}
      - {name: events, identifier: reorder_events}
      - {name: behaviors, identifier: reorder_behaviors}
      - {name: items, identifier: reorder_items}
      - {name: item_names, identifier: reorder_item_names}
      - {name: user_file, identifier: reorder_user_file}
      - {name: statuses, identifier: reorder_statuses}
      - {name: notes, identifier: reorder_notes}
      - {name: ids, identifier: reorder_ids}
      - {name: set_aside, identifier: reorder_set_aside}
      - {name: excluded_users, identifier: reorder_excluded_users}
      - {name: excluded_items, identifier: reorder_excluded_items}
      - {name: unavailable_items, identifier: reorder_unavailable_items}
