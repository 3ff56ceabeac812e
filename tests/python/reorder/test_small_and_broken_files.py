import shutil

import pandas as pd
import pytest

from support import nextbuy, table

ORDERS = """order_id,user_id,eval_set,order_number,order_dow,order_hour_of_day,days_since_prior_order
11,1,prior,1,0,08,
12,1,prior,2,1,09,8.0
13,1,test,3,1,09,7.0
21,2,prior,1,3,10,
22,2,train,2,3,10,7.0
31,3,test,1,5,20,
"""
HEADER = "order_id,product_id,add_to_cart_order,reordered\n"
PRIOR = "11,5,1,0\n11,6,2,0\n12,6,1,1\n12,7,2,0\n21,5,1,0\n"


def files(folder, orders=ORDERS, prior=PRIOR):
    folder.mkdir()
    (folder / "orders.csv").write_text(orders)
    (folder / "order_products__prior.csv").write_text(HEADER + prior)
    (folder / "order_products__train.csv").write_text(HEADER + "22,5,1,1\n")
    return folder


@pytest.mark.slow
def test_with_too_little_to_learn_from_a_rule_submits(tmp_path):
    nextbuy("run", "reorder", files(tmp_path / "data"), "--out", tmp_path / "out")
    submission = table(tmp_path / "out", "reorder_submission").set_index("order_id").products
    assert submission["31"] == "None"
    assert {"6", "7"} <= set(submission["13"].split())
    assert table(tmp_path / "out", "reorder_scores").empty
    lists = table(tmp_path / "out", "reorder_recommendations")
    # User 3 has bought nothing yet, and gets the best sellers.
    assert lists.groupby("user_id").product_id.agg(" ".join).to_dict() == {"1": "6 7 5", "3": "5 6 7"}
    assert lists.is_new.tolist() == [False] * 3 + [True] * 3


def test_a_sample_of_rows_is_refused_with_every_fault(tmp_path):
    orders = (
        ORDERS.replace("11,1,prior,1,0,08,\n", "") + "41,4,test,1,0,08,\n21,4,prior,2,0,08,1.0\n51,5,prior,1,0,08,\n"
    )
    result = nextbuy("run", "reorder", files(tmp_path / "data", orders), "--out", tmp_path / "out", ok=False)
    for fault in (
        "1 user(s) have missing or repeated order numbers",
        "1 user(s) have orders after their train or test order",
        "1 order(s) have products but are not in the orders file",
        "1 order id(s) are used more than once",
        "1 prior or train order(s) have no products",
    ):
        assert fault in " ".join(result.stderr.split())


@pytest.mark.slow
def test_missing_and_repeated_lines_are_refused(tmp_path):
    prior = PRIOR.replace("11,6,2,0\n", "11,5,2,0\n")
    result = nextbuy("run", "reorder", files(tmp_path / "data", prior=prior), "--out", tmp_path / "out", ok=False)
    assert "same product twice" in " ".join(result.stderr.split())
    assert "flags disagree" in " ".join(result.stderr.split())


@pytest.mark.slow
def test_a_model_that_knew_the_time_refuses_orders_without_one(sample_run, tmp_path):
    run = sample_run("reorder")
    data, out = shutil.copytree(run.data, tmp_path / "data"), shutil.copytree(run.out, tmp_path / "out", symlinks=True)
    pd.read_csv(data / "orders.csv").query("eval_set != 'test'").to_csv(data / "orders.csv", index=False)
    assert "with test orders" in " ".join(nextbuy("predict", "reorder", data, "--out", out, ok=False).stderr.split())
