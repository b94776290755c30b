"""Draws what `throng-bench aim --path` wrote. Usage: plot_path.py CSV CAPTION SVG"""

import csv
import sys
from pathlib import Path

from chart import Panel, Series, draw

SECONDS = 4


def panel_of(rows: list[dict[str, float]], who: str, title: str) -> Panel:
    lowest = min(row[f"{who}_{kind}"] for row in rows for kind in ("drawn", "true"))
    return Panel(title, [
        Series(label, [(row["seconds"], row[f"{who}_{kind}"] - lowest) for row in rows], has_dots=False)
        for label, kind in (("server", "true"), ("drawn", "drawn"))])


def main(table: Path, caption: str, picture: Path) -> None:
    with table.open(newline="", encoding="utf-8") as file:
        rows = [{name: float(value) for name, value in row.items()} for row in csv.DictReader(file)]
    rows = [row for row in rows if row["seconds"] <= SECONDS]
    panels = [panel_of(rows, "own", "Your own character (m)"), panel_of(rows, "target", "Another player (m)")]
    picture.write_text(draw(panels, "seconds", caption), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
