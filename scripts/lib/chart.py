"""Line charts as SVG, in two columns, with axes that start at zero."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

PANEL_WIDTH, PANEL_HEIGHT = 440, 280
LEFT, RIGHT, TOP, BOTTOM = 58, 392, 44, 232
COLOURS = ["#1f5fa8", "#c2620a"]
INK, FAINT, GRID = "#222", "#666", "#e2e2e2"


@dataclass
class Series:
    label: str
    points: list[tuple[float, float]]
    has_dots: bool = True


@dataclass
class Panel:
    title: str
    series: list[Series]
    limit: tuple[float, str] | None = None


class Axis:
    """From zero to a round number, in at most five round steps."""

    def __init__(self, largest: float, start: float, end: float) -> None:
        largest = largest or 1
        power = 10.0 ** math.floor(math.log10(largest / 5))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * 5 >= largest)
        self.marks = [step * index for index in range(math.ceil(largest / step) + 1)]
        self.start, self.end = start, end

    def place(self, value: float) -> float:
        return round(self.start + (self.end - self.start) * value / self.marks[-1], 1)


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = FAINT, more: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" fill="{colour}"{more}>{escape(words)}</text>'


def rule(y: float, colour: str, more: str = "") -> str:
    return f'<path d="M{LEFT} {y:g}H{RIGHT}" stroke="{colour}"{more}/>'


def draw_axes(across: Axis, up: Axis, x_label: str) -> Iterator[str]:
    for mark in up.marks:
        yield rule(up.place(mark), GRID if mark else FAINT)
        yield text(LEFT - 8, up.place(mark) + 4, f"{mark:,g}", "end")
    for mark in across.marks:
        yield text(across.place(mark), BOTTOM + 17, f"{mark:,g}", "middle")
    yield text((LEFT + RIGHT) / 2, BOTTOM + 34, x_label, "middle")


def draw_series(series: Series, index: int, across: Axis, up: Axis) -> Iterator[str]:
    colour = COLOURS[index]
    places = [(across.place(x), up.place(y)) for x, y in series.points]
    points = " ".join(f"{x:g},{y:g}" for x, y in places)
    yield f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'
    for x, y in places if series.has_dots else []:
        yield f'<circle cx="{x:g}" cy="{y:g}" r="3" fill="{colour}"/>'
    if series.label:
        yield text(RIGHT - 60 * (1 - index), TOP - 16, series.label, "end", colour)


def draw_panel(panel: Panel, x_label: str) -> Iterator[str]:
    points = [point for series in panel.series for point in series.points]
    across = Axis(max(x for x, _ in points), LEFT, RIGHT)
    up = Axis(max(panel.limit[0] if panel.limit else 0, *(y for _, y in points)), BOTTOM, TOP)
    yield text(LEFT, TOP - 16, panel.title, colour=INK, more=' font-size="14" font-weight="bold"')
    yield from draw_axes(across, up, x_label)
    if panel.limit:
        yield rule(up.place(panel.limit[0]), FAINT, ' stroke-dasharray="5 4"')
        yield text(LEFT + 4, up.place(panel.limit[0]) - 5, panel.limit[1])
    for index, series in enumerate(panel.series):
        yield from draw_series(series, index, across, up)


def draw(panels: list[Panel], x_label: str, caption: str) -> str:
    """A panel has at most two series."""
    width, height = 2 * PANEL_WIDTH, math.ceil(len(panels) / 2) * PANEL_HEIGHT + 30
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
             f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">',
             f"<title>{escape(caption)}</title>",
             '<rect width="100%" height="100%" fill="#fff"/>']
    for index, panel in enumerate(panels):
        parts.append(f'<g transform="translate({index % 2 * PANEL_WIDTH} {index // 2 * PANEL_HEIGHT})">')
        parts += [*draw_panel(panel, x_label), "</g>"]
    return "\n".join([*parts, text(width / 2, height - 12, caption, "middle"), "</svg>", ""])
