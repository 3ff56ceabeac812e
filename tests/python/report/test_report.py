"""report.html, as text and in a browser."""

import html
import json
import os
import re
import shutil
import subprocess
from datetime import date, timedelta

import pytest

from nextbuy import warehouse
from nextbuy.report import evaluation, write_report
from nextbuy.report.figures import figure
from nextbuy.report.lines import HEIGHT, WIDTH, line_chart
from nextbuy.tasks import TASKS
from nextbuy.tasks.panels import Axis, Lines
from support import nextbuy, table

ODD_TEXT = '<b id=odd>{{ 7 * 7 }} & "o\'b" 商店</b>' + "w" * 90
NAMED_ODDLY = (
    "update reorder_product_rates set product_name = $text",
    "update reorder_checks set message = $text",
    "update reorder_scoreboard set method = $text where best_rule",
)


def page_of(out):
    return (out / "report.html").read_text(encoding="utf-8")


def panels_of(page):
    return re.findall(r'<article [^>]*data-table="(\w+)">(.*?)</article>', page, re.DOTALL)


def rewritten(run, task, folder, *statements):
    """The page for a copy of a run's warehouse that the statements have changed."""
    with warehouse.connect(shutil.copy(run.out / warehouse.FILE, folder), read_only=False) as connection:
        for statement in statements:
            connection.execute(statement, {"text": ODD_TEXT} if "$text" in statement else {})
        write_report(connection, task, folder / "report.html")
    return page_of(folder)


@pytest.mark.parametrize("task", TASKS)
def test_the_page_opens_with_the_answer_and_has_every_panel(sample_run, task):
    out = sample_run(task).out
    page, board = page_of(out), table(out, f"{task}_scoreboard", "role = 'test'").set_index("method")
    opening, top = re.search(r'<header>(.*)</header>.*?id="analysts">(.*?)</section>', page, re.DOTALL).groups()
    assert "Simulated data" in opening
    assert 'class="tile' in opening
    assert not re.search(r"F1|AUC|[a-z]_[a-z]", opening)
    chosen = board[board.chosen].iloc[0]
    figures = [f"{chosen.score:.4f}", f"{chosen.score_low:.4f}", f"{board.gain_high['model']:+.4f}"]
    for said in (*figures, board.index[board.best_rule][0], "rows read"):
        assert said in top
    assert top.count("rows read") == 1

    assert 'class="fault"' not in page
    shared = {"scoreboard", "breakdown", "top_n", "importance", "runs", "checks"}
    shared |= {"metrics"} if task == "click" else {"ceiling"}
    shared |= set() if task == "session" else {"curve", "calibration"}
    shared |= {"list_examples", "list_scoreboard"} if task in ("purchase", "reorder") else set()
    if task == "customer":
        shared = {"scoreboard", "deciles", "importance", "runs", "checks"}
    expected = shared | {panel.table for panel in TASKS[task].panels}
    assert {name for name, _ in panels_of(page)} == {f"{task}_{name}" for name in expected}
    assert not re.search(r"<script|\bsrc=|url\(|https?:|\bnan\b", page)


def test_every_score_says_that_it_is_simulated_and_in_which_mode(sample_run):
    out = sample_run("click").out
    (mode,) = set(table(out, "click_scoreboard")["mode"])
    scored = {"scoreboard", "metrics", "breakdown", "curve", "calibration", "top_n", "runs"}
    for name, text in panels_of(page_of(out)):
        assert ("simulated" in text and mode in text) == (name.removeprefix("click_") in scored), name


def test_real_data_is_not_called_simulated(sample_run, tmp_path):
    tables = ("main_work.stg_click__files", "click_scoreboard", "click_runs")
    page = rewritten(sample_run("click"), "click", tmp_path, *(f"update {t} set simulated = false" for t in tables))
    assert "simulated" not in page.partition("</style>")[2].lower()


def test_features_are_named_in_words(sample_run):
    out = sample_run("purchase").out
    first = table(out, "purchase_importance").nlargest(1, "gain").feature.item()
    words = table(out, "duckdb_columns()", f"table_name = 'purchase_features' and column_name = '{first}'").comment
    assert words.item().split(". ")[0].rstrip(".")[:60] in html.unescape(page_of(out))


