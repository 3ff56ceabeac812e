"""The project's conventions, held over dbt's manifest and the built warehouses. Each test lists its offenders."""

import re
from pathlib import Path

import pytest
import yaml

from nextbuy.project import default_project
from nextbuy.runner.dbt_session import Dbt
from nextbuy.runner.graph import Graph
from nextbuy.tasks import TaskName
from support import edited_project, query

ROOT = default_project()
TASKS = "|".join(TaskName)
# The contest names the one, and all tasks share the other.
OTHER_NAMES = {"tianchi_mobile_recommendation_predict", "int_settings"}
RUNS = [*((task.value,) for task in TaskName), pytest.param(("click", "--lookahead"), marks=pytest.mark.slow)]


@pytest.fixture(scope="module")
def manifest(tmp_path_factory):
    return Dbt(edited_project(tmp_path_factory.mktemp("project")), {"click_lookahead": True}).manifest


@pytest.fixture(scope="module")
def models(manifest):
    found = [node for node in manifest.nodes.values() if node.resource_type == "model"]
    assert {node.name for node in found} == {
        path.stem for path in (ROOT / "models").rglob("*") if path.suffix in (".sql", ".py")
    }
    return found


@pytest.fixture(scope="module")
def public(models):
    return [model for model in models if model.schema == "main"]


def test_every_description_states_the_grain(models):
    assert [model.name for model in models if not re.search(r"\bone row\b", model.description, re.IGNORECASE)] == []


def test_every_grain_is_tested_or_else_the_row_count_is(manifest, models):
    """Where equal rows are repeated actions there is no key. The model says so, and leads to a reconciled count."""
    tests = [node for node in manifest.nodes.values() if node.resource_type == "test"]
    keyed = {
        test.attached_node for test in tests if hasattr(test, "test_metadata") and test.test_metadata.name == "grain"
    }
    reconciling = [test for test in tests if "reconcile" in test.name]
    graph = Graph.of(manifest)
    counted = {name for test in reconciling for ref in test.refs for name in graph.with_ancestors(ref.name)}
    keyless = [model for model in models if model.unique_id not in keyed]
    assert [model.name for model in keyless if "repeat" not in model.description or model.name not in counted] == []


def test_public_sql_models_have_contracts_but_feature_tables_take_new_columns(public):
    sql = [model for model in public if model.language == "sql"]
    assert [model.name for model in sql if model.config.contract.enforced == model.name.endswith("_features")] == []


def test_every_listed_public_column_is_described(public):
    assert [model.name for model in public if not model.columns] == []
    columns = [(model.name, column) for model in public for column in model.columns.values()]
    assert [f"{name}.{column.name}" for name, column in columns if not column.description.strip()] == []


@pytest.mark.parametrize("run", RUNS, ids=" ".join)
def test_every_public_table_and_column_has_its_comment_in_the_warehouse(sample_run, run):
    comments = query(
        sample_run(*run).out,
        """
        select name, coalesce(comment, '') <> '' as described
        from (
            select schema_name, table_name || '.' || column_name as name, comment, internal from duckdb_columns()
            union all select schema_name, table_name, comment, internal from duckdb_tables()
            union all select schema_name, view_name, comment, internal from duckdb_views()
        )
        where schema_name = 'main' and not internal
        """,
    )
    assert f"{run[0]}_features.label" in {name.removesuffix("_orders") for name in comments.name}
    assert comments.name[~comments.described].tolist() == []


def test_only_staging_reads_sources(models):
    readers = [model for model in models if model.sources]
    assert readers
    assert [model.name for model in readers if not {"staging", "log"} & set(model.fqn)] == []


def test_a_name_says_the_task_and_whether_the_model_is_public(models):
    def fits(model):
        task, is_staging = model.fqn[1], {"staging", "log"} & set(model.fqn)
        stem = task if model.schema == "main" else f"(stg|int)_{task}_" if is_staging else f"int_{task}_"
        return re.fullmatch(rf"{stem}(_[a-z0-9]+)+", model.name)

    assert [model.name for model in models if not fits(model) and model.name not in OTHER_NAMES] == []


def test_every_task_has_the_same_public_tables(public):
    shared = ("folds", "features", "scores", "predictions", "scoreboard", "importance", "submission", "runs", "checks")
    assert {f"{task}_{name}" for task in TaskName for name in shared} - {model.name for model in public} == set()


def test_a_comment_comes_before_every_macro(manifest):
    """An engine's version of a dispatched macro is covered by the comment on the macro that dispatches."""
    ours = [macro for macro in manifest.macros.values() if macro.package_name == "nextbuy"]
    assert ours

    def is_documented(macro):
        before = (ROOT / macro.original_file_path).read_text().partition(macro.macro_sql.strip())[0]
        return before.rstrip().endswith("#}") or re.match("(default|duckdb|spark)__", macro.name)

    assert [macro.name for macro in ours if not is_documented(macro)] == []


def test_vars_are_prefixed_and_each_is_both_declared_and_used():
    declared = yaml.safe_load((ROOT / "dbt_project.yml").read_text())["vars"]["nextbuy"]
    folders = ("models", "macros", "python/nextbuy")
    files = [path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in (".sql", ".py")]
    code = "\n".join(map(Path.read_text, files))
    # The reader asks for f"{task}_data".
    used = set(re.findall(r"""['"](\w+)['"]""", code)) | {f"{task}_data" for task in TaskName if "{task}_data" in code}
    # Shared macros ask for a task's own setting, as in setting(task ~ '_horizon').
    used |= {task + ending for task in TaskName for ending in re.findall(r"setting\(\w+ ~ '(_\w+)'", code)}
    assert [name for name in declared if not re.match(f"(nextbuy|{TASKS})_", name)] == []
    assert set(declared) - used == set()
    asked = set(re.findall(r"(?:setting|var)\('(\w+)'[,)]", code))
    assert (asked | set(declared["nextbuy_quick"])) - set(declared) == set()


def test_the_warehouse_is_in_the_format_of_duckdb_1_5(sample_run):
    tags = query(
        sample_run("purchase").out, "select tags['storage_version'] from duckdb_databases() where not internal"
    )
    assert tags.to_numpy().tolist() == [["v1.5.0+"]]


def test_only_marts_read_marts(models):
    """So that an analyst can change or delete one without changing a prediction."""
    marts = {model.unique_id for model in models if "marts" in model.fqn}
    assert marts
    assert [model.name for model in models if model.unique_id not in marts and marts & {*model.depends_on.nodes}] == []
