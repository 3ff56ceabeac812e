"""model.json: everything that a run learned, and the settings that it learned it with."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import duckdb

from nextbuy import warehouse
from nextbuy.errors import Refusal
from nextbuy.quoting import identifier
from nextbuy.reading.cells import hashed

FILE = "model.json"
FORMAT_VERSION = 2


@dataclass(frozen=True)
class SavedModel:
    format_version: int
    task: str
    project: str | None  # an edited dbt project; None for the one that comes with nextbuy
    settings: dict[str, Any]
    tables: dict[str, dict[str, Any]]  # each working table tagged `learned`: its column types and its rows
    sample_key: int  # what `sample_key()` gave when it was fitted

    @property
    def has_outdated_keys(self) -> bool:
        """Whether it holds keys, as word vectors do, that would now stand for other ids."""
        has_keys = any(name.endswith("_key") for table in self.tables.values() for name in table["columns"])
        return has_keys and self.sample_key != sample_key()

    def write(self, folder: Path) -> None:
        (folder / FILE).write_text(json.dumps(asdict(self), ensure_ascii=False), encoding="utf-8")

    def restore(self, connection: warehouse.Connection) -> None:
        connection.execute(f"create schema if not exists {warehouse.WORK}")
        for name, table in self.tables.items():
            connection.execute(
                f"create or replace table {warehouse.WORK}.{identifier(name)} as "
                "select saved.* from (select unnest(from_json_strict(?, ?)) as saved)",
                [json.dumps(table["rows"]), json.dumps([table["columns"]])],
            )


def sample_key() -> int:
    """The key of one fixed text id. DuckDB does not promise the same hash in its next version."""
    with duckdb.connect() as connection:
        return int(connection.sql(f"select {hashed("'an id of more than sixteen bytes'")}").fetchall()[0][0])


def capture(
    connection: warehouse.Connection, task: str, project: str | None, settings: dict[str, Any], learned: Iterable[str]
) -> SavedModel:
    tables = {}
    for name in sorted(learned):
        query = f"select * from {warehouse.WORK}.{identifier(name)} order by all"
        table = connection.sql(query)
        columns = dict(zip(table.columns, map(str, table.types), strict=True))
        tables[name] = {"columns": columns, "rows": warehouse.rows(connection, query)}
    return SavedModel(FORMAT_VERSION, task, project, settings, tables, sample_key())


def read(folder: Path, task: str | None = None) -> SavedModel:
    path = folder / FILE
    if not path.is_file():
        raise Refusal(f"There is no saved model in {folder}. Make one with `nextbuy run`.")
    try:
        content = json.loads(path.read_text(encoding="utf-8"))
        if content["format_version"] == 1:
            content = _from_version_1(content)
        if content["format_version"] != FORMAT_VERSION:
            raise Refusal(
                f"{path} has format version {content['format_version']}, and this nextbuy reads up to "
                f"{FORMAT_VERSION}. Upgrade nextbuy, or move the file away and fit again with `nextbuy run`."
            )
        saved = SavedModel(**content)
    except (ValueError, KeyError, TypeError) as error:
        raise Refusal(f"{path} is damaged, or no nextbuy model. Move it away and use `nextbuy run`.") from error
    if task is not None and saved.task != task:
        raise Refusal(f"{folder} holds the {saved.task} task, not {task}. Choose another --out.")
    return saved


def is_of_older_format(folder: Path) -> bool:
    """Whether the folder's working tables are those of an earlier release, which today's models cannot build on."""
    return bool(json.loads((folder / FILE).read_text(encoding="utf-8"))["format_version"] < FORMAT_VERSION)


def _from_version_1(content: dict[str, Any]) -> dict[str, Any]:
    """Version 1 was written on DuckDB 2.0. Its first models name neither of two settings, and had these values."""
    unnamed = {"click": {"click_running_counts": True}, "purchase": {"purchase_prune_above": 10**12}}
    unnamed["reorder"] = {"reorder_new_candidates": 0}
    settings = unnamed.get(content["task"], {}) | content["settings"]
    # Only purchase recorded the last day that it had learned from.
    fitted = {f"int_{content['task']}__fitted": {"columns": {"last_day": "INTEGER"}, "rows": [{"last_day": 0}]}}
    # Its lists were the model's, and it knows no never-bought candidates.
    choice = {"rule": "VARCHAR", "top_n": "INTEGER", "new_items": "INTEGER", "recall": "DOUBLE"}
    lists = {
        f"int_{content['task']}__discovery": {"columns": {"discovers": "BOOLEAN"}, "rows": [{"discovers": False}]},
        f"int_{content['task']}__list_choice": {"columns": choice, "rows": [dict.fromkeys(choice)]},
    }
    lists = lists if content["task"] in ("purchase", "reorder") else {}
    no_features = {"columns": {"name": "VARCHAR", "is_number": "BOOLEAN"}, "rows": []}
    kinds = {f"stg_{content['task'].replace('purchase', 'log')}__feature_kinds": no_features}
    tables = fitted | lists | content["tables"] | kinds
    # Its trees go on with the features that they know.
    for row in (row for table in tables.values() for row in table["rows"] if "trees" in row):
        details = json.loads(row["details"])
        row["details"] = json.dumps(details | {"encoding": details["encoding"] | {"ignored": ["*"]}})
    kept = {name: content[name] for name in ("task", "project")} | {"settings": settings, "tables": tables}
    return kept | {"format_version": 2, "sample_key": -5_015_596_920_137_681_371}
