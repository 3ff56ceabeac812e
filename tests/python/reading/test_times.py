import pyarrow as pa
import pytest
from pyarrow import parquet

from reading.bench import HOUR, Bench, ms

EVENING = ms("2024-03-18 19:05:00")


def log(*times: str) -> str:
    return "user_id,item_id,time\n" + "".join(f'{user},1,"{time}"\n' for user, time in enumerate(times))


def read(bench: Bench, column: str = "instant_ms") -> list[int]:
    return [value for _, value in bench.rows(f"user_key, {column}")]


@pytest.mark.parametrize(
    "time",
    [
        "2024-03-18 19:05:00",
        "2024-03-18T19:05",
        "2024-03-18T19:05:00.000Z",
        "2024-03-18T19:05:00.0000000+00:00",
        "2024-03-18 19:05:00 UTC",
        "2024-03-19 03:05:00+08",
        "2024-03-18 14:05:00 -0500",
        "2024/3/18 19:5",
        "2024年3月18日 19:05",
        "3/18/2024 7:05 PM",
        "18.03.2024 19:05",
        "3/18/24 19:05",
        "18 Mar 2024 19:05",
        "March 18, 2024 19:05:00",
        "Mar 18, 2024, 7:05:00 PM",
        "Mar 18, 2024, 7:05:00\u202fPM",
        "March 18, 2024 at 7:05pm",
        "Mon, 18 Mar 2024 20:05:00 +0100",
        "2024-03-18 13:35:00 GMT-05:30",
        "45369.795139",
        "20240318190500",
        "1710788700",
        "1710788700.0",
        "1710788700000",
        "1.7107887000e+12",
        "1710788700000000",
        "1710788700000000000",
    ],
)
def test_spellings_of_one_time(bench: Bench, time: str) -> None:
    bench.load(log(time))
    assert bench.rows("instant_ms, local_ms") == [(EVENING, EVENING)]


def test_spellings_may_change_after_the_first_rows(bench: Bench) -> None:
    late = ["2024-03-18", "2024-03-18T19:05:00.25", "2024-03-18 20:05:00+01:00", " 2024-03-18T19:05Z ", "1902-01-01"]
    bench.load(log(*["2024-03-18 19:05:00"] * 300, *late))
    assert read(bench)[300:] == [ms("2024-03-18"), EVENING + 250, EVENING, EVENING, ms("1902-01-01")]


def test_the_time_zone_defines_the_wall_clock(bench: Bench) -> None:
    bench.load(log("2024-01-10 23:30:00Z", "2024-07-10 23:30:00Z", "2024-07-10 23:30:00"), timezone="Europe/Berlin")
    assert read(bench, "local_ms") == [ms("2024-01-11 00:30"), ms("2024-07-11 01:30"), ms("2024-07-10 23:30")]
    assert read(bench)[2] == ms("2024-07-10 21:30")


def test_unmarked_times_may_be_in_another_zone(bench: Bench) -> None:
    bench.load(log("2024-03-18 19:05"), timezone="Asia/Kolkata", source_timezone="America/New_York")
    assert bench.rows("instant_ms, local_ms") == [(EVENING + 4 * HOUR, EVENING + 9.5 * HOUR)]


@pytest.mark.parametrize(
    ("value", "instant"),
    [
        ("timestamptz '2024-03-18 19:05:00Z'", EVENING),
        ("timestamptz_ns '2024-03-18 19:05:00Z'", EVENING),
        ("timestamp '2024-03-19 04:05:00'", EVENING),
        ("date '2024-03-18'", ms("2024-03-17 15:00")),
        ("20240318", ms("2024-03-17 15:00")),
    ],
)
def test_typed_times(bench: Bench, value: str, instant: int) -> None:
    bench.load(
        bench.parquet("log.parquet", f"select 1 as user_id, 2 as item_id, {value} as time"), timezone="Asia/Tokyo"
    )
    assert bench.rows("instant_ms, local_ms") == [(instant, instant + 9 * HOUR)]


def test_day_and_month_in_doubt_are_refused(bench: Bench) -> None:
    message = bench.refusal(log("03/04/2024", "05/04/2024"))
    assert "log.csv, line 2, column time" in message
    assert "'03/04/2024'" in message
    assert "--set date_order=dmy or --set date_order=mdy" in message


@pytest.mark.parametrize(("order", "day"), [("dmy", "2014-04-03"), ("mdy", "2014-03-04"), ("ymd", "2003-04-14")])
def test_date_order_settles_the_doubt(bench: Bench, order: str, day: str) -> None:
    bench.load(log("03/04/14"), date_order=order)
    assert read(bench) == [ms(day)]


def test_a_late_date_in_another_part_settles_the_doubt(bench: Bench) -> None:
    bench.write("log_1.csv", log("03/04/2024"))
    bench.write("log_2.csv", log(*["05/04/2024"] * 300, "13/04/2024"))
    bench.load(bench.data)
    assert bench.values("min(instant_ms)") == [ms("2024-04-03")]


