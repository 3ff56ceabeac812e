"""Line charts as inline SVG. leather picks the scales and draws axes and marks; the style sheet colours them."""

import math
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any
from xml.etree import ElementTree

import leather
from markupsafe import Markup

from nextbuy.report.figures import figure
from nextbuy.tasks.panels import Axis, Lines
from nextbuy.warehouse import Row

# About a phone's width, so that the labels stay legible where the chart is not scaled up.
WIDTH, HEIGHT = 300, 170
VIEW_BOX = f"-58 -12 {WIDTH + 96} {HEIGHT + 40}"
MAX_DOTS = 45
MAX_TICKS = 6


class Ruler:
    """One axis. Dates and logarithms become plain numbers on a linear scale."""

    def __init__(self, axis: Axis, values: Sequence[Any], side: str) -> None:
        self.axis, self.side, self.least = axis, side, min(values)
        low, high = self.place(self.least), self.place(max(values))
        if axis.log:
            low, high = math.floor(low), math.ceil(high)
        elif side == "left":
            low = min(low, 0)
        high = high if high > low else low + 1
        self.scale = leather.Linear(low, high)
        ticks = [float(tick) for tick in self.scale.ticks()]
        self.length: float = HEIGHT
        if side == "bottom":
            # leather goes on to a round number, such as hour 30. Stretch the scale so that it ends with the data.
            self.length = WIDTH * (ticks[-1] - ticks[0]) / (high - ticks[0])
            ticks = [tick for tick in ticks if tick <= high]
        if axis.log or all(isinstance(value, int | date) for value in values):
            ticks = [tick for tick in ticks if tick.is_integer()]
        self.ticks = ticks[:: math.ceil(len(ticks) / (4 if axis.form == "date" else MAX_TICKS))]

    def place(self, value: Any) -> float:
        if isinstance(value, date):
            return float((value - self.least).days)
        return math.log10(value) if self.axis.log else float(value)

    def label(self, tick: float, *_: int) -> str:
        if self.axis.form == "date":
            return figure(self.least + timedelta(days=tick), "date")
        return figure(10**tick if self.axis.log else tick, "count" if self.axis.form == "score" else self.axis.form)

    def draw(self) -> ElementTree.Element:
        width = self.length if self.side == "bottom" else WIDTH
        return leather.Axis(self.ticks, self.label).to_svg(width, HEIGHT, self.scale, self.side)


def by_series(panel: Lines, rows: Sequence[Row]) -> dict[str, list[tuple[Any, Any]]]:
    """The points that can be drawn: a logarithmic axis has no place for zero."""
    series: dict[str, list[tuple[Any, Any]]] = {}
    for row in rows:
        pairs = ((row["x"], panel.x), (row["y"], panel.y))
        if all(value is not None and not (axis.log and value <= 0) for value, axis in pairs):
            series.setdefault(row["series"], []).append((row["x"], row["y"]))
    return series


def line_chart(panel: Lines, series: dict[str, list[tuple[Any, Any]]], title: str) -> Markup:
    xs, ys = map(list, zip(*(point for points in series.values() for point in points), strict=True))
    if panel.diagonal:
        xs = ys = xs + ys
    across, up = Ruler(panel.x, xs, "bottom"), Ruler(panel.y, ys, "left")

    def mark(shape: leather.Shape, points: Sequence[tuple[Any, Any]]) -> ElementTree.Element:
        placed = leather.Series([(across.place(x), up.place(y)) for x, y in points])
        return shape.to_svg(across.length, up.length, across.scale, up.scale, placed, None)

    svg = ElementTree.Element("svg", {"viewBox": VIEW_BOX, "role": "img", "aria-label": title})
    svg.extend([across.draw(), up.draw()])
    if panel.diagonal:
        guide = ElementTree.SubElement(svg, "g", {"class": "guide"})
        guide.append(mark(leather.Line("currentColor", 1, "4 4"), [(min(xs), min(xs)), (max(xs), max(xs))]))
    for number, (name, points) in enumerate(series.items()):
        group = ElementTree.SubElement(svg, "g", {"class": f"series-{number}"})
        group.append(mark(leather.Line("currentColor"), points))
        if len(points) <= MAX_DOTS:
            dots = mark(leather.Dots("currentColor", 2.5), points)
            for dot, (x, y) in zip(dots, points, strict=True):
                tip = f"{name}: {figure(y, panel.y.form)} at {figure(x, panel.x.form)}"
                ElementTree.SubElement(dot, "title").text = tip
            group.append(dots)
    # ElementTree has escaped all text.
    return Markup(ElementTree.tostring(svg, encoding="unicode"))
