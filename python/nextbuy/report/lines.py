"""Line charts as inline SVG. leather draws them, and the style sheet gives the colours."""

import math
from collections.abc import Sequence
from datetime import timedelta
from itertools import cycle
from typing import Any
from xml.etree import ElementTree

import leather
from markupsafe import Markup

from nextbuy.report.figures import figure
from nextbuy.tasks.panels import Axis, Lines
from nextbuy.warehouse import Row

# About a phone's width, so that the labels stay legible where the chart is not scaled up.
WIDTH, HEIGHT = 376, 270
# The last date stands out beyond the chart's right edge.
VIEW_BOX = f"10 0 {WIDTH + 14} {HEIGHT}"
COLOURS = ("var(--model)", "var(--rule)", "var(--good)", "var(--fourth)")
MAX_DOTS = 45
leather.theme.legend_font_char_width, leather.theme.tick_font_char_width = 6, 10


class Logarithmic(leather.Scale):
    """leather has no such scale."""

    def __init__(self, low: float, high: float) -> None:
        self.first = math.floor(math.log10(low))
        self.decades = max(1, math.ceil(math.log10(high)) - self.first)

    def contains(self, value: float) -> bool:
        return value > 0

    def project(self, value: float, start: float, end: float) -> float:
        return start + (end - start) * (math.log10(value) - self.first) / self.decades

    def ticks(self) -> list[float]:
        return [10 ** (self.first + decade) for decade in range(self.decades + 1)]


class LineWithTooltips(leather.Line):
    def __init__(self, panel: Lines, colour: str) -> None:
        super().__init__(colour)
        self.panel, self.dots = panel, leather.Dots(colour, 2.5)

    def to_svg(self, *arguments: Any) -> Any:
        *_, series, _palette = arguments
        line, dots = super().to_svg(*arguments), self.dots.to_svg(*arguments)
        for dot, point in zip(dots, series.data(), strict=True):
            tip = f"{series.name}: {figure(point.y, self.panel.y.form)} at {figure(point.x, self.panel.x.form)}"
            ElementTree.SubElement(dot, "title").text = tip
        line.extend(dots if len(dots) <= MAX_DOTS else [])
        return line


def line_chart(panel: Lines, rows: Sequence[Row], title: str) -> Markup | None:
    """None if no row can be drawn: a logarithmic axis has no place for zero."""
    rows = [row for row in rows if _has_place(row["x"], panel.x) and _has_place(row["y"], panel.y)]
    if not rows:
        return None
    chart = leather.Chart()
    names = list(dict.fromkeys(row["series"] for row in rows))
    for name, colour in zip(names, cycle(COLOURS)):
        points = [(row["x"], row["y"]) for row in rows if row["series"] == name]
        chart.add_series(leather.Series(points, name=name), LineWithTooltips(panel, colour))
    xs, ys = [row["x"] for row in rows], [row["y"] for row in rows]
    if panel.diagonal:
        xs = ys = xs + ys
        chart.add_line([(0, 0), (max(xs), max(xs))], name="ideal", stroke_color="var(--other)", stroke_dasharray="4 4")
    across, up = _scale(panel.x, xs), _scale(panel.y, ys)
    chart.set_x_scale(across)
    chart.set_y_scale(up)
    chart.set_x_axis(_axis(panel.x, across, panel.x.name))
    # A single line gets no legend, so the axis names it.
    chart.set_y_axis(_axis(panel.y, up, panel.y.name or (names[0] if len(names) == 1 else "")))
    svg = ElementTree.Element("svg", {"viewBox": VIEW_BOX, "role": "img", "aria-label": title})
    svg.append(chart.to_svg_group(WIDTH, HEIGHT))
    # ElementTree has escaped all text.
    return Markup(ElementTree.tostring(svg, encoding="unicode"))


def _has_place(value: Any, axis: Axis) -> bool:
    return value is not None and not (axis.log and value <= 0)


def _scale(axis: Axis, values: Sequence[Any]) -> leather.Scale:
    low, high = min(values), max(values)
    if axis.log:
        return Logarithmic(low, high)
    if axis.form == "date":
        # Under four days, leather would count in hours.
        return leather.Temporal(low, max(high, low + timedelta(days=4)))
    if all(isinstance(value, int) for value in values) and high - low <= MAX_DOTS:
        # A linear scale would have ticks at day 1.5 and hour 30.
        return leather.Ordinal(range(low, high + 1))
    return leather.Linear(min(low, 0), max(high, 0))


def _axis(axis: Axis, scale: leather.Scale, name: str) -> leather.Axis:
    ticks, form = scale.ticks(), "count" if axis.form == "score" else axis.form
    step = math.ceil(len(ticks) / (3 if form == "date" else 7))
    return leather.Axis(ticks[::step], lambda tick, *_: figure(tick, form), name or None)