def test_a_date_against_the_others_order_is_refused(bench: Bench) -> None:
    message = bench.refusal(log("13/04/2024", "14/04/2024", "04/15/2024"))
    assert "line 4: in column time, '04/15/2024' is not a time with date_order=dmy" in message


@pytest.mark.parametrize("bad", ["2024-02-30", "2024-01-01 25:00", "2024", "infinity", "soon"])
def test_a_bad_time_among_good_ones_is_refused(bench: Bench, bad: str) -> None:
    assert f"line 4: in column time, '{bad}' is not a time" in bench.refusal(log("2024-01-01", "2024-01-02", bad))


def test_a_column_of_no_times_is_refused_at_once(bench: Bench) -> None:
    assert "line 2, column time: 'noon' is not a time" in bench.refusal(log("noon"), bad_rows="set_aside")


def test_times_all_in_1970_are_refused_and_strays_are_not(bench: Bench) -> None:
    assert "such as '711', all fall in 1970" in bench.refusal(log("711", "45353"))
    bench.load(log("45352", "-2134949234", "1710788700"))
    assert read(bench) == [45_352_000, -2_134_949_234_000, EVENING]


def test_rounded_unix_times_are_refused(bench: Bench) -> None:
    assert "'1.5733E+12' is a time rounded" in bench.refusal(log("1.5733E+12"))


@pytest.mark.parametrize("clock", ["19:05", "19:05:00", "7:05 PM", "7:05:00\u202fpm", "19:05:00.000"])
@pytest.mark.parametrize("date", ["2024-03-18", "3/18/2024", "2024-03-18 00:00:00", "20240318"])
def test_a_date_and_a_time_of_day_are_joined(bench: Bench, date: str, clock: str) -> None:
    bench.load(f"Date,Time,user_id,sku\n{date},{clock},1,2\n", timezone="Asia/Tokyo")
    assert bench.rows("instant_ms, local_ms") == [(EVENING - 9 * HOUR, EVENING)]


def test_an_unreadable_time_of_day_is_a_bad_row(bench: Bench) -> None:
    content = "date,time,user_id,sku\n" + "2024-03-18,19:05,1,2\n" * 2 + "2024-03-18,25:61,1,2\n"
    assert "line 4: in column time, '25:61' is not a time of day" in bench.refusal(content)


@pytest.mark.parametrize("first_rows", [1, 300])
@pytest.mark.parametrize("first", ["2024-03-18 19:05:00", "1710788700", "45369.795139", "18/03/2024 19:05"])
def test_a_column_may_hold_several_spellings(bench: Bench, first: str, first_rows: int) -> None:
    others = ["Mar 18, 2024, 7:05:00\u202fPM", "18.03.2024 19:05", "18/3/24 19:05", "2024-03-18T20:05+01:00"]
    bench.load(log(*[first] * first_rows, *others, "1710788700000", "18 Mar 2024 19:05", "04/03/2024"))
    assert read(bench) == [EVENING] * (first_rows + 6) + [ms("2024-03-04")]


def test_spreadsheet_days_may_stand_among_dates(bench: Bench) -> None:
    bench.load(log("2024-03-18 19:05", "2024-03-18 19:05", "45369.795139"))
    assert read(bench) == [EVENING] * 3


def test_a_late_date_in_doubt_is_a_bad_row_until_the_order_is_given(bench: Bench) -> None:
    content = log(*["2024-03-18"] * 300, "03/04/2024")
    assert "line 302: in column time, '03/04/2024' has its day and month in doubt" in bench.refusal(content)
    bench.load(content, date_order="mdy")
    assert read(bench)[-1] == ms("2024-03-04")


def test_spreadsheet_days_are_clock_times_to_the_second(bench: Bench) -> None:
    bench.load("user_id;sku;date\n0;1;45663,372697\n1;1;45664\n", timezone="Asia/Tokyo")
    assert read(bench, "local_ms") == [ms("2025-01-06 08:56:41"), ms("2025-01-07")]
    assert read(bench)[0] == ms("2025-01-05 23:56:41")


@pytest.mark.parametrize("numbers", [range(1, 712), range(0, 86_400, 60), range(36_000, 72_000, 20)])
def test_counters_and_offsets_are_not_spreadsheet_days(bench: Bench, numbers: range) -> None:
    assert "column time" in bench.refusal(log(*map(str, numbers)))


def test_int96_times_are_instants(bench: Bench) -> None:
    table = pa.table({"user_id": [1], "item_id": [2], "time": pa.array([EVENING], pa.timestamp("ms"))})
    path = bench.write("log.parquet", b"")
    parquet.write_table(table, path, use_deprecated_int96_timestamps=True, store_schema=False)
    bench.load(path, timezone="Asia/Tokyo")
    assert bench.rows("instant_ms, local_ms") == [(EVENING, EVENING + 9 * HOUR)]
