"""Runs dbt for the command line: in a scratch folder, so that only a whole result is ever published."""
