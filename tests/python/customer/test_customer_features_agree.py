"""The features, labels and segments, worked out again in pandas from the raw file."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import hyp2f1

from support import table

HORIZON = 30


@pytest.fixture(scope="module")
def events(sample_run):
    log = pd.read_csv(sample_run("customer").data / "events.csv", parse_dates=["time"])
    return log.assign(day=(log.time - pd.Timestamp(0)).dt.days, spend=log.quantity * log.price)


def reference(events, cutoff, fit, is_live):
    bought = events[events.behavior == "buy"].groupby(["user_id", "day"], as_index=False)
    days = bought.agg(spend=("spend", "sum"), units=("quantity", "sum"), lines=("day", "size"))
    past = days[days.day < cutoff].assign(age=lambda rows: cutoff - rows.day)
    past["gap"] = past.groupby("user_id").day.diff()
    own = past.groupby("user_id")
    orders, spend, age, idle = own.size(), own.spend.sum(), own.age.max(), own.age.min()

    def total(values, rows=past):
        return values.groupby(rows.user_id).sum().reindex(orders.index, fill_value=0)

    r, alpha, a, b, x = fit.rate_shape, fit.rate_days, fit.quit_a, fit.quit_b, orders - 1
    alive = 1 / (1 + (a / (b + x - 1) * ((alpha + age) / (alpha + age - idle)) ** (r + x)).where(x > 0, 0))
    none_if_alive = ((alpha + age) / (alpha + age + HORIZON)) ** (r + x)
    chance = (alive * (1 - none_if_alive)).clip(1e-4, 1 - 1e-4)
    series = hyp2f1(r + x, b + x, a + b + x - 1, HORIZON / (alpha + age + HORIZON))
    exact_orders = alive * (a + b + x - 1) / (a - 1) * (1 - none_if_alive * series)
    per_order = fit.spend_p * (fit.spend_gamma + spend) / (fit.spend_p * orders + fit.spend_q - 1)

    views = (
        events[(events.behavior == "view") & (events.day < cutoff)].groupby(["user_id", "day"], as_index=False).size()
    )
    freshness, fading = np.exp(4 * (views.day - cutoff) / HORIZON), np.exp(-past.age / HORIZON)
    recent = total(fading)
    amounts = {
        "chance": chance / (1 - chance),
        "orders": orders,
        "age": age,
        "idleness": idle,
        "recent_orders": recent + 0.01,
        "recent_spend": total(fading * past.spend) + 0.01 * per_order,
        "order_spend": own.spend.mean() + 0.01 * per_order,
        "order_units": own.units.mean() + 0.01,
        "order_lines": own.lines.mean(),
        "visits": total(freshness, views) + 0.1,
    }
    coming = days[days.day.between(cutoff, cutoff + HORIZON - 1)]
    labels = {"label_orders": total(coming.day > 0, coming), "label_spend": total(coming.spend, coming)}
    labels["label_buy"] = labels["label_orders"].clip(upper=1)
    columns = {
        **{name: np.nan if is_live else label for name, label in labels.items()},
        **{f"relative_{name}": np.log(value) - np.log(value).mean() for name, value in amounts.items()},
        "past_orders": orders,
        "past_spend": spend,
        "past_days": age,
        "past_period_orders": total(past.age <= HORIZON),
        "past_period_spend": total(past.spend * (past.age <= HORIZON)),
        "past_recent_orders": recent,
        "rule_probability": chance,
        "days_since_order": idle,
        "alive": alive,
        "overdue": idle / ((own.gap.sum() + own.gap.mean().mean()) / orders),
        "horizons_until_due": (own.gap.mean() - idle) / HORIZON,
        "idle_over_last_gap": idle / own.gap.last(),
        "irregularity": (own.gap.var(ddof=0) / own.gap.mean() ** 2).where(orders > 2),
        "order_trend": total(fading**4) / (recent + 0.01),
        "largest_over_mean_spend": own.spend.max() / own.spend.mean(),
        "year_ago_orders": total((past.day + 364).between(cutoff, cutoff + HORIZON - 1)).where(age > 364),
        "days_since_visit": cutoff - views.groupby("user_id").day.max().reindex(orders.index),
        "latest_views": total(freshness * np.log1p(views["size"]), views),
        "latest_carts": 0,
    }
    return pd.DataFrame(columns).astype(float), exact_orders, per_order


@pytest.mark.parametrize("fold_id", [0, 1, 14])
def test_every_feature_agrees(sample_run, events, fold_id):
    out = sample_run("customer").out
    cutoff = table(out, "customer_folds", f"fold_id = {fold_id}").cutoff_day[0]
    fit = table(out, "main_work.int_customer__lifetimes", f"cutoff_day = {cutoff}").iloc[0]
    expected, exact_orders, per_order = reference(events, cutoff, fit, is_live=fold_id == 0)
    found = table(out, "customer_features", f"fold_id = {fold_id}").set_index("user_key").sort_index()

    unchecked = {name for name in found.columns.difference(expected.columns) if not name.startswith("prior_")}
    assert unchecked == {"fold_id", "role", "user_id", "draw", "rule_orders", "rule_spend"}
    pd.testing.assert_frame_equal(found[expected.columns].astype(float), expected, check_names=False, atol=1e-3)
    np.testing.assert_allclose(found.rule_orders, exact_orders, rtol=0.03, atol=1e-4)
    np.testing.assert_allclose(found.rule_spend / found.rule_orders, per_order)


def test_the_marts_agree(sample_run, events):
    out = sample_run("customer").out
    bought = events[events.behavior == "buy"].assign(month=lambda rows: rows.time.dt.month + 12 * rows.time.dt.year)
    first = bought.groupby("user_id").month.transform("min")
    expected = bought.groupby([first, bought.month - first]).user_id.nunique()
    assert table(out, "customer_cohorts", "buyers > 0").buyers.tolist() == expected.tolist()

    segments = table(out, "customer_segments")
    assert segments.segment.tolist() == ["active", "lapsed", "lapsing", "new"]
    assert segments.past_spend.sum() == pytest.approx(bought.spend.sum())
    tenths = table(out, "customer_deciles", "role = 'test' and ranked_by = 'buy_probability'")
    chosen = table(out, "customer_scoreboard", "role = 'test' and chosen").iloc[0]
    assert (tenths.buyers[0], tenths.buyers.sum()) == (chosen.hits, chosen.actual)
