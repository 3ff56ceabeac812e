"""Arguments and options that several commands take, and how they become settings."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from nextbuy.errors import Refusal
from nextbuy.project import default_project
from nextbuy.settings import Settings, Values, pairs, task_defaults
from nextbuy.tasks import TaskName


class Preset(StrEnum):
    default = "default"
    quick = "quick"


class Engine(StrEnum):
    duckdb = "duckdb"
    spark = "spark"


def _own_log(name: str, metavar: str, text: str) -> Any:
    return Option(name, metavar=metavar, help=text, rich_help_panel="Your own log")


TASK_NAMES = f"One of {', '.join(TaskName)}."
TaskArgument = Annotated[TaskName, Argument(metavar="TASK", help=TASK_NAMES)]
Data = Annotated[Path, Argument(metavar="DATA", help="A folder or zip of the data set's files, or one log file.")]
Results = Annotated[Path, Argument(metavar="DIR", help="The output folder of a run.")]
Out = Annotated[Path | None, Option(metavar="DIR", help="The output folder.", show_default="out/TASK")]
PresetName = Annotated[Preset | None, Option(help="quick gives up some accuracy for speed.")]
EngineName = Annotated[Engine | None, Option(help="spark is for logs that outgrow one machine.", show_default="duckdb")]
Memory = Annotated[str | None, Option(metavar="SIZE", help="Memory for the whole run.", show_default="8GB")]
Config = Annotated[Path | None, Option(metavar="FILE", help="A YAML file of settings, such as a run's settings.yml.")]
Assignments = Annotated[
    list[str] | None,
    Option("--set", metavar="NAME=VALUE", help="One setting, such as top_n=20 or lightgbm.boosting=rf. Repeatable."),
]
Project = Annotated[Path | None, Option(metavar="DIR", help="An edited dbt project, from `nextbuy init`.")]
Cutoff = Annotated[
    str | None,
    Option(
        metavar="DAY",
        help="The first unknown day, as 2014-12-19.",
        show_default="the day after the last whole day",
        rich_help_panel="every task but click",
    ),
]
Horizon = Annotated[
    int | None,
    Option(
        metavar="DAYS",
        min=1,
        help="Days to predict.",
        show_default="1; customer: 30",
        rich_help_panel="purchase and customer",
    ),
]
Lookahead = Annotated[
    bool,
    Option("--lookahead", help="Use later impressions too, as a live system cannot.", rich_help_panel="click"),
]
Columns = Annotated[
    list[str] | None,
    _own_log(
        "--column",
        "ROLE=NAME",
        "The column for user, item, time, behavior, category, order, quantity, price, revenue, status, "
        "cancelled, refunded, session, sequence, clicked or position; clock for a time of day beside a date.",
    ),
]
Behaviors = Annotated[
    list[str] | None, _own_log("--behavior", "KIND=VALUE", "A value that means view, favorite, cart, buy or ignore.")
]
Timezone = Annotated[str | None, _own_log("--timezone", "ZONE", "The zone that defines days, as Europe/Berlin.")]
Items = Annotated[Path | None, _own_log("--items", "FILE", "Item names, categories and features.")]
Users = Annotated[Path | None, _own_log("--users", "FILE", "Users' features, one row per user.")]
Features = Annotated[
    list[str] | None,
    _own_log(
        "--feature",
        "NAME",
        "A column of the log, the item file or the user file to learn from. NAME:number or NAME:category says which "
        "it is. Repeatable.",
    ),
]


def output_folder(task: TaskName, out: Path | None) -> Path:
    return out or Path("out", task)


def gather_settings(
    task: TaskName,
    project: Path | None,
    config: Path | None = None,
    assignments: list[str] | None = None,
    columns: list[str] | None = None,
    behaviors: list[str] | None = None,
    features: list[str] | None = None,
    **options: Any,
) -> Values:
    """The config file first, then `--set`, then the named options that were given."""
    settings = Settings(task.value, task_defaults(project or default_project(), task))
    if config:
        settings.read_config(config)
    settings.assign(assignments or [])
    settings.set("columns", dict(pairs(columns or [], "--column ROLE=NAME")))
    for kind, value in pairs(behaviors or [], "--behavior KIND=VALUE"):
        settings.set("behaviors", {kind: [*settings.given.get("nextbuy_behaviors", {}).get(kind, []), value]})
    if features:
        settings.set("features", [*settings.given.get("nextbuy_features", []), *features])
    for name, value in options.items():
        if value is not None and value is not False:
            settings.set(name, str(value))
    return settings.given


def require_apart(data: Path, out: Path) -> None:
    if not data.exists():
        raise Refusal(f"There is no file or folder {data}.")
    if data.resolve() == out.resolve():
        raise Refusal("The results would be mixed with the input. Choose an --out other than the data folder.")
