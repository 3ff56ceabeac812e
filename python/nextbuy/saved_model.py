"""model.json: everything that a run learned, and the settings that it learned it with."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from nextbuy import warehouse
from nextbuy.errors import Refusal

FILE = "model.json"
FORMAT_VERSION = 1
# What a model that does not name one of these settings was fitted with, whatever its default is.
IMPLIED_SETTINGS = {"click_running_counts": True, "purchase_prune_above": 10**12}


@dataclass(frozen=True)
class SavedModel:
    format_version: int
    task: str
    project: str | None  # an edited dbt project; None for the one that comes with nextbuy
    settings: dict[str, Any]
    features: list[str]
    tables: dict[str, dict[str, Any]]  # each working table tagged `learned`: its column types and its rows

    def write(self, folder: Path) -> None:
        (folder / FILE).write_text(json.dumps(asdict(self), ensure_ascii=False), encoding="utf-8")

    def restore(self, connection: warehouse.Connection) -> None:
        connection.execute(f"create schema if not exists {warehouse.WORK}")
        for name, table in self.tables.items():
            connection.execute(
                f"create or replace table {warehouse.WORK}.{warehouse.quote(name)} as "
                "select saved.* from (select unnest(from_json_strict(?, ?)) as saved)",
                [json.dumps(table["rows"]), json.dumps([table["columns"]])],
            )


def capture(
    connection: warehouse.Connection, task: str, project: str | None, settings: dict[str, Any], learned: Iterable[str]
) -> SavedModel:
    tables = {}
    for name in sorted(learned):
        query = f"select * from {warehouse.WORK}.{warehouse.quote(name)} order by all"
        table = connection.sql(query)
        columns = dict(zip(table.columns, map(str, table.types), strict=True))
        tables[name] = {"columns": columns, "rows": warehouse.rows(connection, query)}
    earned = connection.execute(f"select distinct feature from {task}_importance order by feature").fetchall()
    return SavedModel(FORMAT_VERSION, task, project, settings, [feature for (feature,) in earned], tables)


def read(folder: Path, task: str | None = None) -> SavedModel:
    path = folder / FILE
    if not path.is_file():
        raise Refusal(f"There is no saved model in {folder}. Make one with `nextbuy run`.")
    try:
        content = json.loads(path.read_text(encoding="utf-8"))
        if content["format_version"] != FORMAT_VERSION:
            raise Refusal(
                f"{path} has format version {content['format_version']}, and this nextbuy reads {FORMAT_VERSION}. "
                "Upgrade nextbuy, or move the file away and fit again with `nextbuy run`."
            )
        saved = SavedModel(**content)
    except (ValueError, KeyError, TypeError) as error:
        raise Refusal(f"{path} is damaged, or no nextbuy model. Move it away and use `nextbuy run`.") from error
    if task is not None and saved.task != task:
        raise Refusal(f"{folder} holds the {saved.task} task, not {task}. Choose another --out.")
    return saved
