"""Cuts CSV into records. The `csv` module does the reading, and no line is ever changed."""

import csv
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from fasteval._base.messages import bad_file

MISQUOTED = "a quote is misplaced or never closed"


class CsvRecord(NamedTuple):
    cells: list[str]
    lines: int
    is_misquoted: bool


class CsvBlock(NamedTuple):
    rows: list[Sequence[str]]
    numbers: Sequence[int]  # of the lines on which they start
    misquoted: set[int]  # some of those numbers
    unended: int  # the number of a last line that has no line end, or 0


def read_record(lines: Iterator[str], delimiter: str) -> CsvRecord:
    """Raises csv.Error where a quote runs over a line's end and is not closed as it should be."""
    taken: list[str] = []

    def take() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    try:
        cells = next(csv.reader(take(), delimiter=delimiter, strict=True))
    except csv.Error:
        if len(taken) > 1:
            raise
        taken[0] = taken[0].rstrip("\r\n")
    else:
        # People type a space before a quote, which `csv` takes as text unless it is told.
        has_padding = any(cell[:1] == " " and cell.lstrip(" ")[:1] == '"' for cell in cells)
        if not (has_padding and _quotes_pair_up(taken, delimiter)):
            return CsvRecord(cells, len(taken), is_misquoted=False)
    cells = next(csv.reader(taken, delimiter=delimiter, skipinitialspace=True))
    return CsvRecord(cells, len(taken), is_misquoted=not _quotes_pair_up(taken, delimiter))


def read_blocks(blocks: Iterator[list[str]], delimiter: str, number: int) -> Iterator[CsvBlock]:
    """The records of each block of lines, counting lines from `number`."""
    for block in blocks:
        numbers: Sequence[int] = range(number, number + len(block))
        misquoted = set()
        if (rows := _one_to_a_line(block, delimiter)) is None:
            rows, numbers, read = [], [], 0
            lines = _going_on(block, blocks)
            while read < len(block):
                try:
                    record = read_record(lines, delimiter)
                except csv.Error:
                    raise bad_file(f"line {number + read}: {MISQUOTED}") from None
                rows.append(record.cells)
                numbers.append(number + read)
                if record.is_misquoted:
                    misquoted.add(number + read)
                read += record.lines
        number += len(block)
        yield CsvBlock(rows, numbers, misquoted, 0 if block[-1][-1] in "\r\n" else number - 1)


def _going_on(block: list[str], blocks: Iterator[list[str]]) -> Iterator[str]:
    """The block's lines. It grows by the next block if a record runs over its end."""
    yield from block
    for more in blocks:
        block += more
        yield from more


def _one_to_a_line(block: list[str], delimiter: str) -> list[Sequence[str]] | None:
    """The quick way, for a block whose quotes are all in order and hold no line break."""
    text = "".join(chain("\n", block))
    if (
        '"' in text
        and any(f"{start} " in text for start in (delimiter, "\n", "\r"))
        and ' "' in text
    ):
        return None
    try:
        reader = csv.reader(block, delimiter=delimiter, strict=True)
        # The garbage collector soon stops visiting tuples of text, but never lists.
        rows: list[Sequence[str]] = list(map(tuple, reader))
    except csv.Error:
        return None
    return rows if len(rows) == len(block) else None


def _quotes_pair_up(lines: list[str], delimiter: str) -> bool:
    """Whether nothing but spaces stands outside a cell's quotes."""
    try:
        next(
            csv.reader((line.replace(" ", "") for line in lines), delimiter=delimiter, strict=True)
        )
    except csv.Error:
        return False
    return True
