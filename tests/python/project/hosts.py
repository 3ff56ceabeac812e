"""Plain dbt, and projects that have nextbuy as a package."""

import json
import subprocess
import sys
from pathlib import Path

import duckdb

from support import edited_project, table

FILES = {
    "profiles.yml": """
shop:
  target: dev
  outputs: {dev: {type: duckdb, path: warehouse.duckdb, schema: analytics, threads: 4}}
""",
    "packages.yml": "packages: [{local: ../nextbuy}]",
}


def dbt(folder, *arguments, ok=True):
    done = subprocess.run(
        [Path(sys.executable).with_name("dbt"), *arguments], cwd=folder, capture_output=True, text=True
    )
    assert (done.returncode == 0) == ok, done.stdout[-5000:]
    return done.stdout


def host_project(folder, files):
    edited_project(folder / "nextbuy")
    host = folder / "shop"
    for name, text in (FILES | files).items():
        (host / name).parent.mkdir(exist_ok=True)
        (host / name).write_text(text)
    dbt(host, "deps")
    return host


def change(host, statements):
    with duckdb.connect(host / "warehouse.duckdb") as connection:
        connection.execute(statements)


def daily(host, *arguments, command="build", ok=True, **settings):
    return dbt(host, command, "--vars", json.dumps({"nextbuy_predict_only": True, **settings}), *arguments, ok=ok)


def fit_of(host):
    """The rows of every table that is tagged as learned or as a backtest."""
    nodes = json.loads((host / "target/manifest.json").read_text())["nodes"]
    return {
        node["name"]: table(host, f"{node['schema']}.{node['name']}").to_csv()
        for key, node in nodes.items()
        if key.startswith("model.nextbuy.")
        and {"learned", "backtest"} & set(node["tags"])
        and node["config"]["materialized"] != "view"
    }
