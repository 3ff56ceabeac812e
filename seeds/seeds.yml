version: 2
seeds:
  - name: behavior_spellings
    description: One row per common spelling of a behaviour. The setting `nextbuy_behaviors` overrides it.
    config:
      column_types: {behavior: string, kind: string}
    data_tests:
      - grain: {arguments: {columns: [behavior]}}
    columns:
      - {name: behavior, description: "The value as logs have it, in lower case."}
      - {name: kind, description: "view, favorite, cart or buy."}
