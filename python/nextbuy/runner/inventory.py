"""The warehouse's list of what nextbuy built in it. Anything else there is an analyst's, and is never touched."""

from collections.abc import Iterable, Mapping, Set

from nextbuy import warehouse
from nextbuy.runner.graph import Graph

TABLE = (warehouse.WORK, "nextbuy_inventory")
NAME = ".".join(TABLE)


def checksums(connection: warehouse.Connection) -> dict[str, str]:
    """Of the listed tables that are still there."""
    present = warehouse.relations(connection)
    listed = connection.execute(f"select schema, name, checksum from {NAME}").fetchall() if TABLE in present else []
    return {name: checksum for schema, name, checksum in listed if (schema, name) in present}


def clear_for(
    connection: warehouse.Connection, graph: Graph, rebuilt: Iterable[str], kept: Set[str] = frozenset()
) -> None:
    """Drop what is about to be rebuilt, so that its space is used again, and what the project no longer has."""
    present = warehouse.relations(connection)
    if TABLE not in present:
        return
    staying = set(graph.nodes) - set(rebuilt) | kept
    for schema, name in connection.execute(f"select schema, name from {NAME} where not is_history").fetchall():
        if name not in staying and (schema, name) in present:
            connection.execute(f"drop {present[schema, name]} {warehouse.quote(schema)}.{warehouse.quote(name)}")


def record(connection: warehouse.Connection, graph: Graph, sums: Mapping[str, str]) -> None:
    """List every node. Those not in `sums` were not rebuilt, and keep the checksum that they had."""
    known = checksums(connection) | dict(sums)
    entries = [(node.schema, name, known.get(name, ""), "history" in node.tags) for name, node in graph.nodes.items()]
    connection.execute(
        f"create or replace table {NAME} as "
        "select unnest(?) as schema, unnest(?) as name, unnest(?) as checksum, unnest(?) as is_history",
        [list(column) for column in zip(*entries, strict=True)],
    )
