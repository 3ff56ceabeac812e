"""The command explain."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from nextbuy.commands import options as o
from nextbuy.errors import Refusal
from nextbuy.tasks import TASKS

if TYPE_CHECKING:
    from nextbuy.reasons import Explanation

Ids = Annotated[
    list[str],
    Argument(
        metavar="ID...",
        help="purchase and reorder: USER ITEM. session: SESSION ITEM. click: IMPRESSION. customer: USER. "
        "Without ITEM, the candidate with the highest score.",
    ),
]


def explain(
    task: o.TaskArgument,
    ids: Ids,
    out: o.Out = None,
    by: Annotated[str | None, Option(metavar="COLUMN", help="What the first ID is instead, such as order_id.")] = None,
    fold: Annotated[
        int | None, Option(metavar="N", help="A validate or test fold.", show_default="the latest with these ids")
    ] = None,
    top: Annotated[int, Option(metavar="N", min=1, help="How many features to list.")] = 10,
    as_json: Annotated[bool, Option("--json", help="Print JSON, with every feature.")] = False,
) -> None:
    """Show which features drove one prediction, in words."""
    from nextbuy import findings, reasons, warehouse
    from nextbuy.runner.folder import published_warehouse

    columns = [by or TASKS[task].id_columns[0], *TASKS[task].id_columns[1:]]
    if len(ids) > len(columns):
        raise Refusal(f"Too many ids: a {task} prediction is named by {' and '.join(columns)}.")
    with warehouse.connect(published_warehouse(o.output_folder(task, out))) as connection:
        candidate = reasons.find_candidate(connection, task.value, dict(zip(columns, ids, strict=False)), fold)
        explanations = reasons.explain(connection, task.value, candidate)
        found = findings.gather(connection, task.value)
    named = {name: value for name, value in candidate.items() if name.endswith("_id") and name != "fold_id"}
    if as_json:
        about = {"fold_id": candidate["fold_id"], "role": candidate["role"], "simulated": found.simulated}
        print(json.dumps({**named, **about, "explanations": [asdict(one) for one in explanations]}, default=str))
        return
    live = candidate["role"] == "predict"
    place = "the live prediction" if live else f"{candidate['role']} fold {candidate['fold_id']}, a backtest"
    print(f"{', '.join(f'{name} {value}' for name, value in named.items())}: in {place}.")
    for explanation in explanations:
        _show(explanation, top)
    if not found.method.startswith("model"):
        print(f"The rule {found.method} made the submission, not this model.")
    elif task.value == "customer":
        print("The submission then pulls these towards the totals of bg_nbd, so its figures differ a little.")
    if found.simulated:
        print(findings.SIMULATED)


def _show(explanation: Explanation, top: int) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(
        Column("effect", justify="right", no_wrap=True),
        Column("value", justify="right", overflow="fold"),
        Column("feature", overflow="fold"),
        box=box.SIMPLE_HEAD,
    )
    shown = [reason for reason in explanation.reasons[:top] if reason.effect]
    for reason in shown:
        words = Text.assemble((reason.feature, "bold"), f": {reason.meaning}" if reason.meaning else "")
        table.add_row(f"{reason.effect:+.3f}", Text(_written(reason.value)), words)
    rest = explanation.reasons[len(shown) :]
    if rest:
        table.add_row(f"{sum(reason.effect for reason in rest):+.3f}", "", f"The other {len(rest)} together.")
    table.add_row(f"{explanation.baseline:+.3f}", "", "The baseline: an average candidate.")
    score, total = explanation.wording
    target = f" ({explanation.target.replace('_', ' ')})" if explanation.target else ""
    print(f"\n{score}{target}: {explanation.score:.4f}. The effects add up to {total}.")
    Console(width=None if Console().is_terminal else 120).print(table)


def _written(value: Any) -> str:
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{round(value, 4):zg}" if isinstance(value, float) else str(value)
