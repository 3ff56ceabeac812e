"""The `nextbuy` command."""

import os
import sys
from typing import Annotated

import typer

from nextbuy.commands import building, explaining, inspecting, writing
from nextbuy.errors import Refusal, resource_advice

app = typer.Typer(
    help="Predictions from shopper behaviour logs. Start with `nextbuy demo`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
)
for panel, commands in {
    "Predict": (building.demo, building.run, building.train, building.predict),
    "Look at the results": (inspecting.sql, explaining.explain, inspecting.export, inspecting.score, inspecting.check),
    "Start from": (writing.simulate, writing.init),
}.items():
    for command in commands:
        # A query may open with a -- comment.
        context = {"ignore_unknown_options": command is inspecting.sql}
        app.command(rich_help_panel=panel, context_settings=context)(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"nextbuy {version('nextbuy')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    pass


def main(arguments: list[str] | None = None) -> None:
    # LightGBM's idle threads would otherwise spin, on the cores that DuckDB needs meanwhile.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    try:
        app(arguments, prog_name="nextbuy")
    except Exception as error:
        if (message := _for_the_user(error)) is None:
            raise
        print(f"nextbuy: {message}", file=sys.stderr)
        sys.exit(1)


def _for_the_user(error: Exception) -> str | None:
    """None for a fault of nextbuy's own, whose traceback is worth having."""
    from duckdb import Error as DatabaseError

    if isinstance(error, Refusal):
        return str(error)
    if advice := resource_advice(f"{type(error).__name__}: {error}"):
        return advice
    return str(error) if isinstance(error, OSError | DatabaseError) else None
