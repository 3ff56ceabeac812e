"""The settings that reading uses, checked once."""

import codecs
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from nextbuy.errors import Refusal

KINDS = ("view", "favorite", "cart", "buy", "ignore")
DATE_ORDERS = ("dmy", "mdy", "ymd")


@dataclass(frozen=True)
class Options:
    load_dir: Path
    schema: str
    data: Path | None
    events_table: str | None
    columns: Mapping[str, str]
    kind_of: Mapping[str, str]
    timezone: str | None
    source_timezone: str | None
    date_order: str | None
    encoding: str
    set_aside: bool
    # By input: a file, or the name of a table.
    side_files: Mapping[str, Path | str]
    features: Sequence[str]
    # In `predict`, by source: which features the saved model knows as numbers.
    fitted_kinds: Mapping[str, Mapping[str, bool]]
    exclusions: Mapping[str, Path | Sequence[str]]


def read_options(task: str, settings: Mapping[str, Any]) -> Options:
    excluded = {f"excluded_{what}": settings.get(f"nextbuy_exclude_{what}") for what in ("users", "items")}
    excluded["unavailable_items"] = settings.get("nextbuy_unavailable_items")
    return Options(
        load_dir=absolute(settings["nextbuy_load_dir"]),
        schema=settings["raw_schema"],
        data=_path(settings.get(f"{task}_data")),
        events_table=settings.get("nextbuy_events_table"),
        columns={role: str(name or "") for role, name in _mapping(settings, "nextbuy_columns").items()},
        kind_of=_kind_of(_mapping(settings, "nextbuy_behaviors")),
        timezone=_zone(settings.get("nextbuy_timezone")),
        source_timezone=_zone(settings.get("nextbuy_source_timezone")),
        date_order=_choice("date_order", settings.get("nextbuy_date_order"), DATE_ORDERS),
        encoding=_encoding(settings.get("nextbuy_encoding") or "utf-8"),
        set_aside=_choice("bad_rows", settings.get("nextbuy_bad_rows"), ("refuse", "set_aside")) == "set_aside",
        side_files={
            input: settings.get(f"{name}_table") or absolute(str(settings[name]))
            for input, name in (("items", "nextbuy_items"), ("user_file", "nextbuy_users"))
            if settings.get(name)
        },
        features=_texts(settings.get("nextbuy_features") or []),
        fitted_kinds=settings.get("fitted_feature_kinds") or {},
        exclusions={
            name: absolute(ids) if isinstance(ids, str | Path) else _texts(ids) for name, ids in excluded.items() if ids
        },
    )


def absolute(path: str | Path) -> Path:
    return Path(path).expanduser().absolute()


def _path(value: object) -> Path | None:
    return absolute(str(value)) if value else None


def _texts(values: object) -> list[str]:
    return [str(value) for value in (values if isinstance(values, list | tuple) else [values])]


def _mapping(settings: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    value = settings.get(name) or {}
    if not isinstance(value, Mapping):
        raise Refusal(f"The setting {name} must be a mapping such as {{name: value}}, not {value!r}.")
    return value


def _choice(name: str, value: str | None, choices: Sequence[str]) -> str | None:
    if value is not None and value not in choices:
        raise Refusal(f"The setting {name} is {value!r}. It must be one of: {', '.join(choices)}.")
    return value


def _zone(name: str | None) -> str | None:
    if not name:
        return None
    try:
        return ZoneInfo(str(name)).key
    except KeyError, ValueError, OSError:
        raise Refusal(
            f"{name!r} is not a time zone. --timezone and source_timezone take a name such as UTC or Europe/Berlin."
        ) from None


def _encoding(name: object) -> str:
    try:
        # Encoding some text also turns away the codecs that are not for text, such as zip.
        "a".encode(str(name))
    except LookupError, ValueError:
        raise Refusal(
            f"{name!r} is not an encoding. The setting encoding takes a name such as cp1252, latin-1, utf-16 or gbk."
        ) from None
    return codecs.lookup(str(name)).name.removesuffix("-sig")


def _kind_of(behaviors: Mapping[str, Any]) -> dict[str, str]:
    kind_of: dict[str, str] = {}
    for kind, values in behaviors.items():
        if kind not in KINDS:
            raise Refusal(f"--behavior {kind}=... names no kind of behaviour. The kinds are: {', '.join(KINDS)}.")
        for value in _texts(values):
            other = kind_of.setdefault(value.strip().lower(), kind)
            if other != kind:
                raise Refusal(f"--behavior maps {value!r} to both {other} and {kind}. Keep one.")
    return kind_of
