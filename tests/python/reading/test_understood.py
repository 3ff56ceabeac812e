"""What a whole run makes of statuses and refunds, and what it says of its reading."""

import pytest

from support import nextbuy, query


def test_only_sales_count_and_the_run_says_what_it_understood(tmp_path):
    sales = [
        f"{user},{user + day % 2},2024-03-{day:02} 12:00,Payment,wc-on-hold,x"
        for user in range(1, 6)
        for day in range(1, 21)
    ]
    others = [
        "1,1,2024-03-05 12:00,Refund,completed,x",
        "2,1,2024-03-05 12:00,Payment,Voided,x",
        "3,1,2024-03-05 12:00,Payment,storniert,x",
        "4,1,2024-03-05 12:00,view,failed,x",
        "5,1,2024-03-05 12:00,view,whatever,x",
    ]
    log = tmp_path / "till.csv"
    log.write_text("\n".join(["user,sku,time,event_type,order_status,{{ it's }}", *sales, *others]))
    command = ("run", "purchase", log, "--out", tmp_path / "out", "--preset", "quick", "--cutoff", "2024-03-21")

    stopped = nextbuy(*command, ok=False).stderr
    assert 'order statuses that nextbuy does not know: "storniert" (1 rows). Map each with --behavior' in stopped

    run = nextbuy(*command, "--behavior", "ignore=storniert")
    totals = query(tmp_path / "out", "select events, purchases from purchase_totals where scope = 'D'")
    assert totals.to_numpy().tolist() == [[102, 100]]
    stored = set(query(tmp_path / "out", "from purchase_checks").message)
    for sentence in (
        "105 log rows read from 1 file(s).",
        "Columns of till.csv: user = user, item = sku, time = time, behavior = event_type, status = order_status.",
        "Not used there: {{ it's }}.",
        "1 rows set aside: return or refund.",
        "1 rows set aside: status voided.",
        "1 rows set aside: status storniert.",
    ):
        assert sentence in stored
        assert sentence in run.stdout + run.stderr


@pytest.mark.slow
@pytest.mark.parametrize("task", ["purchase", "reorder", "session"])
def test_rows_of_two_files_reconcile_in_every_task(tmp_path, task):
    data = tmp_path / "data"
    data.mkdir()
    orders = [f"{n},{n % 20 + 1},2024-03-{n // 10 + 1:02} {n % 10 + 8}:00,paid" for n in range(1, 280)]
    orders += ["500,1,2024-03-05 12:00,voided"]
    lines = [f"{n},{item},{item}" for n in range(1, 280) for item in (n % 7 + 1, n % 3 + 10)]
    (data / "orders.csv").write_text("\n".join(["order_id,customer_id,order_date,status", *orders]))
    (data / "lines_1.csv").write_text("\n".join(["order_id,sku,seq", *lines[:300], "500,1,1", "600,1,1"]))
    (data / "lines_2.csv").write_text("\n".join(["order_id,sku,seq", *lines[296:]]))
    nextbuy("run", task, data, "--out", tmp_path / "out", "--preset", "quick")
    amounts = dict(query(tmp_path / "out", f"select check_name, amount from {task}_checks").to_numpy().tolist())
    reasons = ("rows read", "already in another file", "status voided", "line without an order")
    assert [amounts[reason] for reason in reasons] == [564, 4, 1, 1]
