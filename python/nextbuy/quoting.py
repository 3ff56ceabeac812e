"""Users' text inside SQL, as text."""

import glob
from collections.abc import Iterable
from pathlib import Path


def literal(text: str) -> str:
    return "'" + text.replace("'", "''").replace("\0", "' || chr(0) || '") + "'"


def literals(texts: Iterable[str]) -> str:
    return ", ".join(map(literal, texts))


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def exact_path(path: Path) -> str:
    """DuckDB's readers take a pattern, in which `[`, `*` and `?` would match other files."""
    return literal(glob.escape(str(path)))


def read_parquet(*paths: Path) -> str:
    return f"read_parquet([{', '.join(map(exact_path, paths))}], hive_partitioning = false)"
