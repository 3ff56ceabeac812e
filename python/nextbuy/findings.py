"""What a run found, in sentences: shared by the terminal and the report."""

from dataclasses import dataclass

from nextbuy import warehouse
from nextbuy.warehouse import Row

SIMULATED = "Simulated data: these scores say nothing about real data."


@dataclass(frozen=True)
class Findings:
    task: str
    scoreboard: list[Row]
    method: str  # the one that made the submission
    submitted: int
    simulated: bool
    has_model: bool
    rules_only: bool
    predict_only: bool
    checks: list[Row]
    last_run: Row | None
    outcomes: list[Row]
    skips_new_items: bool

    @property
    def headline(self) -> Row | None:
        """The chosen method's row for the test folds."""
        return next((row for row in self.scoreboard if row["role"] == "test" and row["chosen"]), None)

    def answer(self) -> list[str]:
        """How good, against which rule, and how sure."""
        row = self.headline
        if row is None or row["score"] is None:
            tried = any(row["role"] == "validate" and row["actual"] for row in self.scoreboard)
            return [
                "No test score: the data has too few labelled periods or outcomes for a test fold."
                + ("" if tried else " There is no validation score either, so the default rule is used.")
            ]
        mode = f", {row['mode']}" if row["mode"] else ""
        lines = [f"Test {row['metric']}{mode}: {_with_interval(row, 'score')} for {self.method}."]
        tested = {row["method"]: row for row in self.scoreboard if row["role"] == "test"}
        rule = next((row for row in tested.values() if row["best_rule"]), None)
        if rule and (model := tested.get("model")) and model["gain"] is not None:
            sure = "" if (model["gain_low"] or 0) * (model["gain_high"] or 0) > 0 else ", which could be chance"
            lines.append(
                f"The model's gain over the best rule, {rule['method']}: {_with_interval(model, 'gain')}{sure}."
            )
        lines += _forecast(row)
        if not row["reliable"]:
            few = f"rests on only {row['actual']}" if row["actual"] < 100 else "has a part with under 100"
            lines.append(f"Unreliable: the test score {few} labels.")
        return lines

    def understood(self) -> list[str]:
        """How the data was read. An older copy of the project does not make the rows read a headline."""
        return [row["message"] for row in self.checks if row["level"] == "headline" or row["check_name"] == "rows read"]

    def notes(self) -> list[str]:
        lines = [check["message"] for check in self.checks if check["level"] != "info"]
        if not self.has_model:
            cause = "The rankers are turned off" if self.rules_only else "Too little data to learn from"
            lines.append(f"{cause}, so the rule {self.method} makes the submission.")
        if self.skips_new_items:
            lines.append("The model does not look for untouched products here. Fit with --set new_items=1 to make it.")
        parts = [row for row in self.scoreboard if row["method"] == "model"]
        if self.has_model and parts and not self.method.startswith("model"):
            lines.append(f"The rule {self.method} beat the model on validation, and makes the submission.")
        return lines

    def change(self) -> str | None:
        if self.predict_only or not self.last_run or self.last_run["change"] is None:
            return None
        return f"Change from the last run, on the validation folds: {_with_interval(self.last_run, 'change')}."


def gather(connection: warehouse.Connection, task: str) -> Findings:
    settings = warehouse.settings_in(connection)
    read = warehouse.reader(connection)
    present = {name for _, name in warehouse.relations(connection)}
    files_model = next((name for name in present if name.startswith("stg_") and name.endswith("__files")), "")
    return Findings(
        task=task,
        scoreboard=read(f"{task}_scoreboard", rest="order by role, score desc, method"),
        method=read(f"int_{task}__choice")[0]["method"],
        submitted=read(f"{task}_submission", "count(*) as n")[0]["n"],
        simulated=any(file["simulated"] for file in read(files_model)),
        has_model=bool(read(f"int_{task}__model", "stage")),
        rules_only=not settings.get(f"{task}_rankers", True),
        predict_only=settings["nextbuy_predict_only"],
        checks=read(f"{task}_checks", rest="order by level, check_name"),
        last_run=next(iter(read(f"{task}_runs", rest="order by started_at desc limit 1")), None),
        outcomes=read(f"{task}_outcomes", rest="order by all desc limit 5"),
        skips_new_items=any(not row["discovers"] for row in read(f"int_{task}__discovery")),
    )


def _forecast(row: Row) -> list[str]:
    """Expected against actual totals, where a scoreboard has them."""
    if row.get("expected_buyers") is None:
        return []
    lines = [f"It expected {row['expected_buyers']:,.0f} buyers, and {row['actual']:,} bought."]
    if row["spend_gini"] is not None:
        totals = f"{row['expected_spend']:,.0f}, and {row['actual_spend']:,.0f} came"
        lines.append(f"It expected a spend of {totals} (Gini {row['spend_gini']:.4f}).")
    return lines


def _with_interval(row: Row, name: str) -> str:
    form = ".4f" if name == "score" else "+.4f"
    low, high = row[f"{name}_low"], row[f"{name}_high"]
    return f"{row[name]:{form}}" + ("" if low is None else f" (95% interval {low:{form}} to {high:{form}})")
