"""The tasks, one declaration each. This package imports no other part of nextbuy, and no library."""

from enum import StrEnum

from nextbuy.tasks.click import CLICK
from nextbuy.tasks.purchase import PURCHASE
from nextbuy.tasks.reorder import REORDER
from nextbuy.tasks.session import SESSION
from nextbuy.tasks.task import Task

TASKS = {task.name: task for task in (PURCHASE, REORDER, SESSION, CLICK)}
# The same names, as the command line offers them.
TaskName = StrEnum("TaskName", list(TASKS))  # type: ignore[misc]


def reader_of(source: str) -> Task:
    """The task of that name, or the first that reads the source of that name."""
    return next(task for task in TASKS.values() if source in (task.name, task.source))
