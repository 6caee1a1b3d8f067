"""Tables, JSON, progress and errors. Rich is imported only when something is drawn."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from fasteval._base.tables import Table, printable
from fasteval._io.json import json_for_terminal

if TYPE_CHECKING:
    from rich.console import Console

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
    by_seat = {_BY_SEAT.sub(_from_one, name): cells for name, cells in table.columns.items()}
    print(table._replace(columns=by_seat).as_text(whole=True))


def _from_one(seat: re.Match[str]) -> str:
    return str(int(seat[0]) + 1)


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


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
