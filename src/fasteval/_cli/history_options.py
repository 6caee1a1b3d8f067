"""What the commands that read hand histories share."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

from fasteval._cli.arguments import Parser
from fasteval._cli.output import complain

_LOG = logging.getLogger("fasteval.histories")


def add_history_options(parser: Parser, whose: str, rows: str) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a file, a folder or a zip")
    parser.add_argument(
        "--player", action="append", metavar="NAME", help=f"{whose}; repeat it to join your names"
    )
    parser.add_argument(
        "-o", "--output", help=f"write {rows}: .csv, .tsv, .jsonl, .parquet or .xlsx"
    )
    parser.add_encoding()
    parser.add_workers("processes")
    parser.add_json()


@contextmanager
def reading_histories() -> Iterator[None]:
    """The library's warnings are printed as the program's own."""
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # its own holds 20 MB more
    _LOG.addFilter(_complain_instead)
    try:
        yield
    finally:
        _LOG.removeFilter(_complain_instead)


def _complain_instead(warning: logging.LogRecord) -> bool:
    """A filter for a log, which lets nothing through."""
    complain(warning.getMessage())
    return False
