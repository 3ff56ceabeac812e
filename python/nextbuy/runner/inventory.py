"""The warehouse's list of what nextbuy built in it. Anything else there is an analyst's, and is never touched."""

from collections.abc import Iterable, Mapping, Set
from pathlib import Path

from nextbuy import warehouse
from nextbuy.errors import Refusal
from nextbuy.quoting import identifier
from nextbuy.runner.graph import Graph
from nextbuy.tasks.inputs import COLUMNS

TABLE = (warehouse.WORK, "nextbuy_inventory")
NAME = ".".join(TABLE)


def checksums(connection: warehouse.Connection) -> dict[str, str]:
    """Of the listed tables that are still there."""
    present = warehouse.relations(connection)
    listed = connection.execute(f"select schema, name, checksum from {NAME}").fetchall() if TABLE in present else []
    return {name: checksum for schema, name, checksum in listed if (schema, name) in present}


def made_by_nextbuy(connection: warehouse.Connection) -> set[tuple[str, str]]:
    """A listed name is not enough: a public table that has lost its comment was replaced by someone else."""
    query = """
        select schema_name, table_name, coalesce(comment, '') from duckdb_tables()
        union all select schema_name, view_name, coalesce(comment, '') from duckdb_views() where not internal"""
    comments = {(schema, name): comment for schema, name, comment in connection.execute(query).fetchall()}
    ours = {key for key, comment in comments.items() if warehouse.MARK in comment}
    listed = set(connection.execute(f"select schema, name from {NAME}").fetchall()) if TABLE in comments else set()
    return ours | {key for key in listed & set(comments) if comments[key] or key[0] != "main"}


def require_replaceable(connection: warehouse.Connection, graph: Graph, task: str, path: Path) -> None:
    """DuckDB's names are the same in any case."""
    present, ours = warehouse.relations(connection), made_by_nextbuy(connection)
    files = (warehouse.WORK, f"stg_{task}__files")
    if files in ours and not _is_marked(connection, files):
        # From before there were marks: the raw views have none, nor has a model without a description.
        ours |= {key for key in graph.raw_views if present.get(key) == "VIEW"}
        built = checksums(connection)
        ours |= {(node.schema, name) for name, node in graph.nodes.items() if name in built and not node.description}
    wanted = {(node.schema.lower(), node.alias.lower()) for node in graph.nodes.values()} | graph.raw_views
    if others := sorted(f"{s}.{name}" for s, name in set(present) - ours if (s.lower(), name.lower()) in wanted):
        raise Refusal(
            f"This would replace what nextbuy did not make in {path}: {', '.join(others)}. "
            "Rename or drop that, or choose another --out."
        )


def _is_marked(connection: warehouse.Connection, table: tuple[str, str]) -> bool:
    query = "select 1 from duckdb_tables() where schema_name = ? and table_name = ? and contains(comment, ?)"
    return bool(warehouse.rows(connection, query, *table, warehouse.MARK))


def clear_for(
    connection: warehouse.Connection, graph: Graph, rebuilt: Iterable[str], kept: Set[str] = frozenset()
) -> None:
    """Drop what is about to be rebuilt, so that its space is used again, and what the project no longer has."""
    present = warehouse.relations(connection)
    if TABLE not in present:
        return
    ours = made_by_nextbuy(connection)
    staying = set(graph.nodes) - set(rebuilt) | kept
    for schema, name in connection.execute(f"select schema, name from {NAME} where not is_history").fetchall():
        if name not in staying and (schema, name) in ours:
            connection.execute(f"drop {present[schema, name]} {identifier(schema)}.{identifier(name)}")
            # A files model takes its views with it.
            for view in (f"{name.split('_')[1]}_{input}" for input in COLUMNS if name.endswith("__files")):
                if present.get((warehouse.RAW, view)) == "VIEW" and (warehouse.RAW, view) not in graph.raw_views:
                    connection.execute(f"drop view {warehouse.RAW}.{view}")


def record(connection: warehouse.Connection, graph: Graph, sums: Mapping[str, str]) -> None:
    """List every node that is built. Those not in `sums` were not rebuilt, and keep the checksum that they had."""
    known = checksums(connection) | dict(sums)
    present = warehouse.relations(connection)
    built = {name: node for name, node in graph.nodes.items() if node.alias == name and (node.schema, name) in present}
    entries = [(node.schema, name, known.get(name, ""), "history" in node.tags) for name, node in built.items()]
    connection.execute(
        f"create or replace table {NAME} as "
        "select unnest(?) as schema, unnest(?) as name, unnest(?) as checksum, unnest(?) as is_history",
        [list(column) for column in zip(*entries, strict=True)],
    )
