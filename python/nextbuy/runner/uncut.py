"""What reaches the features although `nextbuy check` cannot hide any of it."""

import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass

from nextbuy import warehouse
from nextbuy.project import default_project, project_files
from nextbuy.runner.build import Build
from nextbuy.runner.reads import reads

UNDATED_INPUTS = ("items", "user_file", "users", "apps", "products", "aisles", "departments")


@dataclass(frozen=True)
class Uncut:
    direct_reads: list[str]  # any of these may hold the future
    undated_files: list[str]
    edited_staging: list[str]  # not rebuilt, so the edit is not tested


def find_uncut(build: Build, features: str, rebuilt: Set[str]) -> Uncut:
    upstream = build.graph.with_ancestors(features)
    shipped = {
        file.stem: (default_project() / file).read_text("utf-8")
        for file in project_files(default_project())
        if file.suffix != ".yml" and file.parts[0] in ("models", "seeds")
    }
    nodes = {name: build.graph.nodes[name] for name in sorted(upstream)}
    compiled = build.dbt.compile(name for name, node in nodes.items() if getattr(node, "language", None) == "sql")
    with build.connect() as connection:
        direct = [
            f"{name} reads {text}"
            for name, query in sorted(compiled.items())
            for text in sorted(_reads_without_ref(connection, build, name, query, name in shipped.keys() - rebuilt))
        ]
        listed = f"select distinct input, file from {warehouse.WORK}.{build.graph.files_model} order by all"
        files = [
            f"{file} ({input})" for input, file in connection.execute(listed).fetchall() if input in UNDATED_INPUTS
        ]
    # The tables that the task's hide macro names, or a shared one that it calls.
    hide = build.graph.macros[f"macro.nextbuy.{build.task}_hide"]
    shared = (build.graph.macros[key].macro_sql for key in hide.depends_on.macros if ".hide_" in key)
    hiding = "".join([hide.macro_sql, *shared])
    cut = {name for name in upstream if f"'{name}'" in hiding}
    edited = []
    for name, node in nodes.items():
        is_edited = node.resource_type == "model" and node.raw_code.strip() != shipped.get(name, "").strip()
        if name not in shipped and node.resource_type == "seed":
            direct.append(f"{name} is a seed, which has no cutoff")
        elif name not in shipped and name not in rebuilt:
            direct.append(f"{name} is a new model of staging or of the folds, which check does not rebuild")
        elif name not in shipped and node.language == "python":
            direct.append(f"{name} is a Python model, which may read anything")
        elif is_edited and name in rebuilt and node.language == "sql":
            direct += _reads_of_whole_staging(build, name, shipped, rebuilt | cut)
        elif is_edited:
            edited.append(name)
    return Uncut(direct, files, edited)


def _reads_without_ref(
    connection: warehouse.Connection, build: Build, name: str, query: str, may_read_inputs: bool
) -> set[str]:
    """Staging reads the parsed inputs, and is cut afterwards."""
    parents = (build.graph.nodes[one] for one in build.graph.with_ancestors(name) - {name})
    known = {(node.schema.lower(), node.alias.lower()) for node in parents}
    if may_read_inputs and name.startswith("stg_"):
        known |= build.graph.raw_views
    return {read.text for read in reads(connection, query) if read.table not in known}


def _reads_of_whole_staging(build: Build, name: str, shipped: Mapping[str, str], tested: Set[str]) -> Iterator[str]:
    """Some staging tables stay whole, such as the calendar. The shipped models that read one do so with care."""
    for parent in sorted(set(build.graph.edges.predecessors(name)) & shipped.keys() - tested):
        node = build.graph.nodes[parent]
        follows_a_cut = node.config.materialized == "view" and tested & build.graph.with_ancestors(parent)
        is_harmless = re.search("__(ids|files|items|users|subset|products|profiles|calendar)$", parent)
        is_folds = "fold_design" in node.tags or node.resource_type == "seed"
        is_added = parent in build.graph.nodes[name].raw_code and parent not in shipped.get(name, "")
        if is_added and not (follows_a_cut or is_harmless or is_folds):
            yield f"{name} reads {parent}, from which no rows are hidden"
