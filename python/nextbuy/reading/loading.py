"""The two ways in: a task's data, and a submission with its truth."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import pyarrow as pa

from nextbuy.errors import Refusal
from nextbuy.reading import amounts, feature_kinds, log, views
from nextbuy.reading.cache import open_cache
from nextbuy.reading.date_order import find_date_order
from nextbuy.reading.feature_kinds import Typed
from nextbuy.reading.feature_names import with_features
from nextbuy.reading.heads import table_head
from nextbuy.reading.item_names import commonest_names, with_names
from nextbuy.reading.matching import Match, WrongLayout, known_names, match, refuse_unused_category, without_numbers
from nextbuy.reading.notes import notes
from nextbuy.reading.options import Options, absolute, read_options
from nextbuy.reading.parse import Loaded, parse
from nextbuy.reading.query import build_query
from nextbuy.reading.selection import LOGS, related, require_log, select
from nextbuy.reading.sources import find_sources
from nextbuy.reading.store import Store
from nextbuy.reading.unused import refuse_unused_words
from nextbuy.reading.words import MARKS
from nextbuy.simulate import is_simulated, simulate, simulator
from nextbuy.tasks import TASKS, reader_of, readers_of
from nextbuy.tasks.inputs import COLUMNS
from nextbuy.tasks.layout import Layout
from nextbuy.tasks.layouts import EXCLUSION_LAYOUTS, ITEM_LAYOUTS, OWN_IMPRESSIONS, OWN_ITEMS, OWN_LOG, USER_FILE
from nextbuy.tasks.task import Task
from nextbuy.warehouse import Connection


def load(connection: Connection, source: str, settings: Mapping[str, Any]) -> pa.Table:
    """Create the view `<raw_schema>.<source>_<input>` for every input. Return one row per file.

    `source` is a task, or the source that tasks share. If none of those is turned on, the views are empty.
    """
    task = reader_of(source, settings)
    _refuse_two_logs(source, settings)
    options = read_options(task.name, settings)
    if task.name not in settings.get("enabled_tasks", TASKS):
        _create_views(connection, options.schema, source, {})
        return _report([])
    _refuse_unknown_roles(options.columns)
    with _workspace(connection, options.load_dir / task.source) as store:
        data, passed_over = _data_files(store, task, options, not settings.get("nextbuy_predict_only"))
        matches, features = with_features(data + _side_files(store, options), options.features)
        if task.only_item_features and (others := [one.name for one in features if one.input != "items"]):
            raise Refusal(f"--feature {others[0]}: the {task.name} task takes features from the --items file only.")
        refuse_unused_category(matches, options.columns)
        matches, unnamed = with_names(matches, options.columns)
        files = _parse_all(store, matches, options, options.set_aside)
        _refuse_no_history(files)
        files, remarks = amounts.settle(store, files, options.columns)
        typed, kinds = feature_kinds.settle(store, files, features, options.fitted_kinds.get(task.source, {}))
        remarks += kinds + unnamed
        selects = {input: views.good_rows(_of_input(files, input)) for input in task.inputs} | {
            "ids": views.text_ids(store, files),
            "set_aside": views.set_aside_rows(files),
            "behaviors": views.behavior_counts(files, options.kind_of),
            "item_names": commonest_names(store, files),
        }
        copies = 0
        order_files = _of_input(files, "own_orders")
        if logs := _of_input(files, "events"):
            remarks += refuse_unused_words(store, logs + order_files, options, task.usual_kind)
            events = log.events(store, task, logs, order_files, selects["ids"], options.kind_of)
            selects["events"] = [f"from {events}"]
            if any(found.places.keys() & {"status", *MARKS} for found in data):
                selects["statuses"] = views.status_counts(store, events, options.kind_of)
        elif logs := _of_input(files, "impressions"):
            impressions, copies = log.impressions(store, logs, selects["ids"])
            selects["impressions"] = [f"from {impressions}"]
        selects["notes"] = notes([file.match for file in files], passed_over, copies, remarks)
        _create_views(connection, options.schema, source, selects, typed)
    return _report(
        [file for file in files if file.match.head.source or file.match.layout.input not in EXCLUSION_LAYOUTS]
    )


def _refuse_two_logs(source: str, settings: Mapping[str, Any]) -> None:
    names = [f"{task.name}_data" for task in readers_of(source, settings)]
    paths = {name: absolute(str(settings[name])).resolve() for name in names if settings.get(name)}
    if len(set(paths.values())) > 1:
        raise Refusal(
            f"{' and '.join(paths)} differ, but these tasks read one log. Give one path, or build them apart."
        )


def _create_views(
    connection: Connection, schema: str, source: str, selects: Mapping[str, list[str]], features: Sequence[Typed] = ()
) -> None:
    for input in reader_of(source).inputs:
        columns, rows = dict(COLUMNS[input]), selects.get(input, [])
        for typed in features:
            if typed.feature.input == input:
                columns[typed.feature.column] = "double" if typed.is_number else "text"
                rows = [typed.added_to(views.union({typed.feature.cell: "text"}, rows))]
        views.create_view(connection, schema, f"{source}_{input}", columns, rows)


def load_answers(connection: Connection, task: str, submission: Path, truth: Path, settings: Mapping[str, Any]) -> None:
    """Create the views `<raw_schema>.submission` and `.truth`."""
    options = read_options(task, settings)
    with _workspace(connection, options.load_dir / f"{task}_answers") as store:
        paths = {"submission": absolute(submission), "truth": absolute(truth)}
        matches = [
            found
            for input, path in paths.items()
            for found in _files_at(store, path, [replace(TASKS[task].answer_layout, input=input)], {}, "utf-8")
        ]
        files = _parse_all(store, matches, options, None)
        views.text_ids(store, files)
        for input in paths:
            selects = views.good_rows(_of_input(files, input))
            if "position" in TASKS[task].answer_columns:
                # An empty list has no place to fill.
                selects = [f"from ({select}) where item_key is not null" for select in selects]
            views.create_view(connection, options.schema, input, TASKS[task].answer_columns, selects)


@contextmanager
def _workspace(connection: Connection, folder: Path) -> Iterator[Store]:
    # A statement that fails would abort the caller's transaction, so files are parsed on a cursor of their own.
    with connection.cursor() as cursor, open_cache(folder) as cache:
        cursor.execute("set session timezone = 'UTC'")
        yield Store(cursor, cache)


def _refuse_unknown_roles(mapped: Mapping[str, str]) -> None:
    # One configuration may serve several tasks, so another task's role is no error.
    roles = dict.fromkeys(field.role for layout in (OWN_LOG, OWN_ITEMS, OWN_IMPRESSIONS) for field in layout.fields)
    for role in mapped:
        if role not in roles:
            raise Refusal(f"--column {role}=... names no role. The roles are: {', '.join(roles)}.")


def _data_files(store: Store, task: Task, options: Options, needs_labels: bool) -> tuple[list[Match], list[str]]:
    """The files to read, and the names of those passed over."""
    if task.needs_items:
        return _matching_files(store, task, task.layouts, options, needs_labels)
    # Items first: without them a file of orders would pass for the log, and its lines would be lost.
    try:
        return _matching_files(store, task, _with_item(task.layouts, "column"), options, needs_labels)
    except WrongLayout:
        return _matching_files(store, task, _with_item(task.layouts, "nothing"), options, needs_labels)


def _with_item(layouts: Sequence[Layout], needs: Literal["nothing", "column"]) -> list[Layout]:
    return [
        replace(layout, fields=tuple(replace(one, needs=needs) if one.role == "item" else one for one in layout.fields))
        if layout.name == "own"
        else layout
        for layout in layouts
    ]


def _matching_files(
    store: Store, task: Task, layouts: Sequence[Layout], options: Options, needs_labels: bool
) -> tuple[list[Match], list[str]]:
    if options.events_table and not options.data:
        own = [layout for layout in layouts if layout.name == "own"]
        head = table_head(store.cursor, options.events_table, known_names(own, options.columns))
        return [match(head, own, options.columns)], []
    path = options.data or simulate(task.name, store.cache.folder / "sample", simulator(task.name).SAMPLE_SCALE)
    elsewhere = [
        other
        for other in (options.load_dir, *options.side_files.values(), *options.exclusions.values())
        if isinstance(other, Path)
    ]
    sources = find_sources(path, store.cache.scratch, elsewhere, options.encoding)
    matches = select(store.cursor, path, related(path, sources), layouts, options.columns, needs_labels)
    require_log(path, task.main_file, matches)
    used = {found.head.name for found in matches}
    return matches, [source.name for source in sources if source.name not in used]


def _side_files(store: Store, options: Options) -> list[Match]:
    matches = []
    for input, given in options.side_files.items():
        layouts = list(ITEM_LAYOUTS) if input == "items" else [USER_FILE]
        if options.features:
            # An item file may then have neither names nor categories.
            layouts = [replace(layout, either=()) for layout in layouts]
        if isinstance(given, Path):
            matches += _files_at(store, given, layouts, options.columns, options.encoding)
        else:
            mapped = without_numbers(options.columns)
            matches.append(match(table_head(store.cursor, given, known_names(layouts, mapped)), layouts[-1:], mapped))
    for input, ids in options.exclusions.items():
        layouts = [EXCLUSION_LAYOUTS[input]]
        if isinstance(ids, Path):
            if ids.is_file() and ids.stat().st_size <= len("\r\n") and not ids.read_bytes().strip():
                continue
            matches += _files_at(store, ids, layouts, options.columns, options.encoding)
        else:
            store.cursor.register(input, pa.table({"id": ids}))
            matches.append(match(table_head(store.cursor, input), layouts, {}))
    return matches


def _files_at(
    store: Store, path: Path, layouts: Sequence[Layout], mapped: Mapping[str, str], encoding: str
) -> list[Match]:
    sources = find_sources(path, store.cache.scratch, encoding=encoding)
    return select(store.cursor, path, sources, layouts, without_numbers(mapped))


def _parse_all(store: Store, matches: Sequence[Match], options: Options, set_aside: bool | None) -> list[Loaded]:
    date_order = find_date_order(store.cursor, matches, options.date_order)
    files = []
    rows_before: Counter[object] = Counter()
    for found in matches:
        series = found.layout.input, found.part
        query = build_query(found, options, date_order, rows_before[series])
        optimistic = build_query(found, options, date_order, rows_before[series], optimistic=True)
        file = parse(store.cursor, query, optimistic, store.cache, set_aside)
        rows_before[series] += file.summary.rows_loaded + file.summary.rows_set_aside
        files.append(file)
    return files


def _refuse_no_history(files: Sequence[Loaded]) -> None:
    for input in (*LOGS, "lines"):
        history = [file for file in _of_input(files, input) if file.match.part in (None, *file.match.layout.parts[:1])]
        if history and not any(file.summary.rows_loaded for file in history):
            raise Refusal(f"{history[0].match.head.name} has column names but no rows.")


def _of_input(files: Sequence[Loaded], input: str) -> list[Loaded]:
    return [file for file in files if file.match.layout.input == input]


def _report(files: Sequence[Loaded]) -> pa.Table:
    counts = dict.fromkeys(("rows_read", "rows_loaded", "rows_set_aside"), pa.int64())
    schema = dict.fromkeys(("input", "file", "layout"), pa.string()) | counts
    schema |= {"simulated": pa.bool_(), "reused": pa.bool_(), "fingerprint": pa.string()}
    return pa.Table.from_pylist(
        [
            {
                "input": file.match.layout.input,
                "file": file.match.head.name,
                "layout": file.match.layout.name,
                "rows_read": file.summary.rows_loaded + file.summary.rows_set_aside,
                "rows_loaded": file.summary.rows_loaded,
                "rows_set_aside": file.summary.rows_set_aside,
                "simulated": bool(file.match.head.source and is_simulated(file.match.head.source.origin)),
                "reused": file.reused,
                "fingerprint": file.fingerprint,
            }
            for file in files
        ],
        pa.schema(schema),
    )
