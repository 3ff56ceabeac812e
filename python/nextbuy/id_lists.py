"""Settings that take ids, or a file of them."""

import difflib
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from nextbuy.errors import Refusal

SETTINGS = ("nextbuy_exclude_users", "nextbuy_exclude_items", "nextbuy_unavailable_items")
# A folder, or an extension that is not the end of an e-mail address.
FILE_NAME = re.compile(r".*[/\\].*|[^@]*\.[a-z][a-z0-9]{1,6}", re.IGNORECASE)


def resolved(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {name: ids_or_file(name, value) if name in SETTINGS else value for name, value in settings.items()}


def ids_or_file(name: str, value: Any, base: Path = Path()) -> list[str] | str:
    """The ids, or the absolute path of their file."""
    if value in (None, "", "null", "~"):
        return []
    if not isinstance(value, str):
        return _listed(name, value)
    path = Path.home() / value[2:] if value.startswith("~/") else base / value
    if path.exists():
        return str(path.absolute())
    if value.startswith("["):
        try:
            return _listed(name, yaml.load(value, yaml.CBaseLoader))
        except yaml.YAMLError as error:
            raise Refusal(f"{name} is not a list such as [a, b]: {error}") from None
    ids = [one.strip() for one in re.split("[,\n]", value) if one.strip()]
    similar = _similar_files(value, base) if len(ids) == 1 else []
    if suspects := ids if similar else [one for one in ids if FILE_NAME.fullmatch(one)]:
        hint = f" Did you mean {similar[0]}?" if similar else ""
        raise Refusal(
            f"{name} takes ids or one file. There is no file {value[:200]}.{hint} "
            f"If {suspects[0]} is an id, write the ids in brackets, as ['{suspects[0]}']."
        )
    if len(ids) == 1:
        print(f"{name}: {ids[0]} is no file, so it is taken as an id.", file=sys.stderr)
    return ids


def _listed(name: str, value: Any) -> list[str]:
    values = value if isinstance(value, list) else [value]
    if odd := [one for one in values if not isinstance(one, str) and type(one) is not int]:
        raise Refusal(f"{name} takes ids or a file of them, not {odd[0]!r}. Put each id in quotes.")
    return [str(one) for one in values]


def _similar_files(value: str, base: Path) -> list[str]:
    names = {file.stem: file.name for file in base.glob("*") if file.is_file()}
    return [names[stem] for stem in difflib.get_close_matches(value, names, n=1, cutoff=0.8)]
