"""What the readers and writers of files have in common."""

import json
from collections.abc import Iterator, Sequence
from decimal import Decimal
from io import StringIO
from typing import Any, NamedTuple, Protocol

import numpy as np

from fasteval._errors import InputError
from fasteval._files import TextFile
from fasteval.bulk._chunk import Column
from fasteval.bulk._jobs import Added

LONGEST_LINE = 1_000_000  # bytes


class Batch(NamedTuple):
    """Some rows of a file."""

    columns: list[Column]
    numbers: Sequence[int]  # each row's line, or its row in a file without lines
    fraction_read: float
    faults: dict[int, str]
    objects: list[str] | None = None  # each row as it stood in JSON Lines


class Reader(Protocol):
    names: list[str]
    unit: str  # what Batch.numbers counts
    decimal_mark: str

    def arrow_schema(self) -> Any: ...
    def __iter__(self) -> Iterator[Batch]: ...


class Writer(Protocol):
    def write(self, batch: Batch, added: list[Added]) -> None: ...
    def close(self) -> None: ...


def blocks_of_lines(file: TextFile) -> Iterator[list[str]]:
    """A file's lines with their ends, a block at a time."""
    unfinished, count = "", 0
    for block in file:
        lines = StringIO(unfinished + block, newline="").readlines()
        # Blocks are shorter than the limit, so only a line begun earlier can pass it.
        if lines and len(lines[0].rstrip("\r\n").encode()) > LONGEST_LINE:
            raise InputError(f"line {count + 1} is over the limit of 1 MB")
        unfinished = lines.pop() if lines and not lines[-1].endswith("\n") else ""
        count += len(lines)
        if lines:
            yield lines
    if unfinished:
        yield [unfinished]


def number_texts(added: Added, missing: str) -> list[str]:
    """Results repeat a lot and floats are slow to print, so each value is printed once."""
    values = added.values
    if added.kind.places:
        texts = np.array([f"{value:f}" for value in values], object)
    else:
        distinct, which = np.unique(values, return_inverse=True)
        texts = np.array(list(map(repr, distinct.tolist())), object)[which]
    texts[added.missing] = missing
    listed: list[str] = texts.tolist()
    return listed


def json_text(value: Any) -> str:
    """Like json.dumps, but Decimals stay exact and NaN is null."""
    if isinstance(value, Decimal | float):
        return str(value) if Decimal(value).is_finite() else "null"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(json_text, value))}]"
    if isinstance(value, dict):
        pairs = (f"{json_text(str(key))}: {json_text(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    return json.dumps(value, ensure_ascii=False, default=str)


def cell_text(cell: Any) -> str:
    """A cell of any type, for a format that has only text."""
    if isinstance(cell, list | tuple | dict | bool):
        return json_text(cell)
    return "" if cell is None else str(cell)


def texts_of(added: Added) -> list[str | None]:
    texts: list[str | None] = np.where(added.missing, np.array(None), added.values).tolist()
    return texts
