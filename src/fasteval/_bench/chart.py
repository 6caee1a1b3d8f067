"""The picture of a report."""

from collections.abc import Sequence
from typing import Any

from fasteval._base.errors import clipped
from fasteval._base.imports import require
from fasteval._base.tables import printable
from fasteval._bench.results import Report
from fasteval._bench.timing import times
from fasteval.plot._fitting import as_text

_WIDTH, _ROW, _PANEL = 10, 0.24, 0.45  # inches


def draw_report(report: Report) -> Any:
    """A panel for our back ends, and one for each job. Returns the first."""
    jobs = report.by_job()
    rows = [len(report.hands_per_second), *map(len, jobs.values())]
    figure, panels = require("matplotlib.pyplot", "plot").subplots(
        len(rows),
        squeeze=False,
        height_ratios=rows,
        figsize=(_WIDTH, 1.2 + _ROW * sum(rows) + _PANEL * len(rows)),
        layout="constrained",
    )
    first, *others = panels[:, 0]
    figure.suptitle(as_text(report.machine()), fontsize="medium", wrap=True)
    _draw_backends(first, report)
    every_ratio = [race.ratio for races in jobs.values() for _, race in races]
    for ax, (job, races) in zip(others, jobs.items(), strict=True):
        names = [as_text(printable(clipped(name, 30))) for name, _ in races]
        ratios, notes = [race.ratio for _, race in races], [race.note for _, race in races]
        draw_ratios(ax, names, ratios, notes, every_ratio)
        ax.set_title(job, loc="left", fontsize="medium")
        if ax is not others[-1]:
            ax.set(xlabel="")
            ax.tick_params(bottom=False, labelbottom=False)
    return first


def draw_ratios(
    ax: Any,
    names: Sequence[str],
    ratios: Sequence[float],
    notes: Sequence[str] = (),
    scale: Sequence[float] = (),
) -> None:
    """Bars that start from 1, on an axis with room for the ratios in `scale` too."""
    bars = ax.barh(range(len(names)), [ratio - 1 for ratio in ratios], left=1, log=True)
    for row, ratio in enumerate(ratios):
        bars[row].set_color("tab:blue" if ratio >= 1 else "tab:orange")
        _write_beside(ax, times(ratio), (max(ratio, 1), row), "data")
    for row, note in enumerate(notes):
        _write_beside(ax, note.replace("; ", ";\n"), (1, row), ax.get_yaxis_transform(), "x-small")
    least, most = min(*ratios, *scale, 1), max(*ratios, *scale, 1)
    ax.set_xlim(least if least == 1 else least / 2, 20 * most)
    ax.set_xlabel("How many times as fast fasteval is, on one thread")
    ax.tick_params(which="minor", bottom=False)
    ax.grid(axis="x", alpha=0.3)
    _name_rows(ax, names)


def _draw_backends(ax: Any, report: Report) -> None:
    millions = [rate / 1e6 for rate in report.hands_per_second.values()]
    ax.bar_label(ax.barh(range(len(millions)), millions, color="0.6"), fmt="{:,.0f}", padding=3)
    ax.set(xlim=(0, 1.15 * max(millions)), xlabel="Million hands a second")
    ax.set_title(f"Back ends, {report.hands}", loc="left", fontsize="medium")
    _name_rows(ax, list(report.hands_per_second))


def _name_rows(ax: Any, names: Sequence[str]) -> None:
    ax.set_yticks(range(len(names)), names)
    ax.set(ylim=(len(names) - 0.5, -0.5), axisbelow=True)
    ax.spines[["top", "right"]].set_visible(False)


def _write_beside(ax: Any, text: str, point: Any, system: Any, size: str = "medium") -> None:
    ax.annotate(text, point, (3, 0), system, "offset points", va="center", fontsize=size)
