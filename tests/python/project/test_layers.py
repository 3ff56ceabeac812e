"""The parts of the Python package depend on one another in one direction."""

import ast

import networkx as nx

from nextbuy.project import default_project

PACKAGE = default_project() / "python/nextbuy"


def imports():
    """Between the package's top-level modules and folders, also from inside functions."""
    graph = nx.DiGraph()
    for file in PACKAGE.rglob("*.py"):
        part = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("nextbuy"):
                others = node.module.split(".")[1:2] or [name.name for name in node.names]
                graph.add_edges_from((part, other) for other in others if other != part)
    return graph


def test_no_parts_import_each_other():
    graph = imports()
    assert list(nx.simple_cycles(graph)) == []
    assert {"reading", "report"} <= nx.descendants(graph, "runner")
    assert not nx.descendants(graph, "tasks")
    assert not {"learner", "report"} & nx.descendants(graph, "reading")
    assert not {"reading", "report"} & nx.descendants(graph, "learner")
