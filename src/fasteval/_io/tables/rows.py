"""What the readers and writers of files have in common."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple, Protocol, TypeAlias

from fasteval._base.imports import require
from fasteval._io.json import json_text
from fasteval._io.tables.columns import Column, ResultColumn

MOST_CELLS = 1 << 19  # in one batch
TITLE_LINES = 50  # that people may put above a header

CountKnown: TypeAlias = Callable[[Sequence[str]], int]  # how many of some names the caller reads


class FileRows(NamedTuple):
    """Some rows of a file."""

    columns: list[Column]
    numbers: Sequence[int]  # each row's line, or its row in a file without lines
    fraction_read: float
    faults: dict[int, str]
    objects: list[str] | None = None  # each row as it stood in JSON Lines


class Reader(Protocol):
    names: list[str]
    unit: str  # what FileRows.numbers counts

    def arrow_schema(self) -> Any: ...
    def __iter__(self) -> Iterator[FileRows]: ...


class Writer(Protocol):
    def write(self, batch: FileRows, added: list[ResultColumn]) -> None: ...


def header_rank(names: Sequence[str], line: int, count_known: CountKnown) -> tuple[int, ...]:
    """The header has the most known names, and then the most cells.

    With no known name anywhere, the first line is the one to show in a message.
    """
    known = count_known(names)
    return known, len(names) if known else 0, -line, len(names)


def cell_text(cell: Any) -> str:
    """A cell of any type, for a format that has only text."""
    if isinstance(cell, list | tuple | dict | bool):
        return json_text(cell)
    return "" if cell is None else str(cell)


def valid_text(cell: Any) -> str:
    """The same, with half a surrogate pair spelled out."""
    return cell_text(cell).encode(errors="backslashreplace").decode()


def cell_kind(cell: Any) -> str:
    """The narrowest kind of column that holds the cell unchanged."""
    if cell is None or isinstance(cell, bool):
        return "null" if cell is None else "bool"
    if isinstance(cell, int):
        return "small int" if abs(cell) <= 2**53 else "int" if abs(cell) < 2**63 else "text"
    is_double = isinstance(cell, Decimal) and Decimal(repr(float(cell))) == cell
    return "double" if is_double or isinstance(cell, float) else "text"


def inferred_schema(kinds: dict[str, set[str]]) -> Any:
    """Arrow types for columns whose cells are of these kinds."""
    arrow = require("pyarrow", "arrow")
    choices = (
        ({"bool"}, "bool"),
        ({"small int", "int"}, "int64"),
        ({"small int", "double"}, "double"),
    )

    def arrow_type(found: set[str]) -> str:
        found = found - {"null"}
        return next((name for fits, name in choices if found and found <= fits), "string")

    return arrow.schema([(name, arrow_type(found)) for name, found in kinds.items()])
