"""Opening a warehouse file, and getting tables out of it. Nothing here loads dbt."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb

from nextbuy.errors import Refusal
from nextbuy.quoting import identifier

FILE = "warehouse.duckdb"
WORK = "main_work"
RAW = "main_raw"
# In the comment of each table and view that nextbuy builds, as the macro `ownership_mark` gives it.
MARK = "Built by nextbuy."
# A missing extension must be an error, not a download; and DuckDB 1.5 clients must be able to open the file.
CONFIG: dict[str, Any] = {"autoinstall_known_extensions": False, "storage_compatibility_version": "v1.5.0"}
# A checkpoint would otherwise write each new table a second time, to even out its row groups.
CONFIG["max_vacuum_tasks"] = 0
# The start of text that a spreadsheet would run as a formula. A number may have a sign.
FORMULA = r"(?s)^([=@\t\r]|[-+].*[^0-9.])"

Connection = duckdb.DuckDBPyConnection
Row = dict[str, Any]


def connect(path: Path, read_only: bool = True) -> Connection:
    if read_only and not path.is_file():
        raise Refusal(f"There is no {path}. Make it with `nextbuy run` or `nextbuy demo`.")
    try:
        return duckdb.connect(path, read_only=read_only, config=CONFIG)
    except duckdb.IOException as error:
        if "lock" in str(error):
            raise Refusal(f"Another program has {path} open for writing. Close it, or open it read-only.") from error
        raise


def rows(connection: Connection, query: str, *parameters: Any, **named: Any) -> list[Row]:
    result = connection.execute(query, named or list(parameters))
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def relations(connection: Connection) -> dict[tuple[str, str], str]:
    """TABLE or VIEW, by schema and name."""
    found = connection.execute("select table_schema, table_name, table_type from information_schema.tables").fetchall()
    return {(schema, name): kind.split()[-1] for schema, name, kind in found}


def settings_in(connection: Connection) -> dict[str, Any]:
    """Every setting of the last build."""
    return dict(json.loads(rows(connection, f"select settings from {WORK}.int_settings")[0]["settings"]))


def as_text(name: str) -> str:
    """A column's name, with an apostrophe before it if a spreadsheet would run it."""
    return re.sub(FORMULA, r"'\1", name)


def cells(table: duckdb.DuckDBPyRelation, for_spreadsheets: bool) -> list[str]:
    """SQL for each column. Text that a spreadsheet would run gets an apostrophe before it."""
    return [
        f"regexp_replace(#{place}::varchar, '{FORMULA}', '''\\1')"
        if for_spreadsheets and kind.id in ("varchar", "enum", "blob", "union", "variant")
        else f"#{place}"
        for place, kind in enumerate(table.types, 1)
    ]


def write_csv(table: duckdb.DuckDBPyRelation, path: Path, for_spreadsheets: bool = True) -> None:
    names = map(as_text, table.columns) if for_spreadsheets else table.columns
    columns = [
        f"{cell} as {identifier(name)}" for cell, name in zip(cells(table, for_spreadsheets), names, strict=True)
    ]
    table.select(", ".join(columns)).write_csv(str(path), header=True)


def in_order(connection: Connection, table: str) -> duckdb.DuckDBPyRelation:
    """A table sorted by its columns, short text first, so that 9 comes before 10."""
    relation = connection.table(table)
    order = [
        f"length({identifier(name)}), {identifier(name)}" if str(kind) == "VARCHAR" else identifier(name)
        for name, kind in zip(relation.columns, relation.types, strict=True)
    ]
    return relation.order(", ".join(order))


def reader(connection: Connection) -> Callable[..., list[Row]]:
    """Reads a table by its bare name. One that is missing is empty: `predict` from model.json alone has no backtest."""
    present = {name: schema for schema, name in relations(connection)}

    def read(name: str, columns: str = "*", rest: str = "") -> list[Row]:
        return rows(connection, f"select {columns} from {present[name]}.{name} {rest}") if name in present else []

    return read
