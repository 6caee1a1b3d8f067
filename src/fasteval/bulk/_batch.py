"""What the readers and writers of files have in common."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from fasteval._json import json_text
from fasteval.bulk._chunk import Column
from fasteval.bulk._jobs import Added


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


def cell_text(cell: Any) -> str:
    """A cell of any type, for a format that has only text."""
    if isinstance(cell, list | tuple | dict | bool):
        return json_text(cell)
    return "" if cell is None else str(cell)


def texts_of(added: Added) -> list[str | None]:
    texts: list[str | None] = np.where(added.missing, np.array(None), added.values).tolist()
    return texts
