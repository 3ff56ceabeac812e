"""A hidden list of the files that nextbuy wrote into a folder. Any other file is the user's, and is never replaced."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from nextbuy.errors import Refusal


@dataclass(frozen=True)
class Ledger:
    folder: Path
    kind: str  # one folder may hold the files of several commands

    @property
    def path(self) -> Path:
        return self.folder / f".nextbuy-{self.kind}"

    def digests(self) -> dict[str, str]:
        try:
            return dict(json.loads(self.path.read_bytes()))
        except FileNotFoundError, ValueError, TypeError:
            return {}

    def holds(self, name: str) -> bool:
        """Whether the file is just as nextbuy wrote it."""
        file, listed = self.folder / name, self.digests()
        return name in listed and file.is_file() and digest(file) == listed[name]

    def record(self, names: Iterable[str]) -> None:
        if added := {name: digest(self.folder / name) for name in names}:
            aside = self.path.with_suffix(".new")
            aside.write_text(json.dumps(self.digests() | added, indent=1), encoding="utf-8")
            aside.replace(self.path)

    def require_replaceable(self, names: Iterable[str], way_out: str) -> None:
        present = [name for name in names if (self.folder / name).exists(follow_symlinks=False)]
        if others := [str(self.folder / name) for name in present if not self.holds(name)]:
            raise Refusal(
                f"This would overwrite what nextbuy did not write, or what was changed since: {', '.join(others)}. "
                f"Move or delete that, or {way_out}."
            )


def digest(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()
