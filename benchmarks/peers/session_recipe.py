"""What the two session peers share: constants."""

TOP = 20
NEIGHBOURS = 50
DAY_MS = 86_400_000
OBJECTIVES = ("clicks", "carts", "orders")
