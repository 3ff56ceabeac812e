version: 2

sources:
  - name: click
    description: The parsed input files. stg_click__files makes these views.
    schema: "{{ target.schema }}_raw"
    tables:
      - {name: impressions, identifier: click_impressions}
      - {name: users, identifier: click_users}
      - {name: apps, identifier: click_apps}
      - {name: items, identifier: click_items}
      - {name: user_file, identifier: click_user_file}
      - {name: notes, identifier: click_notes}
      - {name: ids, identifier: click_ids}
      - {name: set_aside, identifier: click_set_aside}
      - {name: excluded_users, identifier: click_excluded_users}
      - {name: excluded_items, identifier: click_excluded_items}
      - {name: unavailable_items, identifier: click_unavailable_items}
