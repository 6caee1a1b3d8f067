"""Tables, JSON, progress and errors. Rich is imported only when something is drawn."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from fasteval._base.tables import printable

if TYPE_CHECKING:
    from rich.console import Console

_PATIENCE = 0.3  # seconds before a progress bar appears


def complain(message: str) -> None:
    print(f"fasteval: {printable(message)}", file=sys.stderr)


def print_json(value: Any) -> None:
    from fasteval._base.json import json_for_terminal

    print(json_for_terminal(value))


def draw(renderable: Any) -> None:
    """Print through Rich, but write it ourselves so that a closed pipe reaches `main`."""
    console = _console()
    with console.capture() as capture:
        console.print(renderable, crop=False)
    sys.stdout.write(capture.get())


def has_few_colours() -> bool:
    return _console().color_system in ("standard", "windows")


def share_bar(share: float, width: int) -> str:
    """Anything above 0 shows."""
    block = "█" if sys.stdout.encoding.lower().startswith("utf") else "#"
    return block * max(round(share * width), share > 0)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A header that starts with ">" marks a column of numbers."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in headers:
        is_number = header.startswith(">")
        table.add_column(
            printable(header.removeprefix(">")),
            justify="right" if is_number else "left",
            overflow="fold",
            no_wrap=is_number,
        )
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    draw(table)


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

                bar = Progress(console=_console(stderr=True), transient=True, redirect_stdout=False)
                bar.add_task(label, total=1, completed=fraction)  # type: ignore[arg-type]
                bars.append(stack.enter_context(bar))

        yield report


def _console(stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
