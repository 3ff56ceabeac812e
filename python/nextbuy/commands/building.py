"""Commands that build: demo, run, train and predict."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from nextbuy.commands import options as o
from nextbuy.commands.writing import write_simulation
from nextbuy.settings import Values
from nextbuy.tasks import TaskName

DEMO_TASK = TaskName("purchase")


def demo(
    task: Annotated[TaskName, Argument(metavar="[TASK]", help=o.TASK_NAMES)] = DEMO_TASK,
    out: o.Out = None,
) -> None:
    """Simulate a small data set and run a task on it."""
    folder = o.output_folder(task, out)
    print(f"Simulating {task} data in {folder / 'simulated'}", file=sys.stderr)
    data = write_simulation(task, folder / "simulated")
    _build("run", task, folder, None, o.gather_settings(task, None, data=data))


def run(
    task: o.TaskArgument,
    data: o.Data,
    out: o.Out = None,
    preset: o.PresetName = None,
    memory: o.Memory = None,
    engine: o.EngineName = None,
    config: o.Config = None,
    assignments: o.Assignments = None,
    project: o.Project = None,
    cutoff: o.Cutoff = None,
    horizon: o.Horizon = None,
    lookahead: o.Lookahead = False,
    column: o.Columns = None,
    behavior: o.Behaviors = None,
    timezone: o.Timezone = None,
    items: o.Items = None,
    users: o.Users = None,
    feature: o.Features = None,
) -> None:
    """From files to a submission: clean, build features, train, evaluate and predict."""
    folder = o.output_folder(task, out)
    o.require_apart(data, folder)
    named: Values = {"preset": preset, "memory": memory, "engine": engine, "cutoff": cutoff}
    named |= {"horizon": horizon, "lookahead": lookahead, "timezone": timezone, "items": items, "users": users}
    settings = o.gather_settings(task, project, config, assignments, column, behavior, feature, data=data, **named)
    _build("run", task, folder, project, settings)


def train(
    task: o.TaskArgument,
    out: o.Out = None,
    memory: o.Memory = None,
    config: o.Config = None,
    assignments: o.Assignments = None,
    project: o.Project = None,
) -> None:
    """Train, score and evaluate again from the features already in the output folder."""
    changes = o.gather_settings(task, project, config, assignments, memory=memory)
    _build("train", task, o.output_folder(task, out), project, changes)


def predict(
    task: o.TaskArgument,
    data: o.Data,
    out: o.Out = None,
    memory: o.Memory = None,
    engine: o.EngineName = None,
    config: o.Config = None,
    assignments: o.Assignments = None,
    project: o.Project = None,
    cutoff: o.Cutoff = None,
    column: o.Columns = None,
    behavior: o.Behaviors = None,
    items: o.Items = None,
    users: o.Users = None,
) -> None:
    """Predict from new data, with the model and settings saved in the output folder."""
    folder = o.output_folder(task, out)
    o.require_apart(data, folder)
    named: Values = {"memory": memory, "engine": engine, "cutoff": cutoff, "items": items, "users": users}
    changes = o.gather_settings(task, project, config, assignments, column, behavior, data=data, **named)
    _build("predict", task, folder, project, changes)


def _build(command: str, task: TaskName, out: Path, project: Path | None, settings: Values) -> None:
    from nextbuy.runner import pipeline
    from nextbuy.summary import print_summary

    getattr(pipeline, command)(task.value, out, project.resolve() if project else None, settings)
    print_summary(task.value, out)
