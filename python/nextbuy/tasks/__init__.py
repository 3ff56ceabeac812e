"""The tasks, one declaration each. This package imports no other part of nextbuy, and no library."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from nextbuy.tasks.click import CLICK
from nextbuy.tasks.customer import CUSTOMER
from nextbuy.tasks.purchase import PURCHASE
from nextbuy.tasks.reorder import REORDER
from nextbuy.tasks.session import SESSION
from nextbuy.tasks.task import Task

TASKS = {task.name: task for task in (PURCHASE, REORDER, SESSION, CLICK, CUSTOMER)}
# The same names, as the command line offers them.
TaskName = StrEnum("TaskName", list(TASKS))  # type: ignore[misc]


def readers_of(source: str, settings: Mapping[str, Any]) -> list[Task]:
    """The tasks of that name or source that are turned on."""
    enabled = settings.get("enabled_tasks", TASKS)
    return [task for task in TASKS.values() if source in (task.name, task.source) and task.name in enabled]


def reader_of(source: str, settings: Mapping[str, Any] | None = None) -> Task:
    """The task of that name. Of those that share a source: the first that is on and has data, or else is on."""
    tasks = readers_of(source, settings or {}) or readers_of(source, {})
    return next((task for task in tasks if settings and settings.get(f"{task.name}_data")), tasks[0])
