"""report.html: one offline file without scripts, from a warehouse's public tables."""

from nextbuy.report.page import write_report

__all__ = ["write_report"]
