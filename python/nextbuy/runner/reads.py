"""What a query reads, from DuckDB's own parse of it."""

import json
from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import Any

import duckdb

from nextbuy import warehouse

# Table functions whose rows come from their arguments alone.
GENERATORS = ("range", "generate_series", "unnest", "repeat", "repeat_row", "json_each", "json_tree")


@dataclass(frozen=True)
class Read:
    text: str
    table: tuple[str, str] | None = None  # its schema and name, if it may be a table of the warehouse


def reads(connection: warehouse.Connection, query: str) -> set[Read]:
    """Every table, file, table function and stored macro. A macro may itself read anything."""
    # The warehouse's own connection would write the tree in the format of an older DuckDB.
    with duckdb.connect() as parser:
        (parsed,) = warehouse.rows(parser, "select json_serialize_sql(?, skip_null := true) as tree", query)
    tree = json.loads(parsed["tree"])
    if tree["error"]:
        return {Read(f"what could not be parsed ({tree['error_message']})")}
    stored = connection.execute("select lower(function_name) from duckdb_functions() where not internal").fetchall()
    return set(_walk(tree["statements"], frozenset(), {name for (name,) in stored}))


def _walk(node: Any, steps: Set[str], macros: Set[str]) -> Iterator[Read]:
    """`steps` are the names of the CTEs in scope."""
    if isinstance(node, list):
        for child in node:
            yield from _walk(child, steps, macros)
    if not isinstance(node, dict):
        return
    if node.get("type") == "RECURSIVE_CTE_NODE":
        steps = steps | {node["cte_name"].lower()}
    for step in node.get("cte_map", {}).get("map", []):
        yield from _walk(step["value"], steps, macros)
        steps = steps | {step["key"].lower()}
    yield from _own_reads(node, steps, macros)
    yield from _walk([child for key, child in node.items() if key != "cte_map"], steps, macros)


def _own_reads(node: dict[str, Any], steps: Set[str], macros: Set[str]) -> Iterator[Read]:
    if node.get("type") == "BASE_TABLE":
        schema, name = node.get("schema_name"), node["table_name"]
        if schema or name.lower() not in steps:
            is_here = node.get("catalog_name", "") in ("", warehouse.FILE.partition(".")[0])
            table = ((schema or "main").lower(), name.lower())
            yield Read(f"{schema}.{name}" if schema else name, table if is_here else None)
    elif node.get("type") == "TABLE_FUNCTION":
        name = node["function"]["function_name"]
        if name.lower() not in {*GENERATORS, *macros}:
            yield Read(f"{name}({', '.join(map(repr, _texts(node['function'].get('arguments', [])[:1])))})")
    elif node.get("type") == "FUNCTION" and node["function_name"].lower() in macros:
        yield Read(f"the macro {node['function_name']}")


def _texts(node: Any) -> Iterator[str]:
    if isinstance(node, dict) and node.get("kind") == "STRING":
        yield node["text"]
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _texts(child)
