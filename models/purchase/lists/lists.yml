version: 2

models:
  - name: purchase_recommendations
    description: "One row per user and rank. Each known user's most likely purchases."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [user_id, rank]}}]
    columns:
      - {name: user_id, data_type: string, description: "The user, as in the log."}
      - {name: rank, data_type: int, description: "The place in the user's list, from 1."}
      - {name: item_id, data_type: string, description: "The item, as in the log."}
      - {name: item_name, data_type: string, description: "The item's name, from the item file or the log."}
      - {name: score, data_type: float, description: "The chance that the user buys the item. Null for an item that was no candidate, and where there is no model."}
      - {name: source, data_type: string, description: "personal, or best seller where the item is there because it sells well."}
      - {name: is_new, data_type: boolean, description: Whether the user has never bought the item.}

  - name: int_purchase__offers
    description: "One row per fold, user and item that a list may hold, as a candidate (with a strength of its own) or as a recent pair."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key, strength]}}]

  - name: int_purchase__bought
    description: "One row per validate or test fold, user and item of P bought in the fold's days."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]
