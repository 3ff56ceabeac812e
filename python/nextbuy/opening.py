"""The answer for someone who is no analyst: what was predicted, and how well that has worked."""

from dataclasses import dataclass, field

from nextbuy import warehouse
from nextbuy.findings import Findings
from nextbuy.tasks import TASKS
from nextbuy.warehouse import Row

RULE_NAMES = {"own_favourites": "own favourites", "best_sellers": "best sellers"}
REFIT = " Fit again with `nextbuy run`."
OTHER_SHAPE = "The backtest was of lists of another length or share of new products, and says little of these."
ROUGH = "There is little to judge by, so take these figures as rough."


@dataclass(frozen=True)
class Tile:
    figure: str
    meaning: str
    aside: str = ""
    tone: str = "model"


@dataclass(frozen=True)
class Opening:
    predicted: str
    tiles: list[Tile] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)

    def in_brief(self) -> list[str]:
        said = "; ".join(f"{tile.figure} {tile.meaning}" for tile in self.tiles)
        return [f"In the backtest, {said}."] if said else []


def gather(connection: warehouse.Connection, found: Findings) -> Opening:
    read = warehouse.reader(connection)
    task = found.task
    period = " ".join(row["message"] for row in found.checks if row["check_name"] == "period")
    advice = [row["message"] + REFIT for row in read(f"int_{task}__refit_advice")]
    if not (choice := read(f"int_{task}__list_choice")):
        return Opening(period, *_plain_scores(found), advice)
    size = read(f"{task}_recommendations", "count(distinct user_id) as customers, max(rank) as length")[0]
    when = "their next order" if task == "reorder" else _days(read(f"{task}_folds", rest="where role = 'predict'")[0])
    predicted = f"{size['customers']:,} customers each have a list of {size['length'] or 0} products for {when}."
    settings = warehouse.settings_in(connection)
    if any(choice[0][name] not in (None, int(settings[f"nextbuy_{name}"])) for name in ("top_n", "new_items")):
        return Opening(predicted, [], [OTHER_SHAPE], advice)
    return Opening(predicted, *_list_scores(read(f"{task}_list_scoreboard")), advice)


def _days(fold: Row) -> str:
    first, last = (f"{day.day} {day:%B %Y}" for day in (fold["first_date"], fold["last_date"]))
    return first if first == last else f"{first} to {last}"


def _list_scores(board: list[Row]) -> tuple[list[Tile], list[str]]:
    role = min((row["role"] for row in board), default=None)
    lists, new = (
        {"chosen" if row["chosen"] else row["method"]: row for row in board if (row["role"], row["scope"]) == key}
        for key in ((role, "all"), (role, "new"))
    )
    if not (ours := lists.pop("chosen", None)):
        return [], ["There is no backtest here to say how good the lists are."]
    tiles = [Tile(_of_ten(ours), "of 10 suggestions were bought", RULE_NAMES.get(ours["method"], ""))]
    tiles += [
        Tile(_of_ten(row), f"of 10, with {RULE_NAMES.get(name, 'the model')}", tone="rule")
        for name, row in sorted(lists.items(), key=lambda named: (-named[1]["precision"], named[0]))
    ]
    if ours["revenue"]:
        share, amounts = ours["hit_revenue"] / ours["revenue"], f"{ours['hit_revenue']:,.0f} of {ours['revenue']:,.0f}"
        tiles.append(Tile(f"{share:.0%}", "of their revenue came from listed products", amounts, "good"))
    results = [
        "These figures come from lists that were made for past periods, from what was known then. They count the "
        f"{ours['customers']:,} times that a customer came back to buy. {ours['hit_rate']:.0%} of those times, "
        "something from the list was bought."
    ]
    if new.keys() >= {"chosen", "best_sellers"} and ours["method"] not in RULE_NAMES:
        results.append(
            f"Of 10 suggested products that a customer had never bought, {_of_ten(new['chosen'])} were bought, "
            f"against {_of_ten(new['best_sellers'])} of 10 best sellers."
        )
    if role != "test" or ours["hits"] < 100:
        results.append(ROUGH)
    return tiles, results


def _of_ten(row: Row) -> str:
    bought = 10 * row["precision"]
    return f"{bought:.1f}" if bought >= 1 else f"{bought:.2f}"


def _plain_scores(found: Findings) -> tuple[list[Tile], list[str]]:
    if not (ours := found.headline) or ours["score"] is None:
        return [], ["There is no backtest here to say how good the predictions are."]
    rule = next((row for row in found.scoreboard if row["role"] == "test" and row["best_rule"]), ours)
    tiles = [
        Tile(f"{ours[name]:.0%}", meaning, "" if rule is ours else f"best simple rule: {rule[name] or 0:.0%}")
        for name, meaning in TASKS[found.task].measures.items()
        if ours[name] is not None
    ]
    method = "Predictions were made for the past, from what was known then, and held against what happened."
    return tiles, [method] if ours["reliable"] else [method, ROUGH]
