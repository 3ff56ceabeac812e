"""Values as the page writes them."""

from collections.abc import Callable
from datetime import date, datetime
from typing import Any

MISSING = "\N{EN DASH}"


def brief(value: float) -> str:
    """Three digits and a suffix, as 12.3k."""
    rounded = float(f"{value:.3g}")
    size, suffix = next((pair for pair in ((1e9, "B"), (1e6, "M"), (1e3, "k")) if abs(rounded) >= pair[0]), (1, ""))
    return f"{rounded / size:g}{suffix}"


FORMS: dict[str, Callable[[Any], str]] = {
    "score": "{:.4f}".format,
    "gain": "{:+.4f}".format,
    "count": brief,
    "whole": "{:,.0f}".format,
    "share": lambda value: f"{float(f'{100 * value:.3g}'):g}%",
    "date": lambda day: f"{day.day} {day:%b} '{day:%y}",
}


def figure(value: Any, form: str | None = None) -> str:
    """In the given form, or else in one that suits the value's type."""
    if value is None:
        return MISSING
    if form:
        return FORMS[form](value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return FORMS["whole" if isinstance(value, int) else "score"](value)
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    return value.isoformat() if isinstance(value, date) else str(value)
