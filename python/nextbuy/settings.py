"""Settings are the dbt project's vars. This turns what a user typed into them."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from nextbuy import id_lists
from nextbuy.errors import Refusal
from nextbuy.project import default_project
from nextbuy.tasks import TASKS

Values = dict[str, Any]

# The run sets these itself.
INTERNAL = ("nextbuy_quick", "nextbuy_load_dir", "nextbuy_predict_only", "nextbuy_events_model", "nextbuy_other_vars")
PATHS = ("_data", "_spark_storage", "nextbuy_items", "nextbuy_users")


def read_yaml(path: Path, loader: Any = yaml.CSafeLoader) -> Any:
    try:
        return yaml.load(path.read_text(encoding="utf-8-sig"), loader)
    except (yaml.YAMLError, UnicodeDecodeError) as error:
        raise Refusal(f"{path} is not YAML in UTF-8: {error}") from error


def task_defaults(project: Path, task: str) -> Values:
    """The defaults that apply to a task: all but those of the other tasks."""
    try:
        defaults = read_yaml(project / "dbt_project.yml")["vars"]["nextbuy"]
    except FileNotFoundError, NotADirectoryError, KeyError, TypeError:
        raise Refusal(f"{project} is not a nextbuy project. `nextbuy init DIR` writes one.") from None
    others = tuple(f"{other}_" for other in TASKS if other != task)
    return {name: value for name, value in defaults.items() if not name.startswith(others) and name not in INTERNAL}


def daily_settings() -> tuple[str, ...]:
    """The endings of the settings that may differ from a saved model's. Plain dbt goes by the same list."""
    models = read_yaml(default_project() / "dbt_project.yml")["models"]["nextbuy"]
    return tuple(models["shared"]["int_settings"]["+meta"]["daily"])


@dataclass
class Settings:
    """The values that a user gave for one task. A later value replaces an earlier one, or adds to a mapping."""

    task: str
    defaults: Values
    given: Values = field(default_factory=dict)

    def read_config(self, path: Path) -> None:
        # BaseLoader leaves all values as text, so that the id 007 does not become 7, nor `no` false.
        config = read_yaml(path, yaml.BaseLoader) or {}
        if not isinstance(config, dict):
            raise Refusal(f"{path} must hold lines of `name: value`.")
        for name, value in config.items():
            self.set(name, value, base=path.parent)

    def assign(self, assignments: Iterable[str]) -> None:
        for name, value in pairs(assignments, "--set NAME=VALUE"):
            self.set(name, value)

    def set(self, name: str, value: Any, base: Path = Path()) -> None:
        """`name` may lack its prefix, and `name.key` sets one entry of a mapping."""
        name, _, key = name.partition(".")
        name = self._full_name(name)
        if name in id_lists.SETTINGS:
            self.given[name] = id_lists.ids_or_file(name, {key: value} if key else value, base)
            return
        value = _typed(name, {key: value} if key else value, self.defaults[name])
        if isinstance(value, dict):
            value = self.given.get(name, {}) | value
        elif isinstance(value, str) and name.endswith(PATHS):
            value = str((base / Path(value).expanduser()).absolute())
        self.given[name] = value

    def _full_name(self, name: str) -> str:
        short = {known.removeprefix("nextbuy_").removeprefix(f"{self.task}_"): known for known in self.defaults}
        if name in self.defaults or name in short:
            return short.get(name, name)
        close = difflib.get_close_matches(name, [*short, *self.defaults], n=1)
        hint = f"Did you mean {close[0]}?" if close else f"The settings are: {', '.join(sorted(short))}."
        raise Refusal(f"The {self.task} task has no setting {name}. {hint}")


def pairs(assignments: Iterable[str], form: str) -> list[tuple[str, str]]:
    found = []
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise Refusal(f"Write {form}, not {assignment}.")
        found.append((name.strip(), value))
    return found


def _typed(name: str, value: Any, default: Any) -> Any:
    """Text as the kind of value that the setting's default is."""
    if value in ("", "null", "~") and isinstance(default, list | dict | None):
        return None if default is None else type(default)()
    try:
        if isinstance(value, str) and isinstance(default, list | dict) and value.startswith(("[", "{")):
            value = yaml.load(value, yaml.BaseLoader)
        if isinstance(default, dict):
            return _mapping(name, value)
        if isinstance(default, list):
            if isinstance(value, str):
                value = value.split(",")
            numeric = bool(default) and isinstance(default[0], int)
            return [int(one) for one in value] if numeric else value
        if not isinstance(value, str):
            raise ValueError
        if isinstance(default, bool):
            return {"true": True, "yes": True, "false": False, "no": False}[value.lower()]
        if isinstance(default, int | float):
            return type(default)(value)
        if default is None and not name.endswith(PATHS) and value.isdigit():
            return int(value)
        return value
    except ValueError, TypeError, KeyError, yaml.YAMLError:
        raise Refusal(f"{name} cannot be {value!r}. Its default is {default!r}.") from None


def _mapping(name: str, value: Any) -> Values:
    if not isinstance(value, Mapping):
        raise ValueError
    if name == "nextbuy_lightgbm":
        return {key: yaml.safe_load(one) if isinstance(one, str) else one for key, one in value.items()}
    if name == "nextbuy_behaviors":
        return {kind: [values] if isinstance(values, str) else values for kind, values in value.items()}
    return dict(value)
