version: 2

models:
  - name: purchase_days
    description: One row per day of the log that is used.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [day]}}]
    columns:
      - {name: day, data_type: int, description: Days since 1970.}
      - {name: date, data_type: date, description: The day.}
      - {name: events, data_type: bigint, description: Events of every kind.}
      - {name: views, data_type: bigint, description: Views.}
      - {name: favorites, data_type: bigint, description: Favourites.}
      - {name: carts, data_type: bigint, description: Cart additions.}
      - {name: buys, data_type: bigint, description: Purchases.}
      - {name: is_promotion, data_type: boolean, description: "Whether the day was named a promotion, or had over 2.5 times the usual purchases. It is no label day."}

  - name: purchase_hours
    description: One row per hour of the day.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [hour]}}]
    columns:
      - {name: hour, data_type: int, description: "The hour, 0 to 23."}
      - {name: views, data_type: bigint, description: Views.}
      - {name: favorites, data_type: bigint, description: Favourites.}
      - {name: carts, data_type: bigint, description: Cart additions.}
      - {name: buys, data_type: bigint, description: Purchases.}
      - {name: events, data_type: bigint, description: Events of every kind.}

  - name: purchase_totals
    description: One row for all items and one for the subset.
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [scope]}}]
    columns:
      - {name: scope, data_type: string, description: "D for all items, P for the subset."}
      - {name: events, data_type: bigint, description: Events.}
      - {name: purchases, data_type: bigint, description: Purchase events.}
      - {name: pairs, data_type: bigint, description: Distinct pairs of user and item.}
      - {name: users, data_type: bigint, description: Distinct users.}
      - {name: items, data_type: bigint, description: Distinct items.}

  - name: purchase_conversion_by_lag
    description: "One row per behaviour and lag. How often a behaviour on P leads to a purchase, promotion days apart."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [behavior, lag_days]}}]
    columns:
      - {name: behavior, data_type: string, description: "view, favorite, cart or buy."}
      - {name: lag_days, data_type: int, description: "Days from the behaviour to the purchase, 1 to 3."}
      - {name: pairs, data_type: bigint, description: "Pairs of user and item with the behaviour, counted once a day."}
      - {name: bought, data_type: bigint, description: Those bought that many days later.}
      - {name: conversion, data_type: double, description: Bought over pairs.}

  - name: purchase_conversion_by_cart_hour
    description: "One row per hour of the day. How often a cart left open is bought on the next day, promotion days apart."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [cart_hour]}}]
    columns:
      - {name: cart_hour, data_type: int, description: "The hour of the day's last cart addition."}
      - {name: carts, data_type: bigint, description: Pairs carted and not bought that day.}
      - {name: bought, data_type: bigint, description: Those bought on the next day.}
      - {name: conversion, data_type: double, description: Bought over carts.}

  - name: purchase_funnel
    description: "One row per behaviour. A visit is a user, an item and a day."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [behavior]}}]
    columns:
      - {name: step, data_type: int, description: "The behaviour's place in the funnel."}
      - {name: behavior, data_type: string, description: "view, favorite, cart or buy."}
      - {name: visits, data_type: bigint, description: Visits with the behaviour.}
      - {name: share_of_visits, data_type: double, description: Their share of all visits.}
      - {name: bought_same_day, data_type: double, description: The share of them that had a purchase.}

  - name: purchase_users
    description: "One row per user, with activity up to the cutoff."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [user_id]}}]
    columns:
      - {name: user_id, data_type: string, description: "The user, as in the log."}
      - {name: views, data_type: int, description: Views.}
      - {name: favorites, data_type: int, description: Favourites.}
      - {name: carts, data_type: int, description: Cart additions.}
      - {name: buys, data_type: int, description: Purchases.}
      - {name: active_days, data_type: int, description: Days with any event.}
      - {name: buy_days, data_type: int, description: Days with a purchase.}
      - {name: hours_since_event, data_type: float, description: Hours from the last event to the cutoff.}
      - {name: hours_since_buy, data_type: float, description: Hours from the last purchase to the cutoff.}

  - name: purchase_categories
    description: "One row per category, with activity up to the cutoff."
    config: {contract: {enforced: true}}
    data_tests: [grain: {arguments: {columns: [category_id]}}]
    columns:
      - {name: category_id, data_type: string, description: "The category, as in the log."}
      - {name: views, data_type: int, description: Views.}
      - {name: favorites, data_type: int, description: Favourites.}
      - {name: carts, data_type: int, description: Cart additions.}
      - {name: buys, data_type: int, description: Purchases.}
      - {name: buys_per_view, data_type: double, description: Purchases over views.}
