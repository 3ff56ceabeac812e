"""nextbuy: predictions from shopper behaviour logs, built by dbt."""
