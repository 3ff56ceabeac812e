version: 2

models:
  - name: reorder_recommendations
    description: "One row per user and rank. The likeliest products of the order to predict, bought before or not."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [user_id, rank]}}]
    columns:
      - {name: user_id, data_type: string, description: "The user, as in the files."}
      - {name: rank, data_type: int, description: "The place in the user's list, from 1."}
      - {name: product_id, data_type: string, description: "The product, as in the files."}
      - {name: product_name, data_type: string, description: "The product's name, from the item file, the catalogue or the log."}
      - {name: score, data_type: float, description: "The probability that the product is in the order. Null for a product that was no candidate, and where there is no model."}
      - {name: source, data_type: string, description: "personal, or best seller where the product is there because it sells well."}
      - {name: is_new, data_type: boolean, description: Whether the user has never bought the product.}

  - name: int_reorder__shortlist
    description: "One row per validate, test or predict fold, user and product bought before that a list may come across."
    data_tests: [grain: {arguments: {columns: [fold_id, user_key, item_key]}}]
