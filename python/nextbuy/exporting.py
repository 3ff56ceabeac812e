"""`nextbuy export`: tables into a folder that may hold other files."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import duckdb

from nextbuy import warehouse
from nextbuy.ledger import Ledger
from nextbuy.quoting import exact_path, identifier

# Programs read these tables, so their ids stay exact.
SUBMISSIONS = ("_submission", "_predict", "_answers")


def export(connection: warehouse.Connection, names: Sequence[str], folder: Path, extension: str) -> Iterator[Path]:
    tables = {
        f"{quote(name, safe=' ')}.{extension}": connection.sql(f"select * from {identifier(name)}") for name in names
    }
    ledger = Ledger(folder, "export")
    ledger.record(_unlisted_exports(connection, ledger, tables))
    ledger.require_replaceable(tables, "export to another folder")
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".nextbuy-", dir=folder) as aside:
        for file, table in tables.items():
            written = Path(aside, file)
            if extension == "csv":
                warehouse.write_csv(table, written, for_spreadsheets=not _is_submission(file))
            else:
                table.write_parquet(str(written))
            written.replace(folder / file)
            ledger.record([file])
            yield folder / file


def _is_submission(file: str) -> bool:
    return Path(file).stem.lower().endswith(SUBMISSIONS)


def _unlisted_exports(
    connection: warehouse.Connection, ledger: Ledger, tables: Mapping[str, duckdb.DuckDBPyRelation]
) -> list[str]:
    """An export from before there were ledgers is known by its columns. A submission's are anybody's."""
    unlisted = {file: table for file, table in tables.items() if file not in ledger.digests()}
    found = {file: _columns(connection, ledger.folder / file) for file in unlisted}
    if not any(found[file] == table.columns and not _is_submission(file) for file, table in unlisted.items()):
        return []
    # A table may have gained columns since.
    return [
        file
        for file, table in unlisted.items()
        if set(found[file]) <= set(table.columns) and 2 * len(found[file]) > len(table.columns)
    ]


def _columns(connection: warehouse.Connection, file: Path) -> list[str]:
    if not file.is_file():
        return []
    if file.suffix == ".csv":
        with file.open(encoding="utf-8", errors="replace") as opened:
            return opened.readline().rstrip("\n").split(",")
    try:
        return connection.sql(f"from read_parquet({exact_path(file)}, hive_partitioning = false)").columns
    except duckdb.Error:
        return []
