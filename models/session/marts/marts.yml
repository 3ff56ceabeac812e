version: 2

models:
  - name: session_days
    description: One row per day with events.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [date]}}]
    columns:
      - {name: date, data_type: date, description: "The day, in the run's time zone."}
      - {name: clicks, data_type: bigint, description: "Clicks, views and favourites."}
      - {name: carts, data_type: bigint, description: Cart additions.}
      - {name: orders, data_type: bigint, description: Ordered items.}
      - {name: events, data_type: bigint, description: All of them.}

  - name: session_lengths
    description: "One row per session length. A test file's sessions are left out."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [events]}}]
    columns:
      - {name: events, data_type: int, description: Events in the session.}
      - {name: sessions, data_type: bigint, description: Sessions of this length.}
      - {name: share, data_type: double, description: Their share of all sessions.}
      - {name: mean_minutes, data_type: double, description: Their mean time from first event to last.}

  - name: session_transitions
    description: One row per type of event and type of the next event in its session.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [from_type, to_type]}}]
    columns:
      - {name: from_type, data_type: string, description: "The earlier event: clicks, carts or orders."}
      - {name: to_type, data_type: string, description: The event right after it.}
      - {name: transitions, data_type: bigint, description: How often that happened.}
      - {name: share, data_type: double, description: "The share of the earlier type's transitions."}

  - name: session_top_items
    description: "One row per item among the 1,000 with the most events."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [item_id]}}]
    columns:
      - {name: rank, data_type: int, description: "The item's place by events."}
      - {name: item_id, data_type: string, description: "The item, as in the log."}
      - {name: item_name, data_type: string, description: "The item's name, from the item file or the log."}
      - {name: events, data_type: bigint, description: Events on the item.}
      - {name: clicks, data_type: bigint, description: "Clicks, views and favourites among them."}
      - {name: carts, data_type: bigint, description: Cart additions among them.}
      - {name: orders, data_type: bigint, description: Orders among them.}

  - name: session_item_pairs
    description: "One row per item and one of its strongest neighbours, from the last 30 events of each session."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [item_id, neighbour_id]}}]
    columns:
      - {name: item_id, data_type: string, description: "The item, as in the log."}
      - {name: item_name, data_type: string, description: "The item's name, from the item file or the log."}
      - {name: rank, data_type: int, description: "The neighbour's place by strength, which blends all co-visitation matrices."}
      - {name: neighbour_id, data_type: string, description: The other item.}
      - {name: neighbour_name, data_type: string, description: "Its name, from the item file or the log."}
      - {name: viewed_together, data_type: int, description: "Sessions that touched both within 24 hours, and either a few events apart or by cart or order."}
      - {name: bought_together, data_type: int, description: Sessions that carted or ordered both within 14 days.}
      - {name: share, data_type: double, description: "The neighbour's share of the strength of all the item's neighbours."}
