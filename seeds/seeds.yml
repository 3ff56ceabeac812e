version: 2
seeds:
  - name: behavior_spellings
    description: One row per common spelling of a behaviour. The setting `nextbuy_behaviors` overrides it.
    config:
      column_types: {behavior: string, kind: string, is_telling: boolean}
    data_tests:
      - grain: {arguments: {columns: [behavior]}}
    columns:
      - {name: behavior, description: "The value as logs have it, in lower case."}
      - {name: kind, description: "view, favorite, cart, buy or refund."}
      - &is_telling
        name: is_telling
        description: Whether the word alone gives away a column that has no role. `basket` may as well be a product.

  - name: status_spellings
    description: One row per common state of an order. The setting `nextbuy_behaviors` overrides it.
    config:
      column_types: {status: string, kind: string, is_telling: boolean}
    data_tests:
      - grain: {arguments: {columns: [status]}}
    columns:
      - {name: status, description: "The value in lower case, with spaces between its words."}
      - {name: kind, description: "buy, or ignore where the order is no purchase."}
      - *is_telling
