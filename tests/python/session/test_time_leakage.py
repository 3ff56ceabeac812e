"""On an own log, nothing after a session's cut, from any session, changes its candidates or features."""

import numpy as np
import pandas as pd
import pytest

from nextbuy.simulate import shops
from support import edited_project, nextbuy, query

pytestmark = pytest.mark.slow

# The backtest shares the events of the sessions that are not asked about, however late they are.
LEAK = (
    "models/session/features/int_session__known_events.sql",
    "where events.instant_ms < (select max(backtest.cutoff_ms) from backtest)",
    """where events.instant_ms < (select max(backtest.cutoff_ms) from backtest)
        or events.session_key not in (select session_key from {{ ref('int_session__targets') }})""",
)


@pytest.fixture(scope="module", params=["known visitors", "anonymous sessions"])
def log(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("shop") / "log.csv"
    shops.marketplace(path, 150)
    log = pd.read_csv(path).dropna(subset="customer")
    log = pd.DataFrame(
        {"user_id": log["customer"], "item_id": log["sku"], "time": pd.to_datetime(log["occurred_at"], utc=True)}
    )
    if request.param == "known visitors":
        return log
    return log.assign(session_id=log["user_id"] + log["time"].dt.strftime("/%j/%H")).drop(columns="user_id")


def build(log, folder, *options):
    """The backtest's features, with each row's cut."""
    folder.mkdir()
    log.to_csv(folder / "log.csv", index=False)
    nextbuy("run", "session", folder / "log.csv", "--out", folder / "out", "--set", "rankers=false", *options)
    return query(
        folder / "out",
        """select features.* exclude (label_clicks, label_carts, label_orders), cut_ms from session_features as features
        inner join main_work.int_session__targets using (fold_id, session_key)
        where is_backtest order by cut_ms, session_key, item_key""",
    )


@pytest.mark.parametrize("leaks", [False, True], ids=["as it is", "with a planted leak"])
def test_later_events_change_no_feature_and_check_agrees(log, leaks, tmp_path):
    options = ["--project", edited_project(tmp_path / "project", LEAK)] if leaks else []
    before = build(log, tmp_path / "before", *options)
    moment = before["cut_ms"].quantile(0.5, interpolation="lower")
    is_later = log["time"] >= pd.Timestamp(moment, unit="ms", tz="UTC")
    scrambled = log.copy()
    scrambled.loc[is_later, "item_id"] = np.random.default_rng(0).choice(log["item_id"].unique(), is_later.sum())
    after = build(scrambled, tmp_path / "after", *options)

    assert not after.equals(before)
    before, after = (features[features["cut_ms"] <= moment] for features in (before, after))
    assert len(before) > 1000
    assert after.equals(before) != leaks
    checked = nextbuy("check", "session", "--out", tmp_path / "before/out", ok=not leaks).stdout
    assert ("item_share_7d" if leaks else "No leak found") in checked
