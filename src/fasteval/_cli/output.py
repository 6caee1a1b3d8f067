"""Tables, JSON, pictures, progress and errors. Rich is imported only when something is drawn."""

import re
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from fasteval._base.errors import InputError, quote
from fasteval._base.imports import require
from fasteval._base.tables import Table, printable
from fasteval._io.json import json_for_terminal
from fasteval._io.text import check_target, replacing

if TYPE_CHECKING:
    from rich.console import Console

_PICTURES = ("png", "svg", "pdf", "jpg", "jpeg")
_PATIENCE = 0.3  # seconds before a progress bar appears
_BY_SEAT = re.compile(r"(?<=^equity_)[0-9]+$")


def complain(message: str) -> None:
    print(f"fasteval: {printable(message)}", file=sys.stderr)


def print_json(value: Any) -> None:
    print(json_for_terminal(value))


def print_table(table: Table) -> None:
    """With every row, and with seats counted from 1."""
    if "seat" in table.columns:
        table = table.with_columns(seat=range(1, table.size + 1))
    names = (_BY_SEAT.sub(lambda seat: str(int(seat[0]) + 1), name) for name in table.columns)
    columns = dict(zip(names, table.columns.values(), strict=True))
    print(table._replace(columns=columns).as_text(whole=True))


def check_plot(path: str | None) -> None:
    """Fail before the work rather than after it."""
    if path is None:
        return
    if _ending(path) not in _PICTURES:
        raise InputError(f"--plot {quote(path)} must end in .png, .svg, .pdf or .jpg")
    check_target(path)
    require("matplotlib", "plot").use("agg")


def save_plot(path: str | None, draw: Callable[[], Any]) -> None:
    if path is not None:
        figure = draw().figure
        with replacing(path) as file:
            figure.savefig(file, format=_ending(path), dpi=110)
        require("matplotlib.pyplot", "plot").close(figure)


def _ending(path: str) -> str:
    return path.rpartition(".")[2].lower()


@contextmanager
def progress_bar(label: str, hidden: bool = False) -> Iterator[Callable[[float], None]]:
    """Gives a `progress=` callable. The bar shows on a terminal, once the work proves long."""
    started = time.monotonic()
    bars: list[Any] = []
    with ExitStack() as stack:

        def report(fraction: float) -> None:
            if bars:
                bars[0].update(bars[0].task_ids[0], completed=fraction)
            elif time.monotonic() - started > _PATIENCE and sys.stderr.isatty() and not hidden:
                from rich.progress import Progress

                bar = Progress(console=console(stderr=True), transient=True, redirect_stdout=False)
                bar.add_task(label, total=1, completed=fraction)  # type: ignore[arg-type]
                bars.append(stack.enter_context(bar))

        yield report


@contextmanager
def long_job(label: str, arguments: Namespace, hidden: bool = False) -> Iterator[dict[str, Any]]:
    """Gives the keywords that most long calls take, with a progress bar among them."""
    with progress_bar(label, hidden) as progress:
        yield {"workers": arguments.workers, "progress": progress, "variant": arguments.variant}


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
