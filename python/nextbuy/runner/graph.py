"""The models and seeds of a parsed project, and what each was built from."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import networkx as nx

import nextbuy
from nextbuy import warehouse


def digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()


@dataclass(frozen=True)
class Graph:
    nodes: dict[str, Any]
    edges: nx.DiGraph
    macros: dict[str, Any]
    reconciliations: set[str]  # the tests in SQL files
    raw_views: set[tuple[str, str]]  # the schema and name of each source, which the files model makes

    @classmethod
    def of(cls, manifest: Any) -> Graph:
        built = {key: node for key, node in manifest.nodes.items() if node.resource_type in ("model", "seed")}
        edges: nx.DiGraph = nx.DiGraph()
        for node in built.values():
            edges.add_node(node.name)
            edges.add_edges_from((built[key].name, node.name) for key in node.depends_on_nodes if key in built)
        # Only a test that is declared in YAML has metadata.
        tests = {
            n.name for n in manifest.nodes.values() if n.resource_type == "test" and not hasattr(n, "test_metadata")
        }
        raw = {(one.schema, one.identifier) for one in manifest.sources.values() if one.schema == warehouse.RAW}
        return cls({node.name: node for node in built.values()}, edges, manifest.macros, tests, raw)

    def tagged(self, tag: str) -> set[str]:
        return {name for name, node in self.nodes.items() if tag in node.tags}

    @property
    def files_model(self) -> str:
        """The Python model that reads the task's files."""
        return next(name for name in self.nodes if name.endswith("__files"))

    def with_descendants(self, names: Iterable[str]) -> set[str]:
        return {found for name in names for found in (name, *nx.descendants(self.edges, name))}

    def with_ancestors(self, name: str) -> set[str]:
        return {name, *nx.ancestors(self.edges, name)}

    def checksums(self, inputs: str, learner_settings: Any) -> dict[str, str]:
        """For each node, a digest that changes with its code, its documentation, or anything upstream of it."""
        python = digest([file.read_text("utf-8") for file in sorted(Path(nextbuy.__file__).parent.rglob("*.py"))])
        sums: dict[str, str] = {}
        for name in nx.topological_sort(self.edges):
            node = self.nodes[name]
            sums[name] = digest(
                [
                    inputs,
                    python,
                    learner_settings if "learned" in node.tags and "fold_design" not in node.tags else None,
                ],
                [node.checksum.checksum, node.unrendered_config, node.description],
                [(column.name, column.data_type, column.description) for column in node.columns.values()],
                sorted(self.macros[key].macro_sql for key in self._macros_under(node.depends_on.macros)),
                sorted(sums[parent] for parent in self.edges.predecessors(name)),
            )
        return sums

    def _macros_under(self, keys: Iterable[str]) -> set[str]:
        """Without dbt's own, which it adds to a node while it builds."""
        found, waiting = set(), list(keys)
        while waiting:
            if (key := waiting.pop()) not in found and not key.startswith("macro.dbt"):
                found.add(key)
                waiting += self.macros[key].depends_on.macros
        return found
