"""The grid of classes in colour, for terminals and notebooks."""

import html
import math
from collections.abc import Iterator
from typing import NamedTuple

from fasteval._base.types import Floats
from fasteval._ranges.combos import class_name

_WHITE, _GREEN, _RED, _BLUE = (245, 245, 245), (80, 180, 100), (235, 110, 90), (90, 160, 220)


class Cell(NamedTuple):
    name: str
    value: float  # NaN for a class that is not in the range
    is_equity: bool  # or else a weight

    @property
    def percent(self) -> str:
        if math.isnan(self.value):
            return "."
        return "<1" if 0 < self.value <= 0.005 else f"{100 * self.value:.0f}"

    @property
    def colour(self) -> str:
        full, depth = _GREEN, self.value
        if self.is_equity:
            full, depth = _BLUE if self.value > 0.5 else _RED, abs(2 * self.value - 1)
        mixed = (round(pale + (end - pale) * depth) for pale, end in zip(_WHITE, full, strict=True))
        return "#{:02x}{:02x}{:02x}".format(*mixed)


def rows_of_cells(grid: Floats, is_equity: bool) -> Iterator[list[Cell]]:
    for row, values in enumerate(grid.tolist()):
        yield [
            Cell(class_name(row, column), value if value or is_equity else math.nan, is_equity)
            for column, value in enumerate(values)
        ]


def grid_as_html(grid: Floats, is_equity: bool) -> str:
    rows = ("".join(map(_as_html, cells)) for cells in rows_of_cells(grid, is_equity))
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table style="font-size:11px">{body}</table>'


def _as_html(cell: Cell) -> str:
    ink = "color:#999" if math.isnan(cell.value) else f"color:#000;background:{cell.colour}"
    text = f"{cell.name}<br>{html.escape(cell.percent)}"
    return f'<td style="text-align:center;padding:2px 4px;{ink}">{text}</td>'
