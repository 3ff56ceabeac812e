"""The four tasks. All else about a task is in its dbt models."""

from enum import StrEnum


class Task(StrEnum):
    purchase = "purchase"
    reorder = "reorder"
    session = "session"
    click = "click"


QUESTIONS = {
    Task.purchase: "Who buys which item next?",
    Task.reorder: "What is in the next basket?",
    Task.session: "What does this visitor click, cart and order?",
    Task.click: "Is this impression clicked?",
}
