"""Users' files as typed Parquet, behind one view per input of a task.

sources (which files) -> heads (their first rows) -> matching (which layout) -> query (one SELECT)
-> parse (run it, or reuse its result) -> log (what the rows mean together) -> views.
"""

from nextbuy.reading.loading import load, load_answers

__all__ = ["load", "load_answers"]
