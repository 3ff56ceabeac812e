"""Whole runs with --feature, on a log whose purchases are pure chance.

For 20 days each of 60 users meets the same three of six items once a day. The column `outcome` is the label itself.
"""

import random
import shutil

import pytest

from support import edited_project, nextbuy, query

pytestmark = pytest.mark.slow
NAMES = ("outcome", "stamp", "size", "brand", "weight", "tier")


def write_log(path, size=lambda item: "XL" if item == 5 else 38):
    chance = random.Random(0).random
    rows = ["user_id,item_id,time,behavior,outcome,stamp,size"]
    for day in range(1, 21):
        for user in range(60):
            for item in (user % 6, (user + 1) % 6, (user + 2) % 6):
                outcome = int(chance() < 0.3)
                behavior = ("view", "buy")[outcome]
                rows.append(f"u{user},p{item},2025-03-{day:02} 12:00,{behavior},{outcome},{day},{size(item)}")
    path.write_text("\n".join(rows))
    return path


@pytest.fixture(scope="module")
def arguments(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    items = [f"p{item},{'Acme' if item < 2 else 'Bolt'},{item}" for item in range(6)]
    users = [f"u{user},{'gold' if user % 6 == 0 else 'plain'}" for user in range(60)]
    (folder / "items.csv").write_text("\n".join(["sku,brand,weight", *items, *items]))
    (folder / "users.csv").write_text("\n".join(["id,tier", *users, *users]))
    files = [write_log(folder / "log.csv"), "--items", folder / "items.csv", "--users", folder / "users.csv"]
    return [*files, "--preset", "quick", *(word for name in NAMES for word in ("--feature", name))]


@pytest.fixture(scope="module")
def out(arguments, tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    nextbuy("run", "purchase", *arguments, "--out", out)
    return out


def model_score(out):
    return query(out, "select score from purchase_scoreboard where role = 'test' and method = 'model'").score[0]


def test_the_features_are_as_worked_out_by_hand(out):
    ((_, row),) = query(
        out, "from purchase_features where fold_id = 0 and user_id = 'u0' and item_id = 'p0'"
    ).iterrows()
    assert (row.feature_brand__item, row.feature_tier__user, row.feature_size__item) == ("Acme", "gold", "38")
    expected = {
        # Two of the user's three items are Acme's, as a third of everyone's are.
        "brand__user_share": (40 + 10 / 3) / (60 + 10),
        "brand__user_lift": (40 + 10 / 3) / (60 + 10) * 3,
        # Ten of the item's 30 users are gold, as a sixth of all are.
        "tier__item_share": (200 + 10 / 6) / (600 + 10),
        "weight__gap": 0 - (0 + 1 + 2) / 3,
        "stamp__user": 10.5,
        "stamp__pair": 20,
    }
    assert {name: row[f"feature_{name}"] for name in expected} == pytest.approx(expected)
    assert query(out, "from duckdb_columns() where table_name = 'purchase_features' and comment is null").empty


def test_a_column_that_is_the_label_lifts_nothing_unless_a_leak_is_planted(out, arguments, tmp_path):
    # Naming every pair scores 2 * 0.3 / 1.3.
    assert model_score(out) < 0.56
    said = nextbuy("check", "purchase", "--out", out).stdout
    assert "No leak found" in said
    assert "users.csv" in said

    edit = ("models/purchase/named/int_purchase__named_history.sql", "day < folds", "day <= folds")
    project = edited_project(tmp_path / "project", edit)
    nextbuy("run", "purchase", *arguments, "--out", tmp_path / "out", "--project", project)
    assert model_score(tmp_path / "out") > 0.9
    assert "feature_outcome__pair" in nextbuy("check", "purchase", "--out", tmp_path / "out", ok=False).stdout


def test_predict_reads_a_category_as_one_though_it_now_holds_only_numbers(out, tmp_path):
    copy = shutil.copytree(out, tmp_path / "out")
    nextbuy("predict", "purchase", write_log(tmp_path / "log.csv", size=lambda item: 40), "--out", copy)
    assert set(query(copy, "select feature_size__item as size from purchase_features")["size"]) == {"40"}


def test_reorder_sees_a_column_only_before_the_cutoff(arguments, tmp_path):
    nextbuy("run", "reorder", *arguments, "--out", tmp_path)
    folds = query(
        tmp_path,
        """
        select max(feature_stamp__item_latest) as seen, day(cutoff_date) as cutoff
        from main_work.int_reorder__named_features inner join reorder_folds using (fold_id)
        group by fold_id, cutoff_date
        """,
    )
    assert len(folds) > 3
    assert list(folds.seen) == list(folds.cutoff - 1)
    assert "No leak found" in nextbuy("check", "reorder", "--out", tmp_path).stdout
