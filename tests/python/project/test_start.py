"""What the command does before any work."""

import subprocess
import sys
import tomllib

from nextbuy.project import default_project
from support import nextbuy


def test_version_is_that_of_the_package():
    version = tomllib.loads((default_project() / "pyproject.toml").read_text())["project"]["version"]
    assert nextbuy("--version").stdout == f"nextbuy {version}\n"


def test_the_command_line_imports_no_large_library():
    loaded = subprocess.check_output([sys.executable, "-c", "import sys, nextbuy.cli; print(*sys.modules)"], text=True)
    assert "typer" in loaded.split()
    assert not {"dbt", "duckdb", "lightgbm", "numpy", "pandas", "pyarrow"} & set(loaded.split())
