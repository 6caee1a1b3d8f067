"""The grid of classes in a terminal."""

import math
import sys

from fasteval._base.types import Floats
from fasteval._cli.output import console
from fasteval._ranges.shading import Cell, rows_of_cells

# Where there are only eight colours, the nearest to any pale shade is grey. So these are bands,
# each by the value at which it ends.
_EQUITY_BANDS = {
    0.25: "white on red",
    0.45: "black on yellow",
    0.55: "black on white",
    0.75: "black on cyan",
    math.inf: "white on blue",
}
_WEIGHT_BANDS = {0.35: "black on white", 0.75: "black on cyan", math.inf: "black on green"}


def draw_grid(values: Floats, is_equity: bool) -> None:
    """Names on one line and numbers under them, so that it fits 80 columns and needs no colour."""
    from rich.text import Text

    text, terminal = Text(no_wrap=True, overflow="ignore"), console()
    in_bands = terminal.color_system in ("standard", "windows")
    for cells in rows_of_cells(values, is_equity):
        for labels in ([cell.name for cell in cells], [cell.percent for cell in cells]):
            for label, cell in zip(labels, cells, strict=True):
                text.append(f"{label:>4} ", _style(cell, in_bands))
            text.append("\n")
    with terminal.capture() as capture:
        terminal.print(text, crop=False)
    sys.stdout.write(capture.get())  # not through Rich, so that a closed pipe reaches `main`


def _style(cell: Cell, in_bands: bool) -> str:
    if math.isnan(cell.value):
        return "dim"
    if not in_bands:
        return f"black on {cell.colour}"
    bands = _EQUITY_BANDS if cell.is_equity else _WEIGHT_BANDS
    return next(style for end, style in bands.items() if cell.value < end)