@pytest.mark.parametrize("task", TASKS)
def test_the_first_sentence_on_a_feature_is_no_formula(sample_run, task):
    where = f"table_name = '{task}_features' and not regexp_matches(column_name, '^(prior|label)|_(key|id)$')"
    sentences = table(sample_run(task).out, "duckdb_columns()", where).comment.str.split(". ", regex=False).str[0]
    assert sentences[sentences.str.contains(r"[a-z]_[a-z]|[/^=]|\w\(")].tolist() == []


def test_the_opening_gives_the_lists_hits_of_ten_beside_the_rules(sample_run, tmp_path):
    page = rewritten(
        sample_run("purchase"),
        "purchase",
        tmp_path,
        """update purchase_list_scoreboard set chosen = method = 'model', hit_revenue = 300, revenue = 1200,
            precision = case method when 'model' then 0.31 when 'own_favourites' then 0.25 else 0.042 end""",
        "update purchase_list_examples set item_name = $text, reason = $text",
        "update purchase_funnel set visits = 0 where behavior <> 'buy'",
    )
    assert re.findall(r"<strong>(.*?)</strong><span>(.*?)<", page) == [
        ("3.1", "of 10 suggestions were bought"),
        ("2.5", "of 10, with own favourites"),
        ("0.42", "of 10, with best sellers"),
        ("25%", "of their revenue came from listed products"),
    ]
    assert "<b id=odd>" not in page
    assert html.unescape(page).count(ODD_TEXT) == 2 * 30
    assert "The funnel" not in page


def test_lists_of_another_shape_do_not_get_the_backtests_figures(sample_run, tmp_path):
    page = rewritten(
        sample_run("purchase"), "purchase", tmp_path, "update main_work.int_purchase__list_choice set top_n = 3"
    )
    assert "lists of another length" in page
    assert "suggestions were bought" not in page


def test_the_users_text_stays_text(sample_run, tmp_path):
    page = rewritten(sample_run("reorder"), "reorder", tmp_path, *NAMED_ODDLY)
    assert "<b id=odd>" not in page
    assert html.unescape(page).count(ODD_TEXT) > 10


def test_a_reshaped_mart_costs_only_its_panel(sample_run, tmp_path):
    page = rewritten(sample_run("click"), "click", tmp_path, "alter table click_hours drop column click_rate")
    assert [name for name, text in panels_of(page) if 'class="fault"' in text] == ["click_hours"]


def test_a_prediction_without_a_backtest_says_where_that_is(sample_run, tmp_path):
    tables = {panel.table for panel in (*evaluation.METHODS, *evaluation.DETAIL)} | {"runs"}
    page = rewritten(
        sample_run("click"),
        "click",
        tmp_path,
        *(f"drop table if exists click_{name}" for name in tables),
        """update main_work.int_settings set settings = json_merge_patch(settings, '{"nextbuy_predict_only": true}')""",
    )
    assert "Its backtest is not in this folder" in page
    assert "too short" not in page
    assert "Click rate by hour" in page


@pytest.mark.slow
def test_a_log_of_one_row_has_a_page(tmp_path):
    (tmp_path / "log.csv").write_text("user_id,item_id,behavior,time\nann,tea,cart,2024-03-01 23:30:00\n")
    nextbuy("run", "purchase", tmp_path / "log.csv", "--out", tmp_path / "out")
    page = page_of(tmp_path / "out")
    for said in ("No test score", "Too little data to learn from", "no backtest here"):
        assert said in page
    assert "<svg" not in page
    assert 'class="fault"' not in page


