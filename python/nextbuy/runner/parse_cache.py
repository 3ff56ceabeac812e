"""dbt's parsed project, kept in the output folder for the next command with the same settings."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nextbuy.project import project_files
from nextbuy.runner.folder import Folder
from nextbuy.runner.graph import digest

PARSED = Path("target/partial_parse.msgpack")


@contextmanager
def reusing_parse(folder: Folder, is_daily: bool) -> Iterator[None]:
    """Around `dbt parse` of the project in the scratch folder. A fit and a prediction each keep their own.

    dbt itself sees to changed settings and edited SQL models. Any other edit gets a whole parse, since dbt cannot tell
    what a macro that is looked up by name affects.
    """
    project, kind = folder.scratch, "daily" if is_daily else "fit"
    code = [
        (str(file), "" if (file.parts[0], file.suffix) == ("models", ".sql") else (project / file).read_bytes().hex())
        for file in project_files(project)
    ]
    kept, parsed = folder.private / "parsed" / f"{kind}-{digest(code)}.msgpack", project / PARSED
    parsed.parent.mkdir(exist_ok=True)
    if kept.exists():
        shutil.copyfile(kept, parsed)
    yield
    kept.parent.mkdir(exist_ok=True)
    for older in kept.parent.glob(f"{kind}-*"):
        older.unlink()
    parsed.replace(kept)
