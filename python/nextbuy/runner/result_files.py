"""Which files of an output folder a run may replace."""

import re
from pathlib import Path

import yaml

from nextbuy import warehouse
from nextbuy.ledger import Ledger
from nextbuy.runner import inventory

# model.json is known by its content, and the warehouse keeps what users add to it.
ALWAYS = ("settings.yml", "report.html", "submission.csv", "recommendations.csv")
ANSWERS = "answers.csv"
WAY_OUT = "choose another --out"
REPORT_TITLE = re.compile(r"<title>nextbuy\b")


def require_replaceable(ledger: Ledger, task: str) -> None:
    if not ledger.path.exists():
        ledger.record(_unlisted_results(ledger.folder, task))
    names = list(ALWAYS)
    # Editing a run's settings.yml for --config is an ordinary way to work.
    if "settings.yml" in ledger.digests() and _is_list_of_all_settings(ledger.folder / "settings.yml"):
        names.remove("settings.yml")
    ledger.require_replaceable(names, WAY_OUT)


def _unlisted_results(folder: Path, task: str) -> list[str]:
    """The results in a folder from before there were ledgers, or in one copied without its hidden files."""
    tables = {}
    if (folder / warehouse.FILE).exists():
        with warehouse.connect(folder / warehouse.FILE) as connection:
            tables = warehouse.relations(connection)
    has_report = bool(REPORT_TITLE.search(_text(folder / "report.html")))
    if inventory.TABLE not in tables and not (has_report and (folder / "model.json").exists()):
        return []
    is_ours = {
        "settings.yml": _is_list_of_all_settings(folder / "settings.yml"),
        "report.html": has_report,
        ANSWERS: ("main", f"{task}_answers") in tables,
    }
    return [name for name in (*ALWAYS, ANSWERS) if (folder / name).is_file() and is_ours.get(name, True)]


def _is_list_of_all_settings(file: Path) -> bool:
    """As a run writes it: even the settings that nobody gives, and no comment that would be lost."""
    text = _text(file)
    try:
        tokens = list(yaml.scan(text, yaml.SafeLoader))
    except yaml.YAMLError:
        return False
    values = [token.value for token in tokens if isinstance(token, yaml.ScalarToken)]
    has_comment = text.count("#") > "".join(values).count("#")
    return {"nextbuy_preset", "nextbuy_spark_conf", "nextbuy_max_user_events"} <= set(values) and not has_comment


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace") if file.is_file() else ""