@pytest.mark.parametrize(
    ("x", "y", "points"),
    [
        (Axis(form="date"), Axis(log=True), [(date(2024, 3, 1), 1), (date(2024, 3, 2), 0)]),
        (Axis(log=True), Axis(form="share"), [(1, 0.0), (7_000_000, 0.0), (None, 1.0)]),
        (Axis(), Axis(form="share"), [(23, 1e-7), (5, 0.0)]),
        (Axis(), Axis(log=True), [(-3, 5_000_000), (900, 1)]),
    ],
)
def test_awkward_points_land_inside_the_chart(x, y, points):
    panel = Lines("", "", "", x=x, y=y)
    svg = line_chart(panel, [{"series": "<s>", "x": a, "y": b} for a, b in points], "title")
    dots = [(float(a), float(b)) for a, b in re.findall(r'cx="([^"]+)" cy="([^"]+)"', svg)]
    assert dots
    assert all(0 <= round(a) <= WIDTH and 0 <= round(b) <= HEIGHT for a, b in dots)
    assert "<s>" not in svg


def test_a_log_scale_gives_each_decade_the_same_height():
    rows = [{"series": "views", "x": hour, "y": views} for hour, views in ((0, 10), (1, 100), (23, 1000))]
    svg = line_chart(Lines("", "", "", y=Axis(log=True)), rows, "title")
    low, middle, high = map(float, re.findall(r'cy="([^"]+)"', svg))
    assert low - middle == pytest.approx(middle - high)
    assert re.findall(r"<title>(.*?)<", svg) == ["views: 10 at 0", "views: 100 at 1", "views: 1k at 23"]
    assert set(re.findall(r">([^<]+)</text>", svg)) == {"0", "4", "8", "12", "16", "20", "10", "100", "1k", "views"}


def test_a_log_of_any_length_has_dates_that_differ():
    for days in (*range(130), 400, 1500, 20_000):
        rows = [{"series": "s", "x": date(2023, 12, 30) + timedelta(day), "y": 0.5} for day in (0, days)]
        labels = re.findall(r">(\d+ \w+ '\d+)</text>", line_chart(Lines("", "", "", x=Axis(form="date")), rows, ""))
        assert 2 <= len(labels) == len(set(labels)) <= 3


def test_figures():
    assert [figure(value, "count") for value in (0, 999, 999_900, 12_345)] == ["0", "999", "1M", "12.3k"]
    assert [figure(value, "share") for value in (1, 0.00123)] == ["100%", "0.123%"]


# The report allows no script, so a page around it takes the measurements. A frame can also be narrower than a window.
PROBE = """<body><script>
function measure(frame) {
  const page = frame.contentDocument, all = selector => [...page.querySelectorAll(selector)];
  const box = element => element.getBoundingClientRect();
  document.body.append(JSON.stringify({
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    answer_ends: box(page.querySelector(".tiles")).bottom,
    lines: all("svg path").filter(path => box(path).width > 50).length,
    bars: all(".fill").filter(bar => box(bar).width > 5 && box(bar).height > 5).length,
    smallest_label: Math.min(...all("svg text").map(text => box(text).height)),
    cut_labels: all("svg text").filter(text => box(text).left < box(text.ownerSVGElement).left
      || box(text).right > box(text.ownerSVGElement).right).map(text => text.textContent),
    requests: frame.contentWindow.performance.getEntriesByType("resource").length,
    odd_elements: all("#odd").length,
  }));
}
</script>
<iframe src="report.html" width="360" height="700" onload="measure(this)"></iframe>
<iframe src="report.html" width="1200" height="700" onload="measure(this)"></iframe>"""


@pytest.mark.slow
@pytest.mark.parametrize("task", TASKS)
def test_in_a_browser_the_page_fits_a_phone_and_a_desktop(sample_run, task, tmp_path):
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH.")
    rewritten(sample_run(task), task, tmp_path, *(NAMED_ODDLY if task == "reorder" else ()))
    (tmp_path / "probe.html").write_text(PROBE)
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync"
    flags += " --disable-component-update --allow-file-access-from-files --dump-dom"
    flags += " --no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
    command = [chromium, *flags.split(), f"--user-data-dir={tmp_path / 'profile'}", (tmp_path / "probe.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    measures = [json.loads(text) for text in re.findall(r'\{"overflow".*?\}', dom)]
    assert len(measures) == 2
    for seen in measures:
        assert (seen["overflow"], seen["requests"], seen["odd_elements"], seen["cut_labels"]) == (0, 0, 0, [])
        assert seen["answer_ends"] < 700
        assert min(seen["lines"], seen["bars"]) >= 4
        assert seen["smallest_label"] >= 11
