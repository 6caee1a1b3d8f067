"""CSV and TSV: read as people save them, written one way."""

import csv
import re
from collections.abc import Iterator
from itertools import accumulate, chain, islice
from statistics import mode
from typing import IO, Any

from fasteval._errors import InputError, quote
from fasteval._extras import require
from fasteval._files import LONGEST_LINE, TextFile
from fasteval.bulk._batch import (
    Batch,
    cell_text,
    number_texts,
    texts_of,
)
from fasteval.bulk._chunk import as_list
from fasteval.bulk._jobs import TEXT, Added
from fasteval.bulk._plan import recognised

_DELIMITERS = ",;\t|"
_TITLE_LINES = 50
_MOST_CELLS = 1 << 19  # in one batch
_LINE_END = re.compile("\r\n?|\n")

_FORMULA = re.compile(r"\s*[=@]|\s*[-+]\s*\S|[\t\r]")
_NUMBER = re.compile(r"\s*[-+][$€£¥]?(?:[0-9]|[.,][0-9])[0-9.,]*(?:[eE][-+]?[0-9]+)?\s?[%$€£]?\s*")


class CsvReader:
    unit = "line"

    def __init__(self, file: TextFile, columns: dict[str, str], usual_delimiter: str) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
        self._file, self._blocks = file, file.blocks_of_lines()
        self._blocks_read = self._unended_line = self._usual_width = 0
        head = [line for block in islice(self._blocks, 2) for line in block]
        self._skipped, self.delimiter = _find_header(head, columns, usual_delimiter)
        # Other delimiters are how spreadsheets save where the decimal mark may be a comma.
        self.decimal_mark = "." if self.delimiter == "," else ""
        gap = re.escape(self.delimiter)
        self._padded_quotes = re.compile(f'(?<![^{gap}]) *+("(?:[^"]|"")*+") *+(?![^{gap}\r\n])')
        lines = chain.from_iterable(self._lines(head[self._skipped :]))
        self._rows = csv.reader(lines, delimiter=self.delimiter, strict=True)
        self._misquoted_line = 0
        self.names = self._next_rows(most=1)[0][0]

    def _lines(self, head: list[str]) -> Iterator[list[str]]:
        self._last_line = self._skipped
        for block in chain([head], self._blocks):
            self._blocks_read, self._last_line = self._blocks_read + 1, self._last_line + len(block)
            self._unended_line = 0 if block[-1].endswith(("\n", "\r")) else self._last_line
            self._block = block
            yield list(map(self._unpadded, block)) if '"' in "".join(block) else block

    def _unpadded(self, line: str) -> str:
        """Without the stray spaces outside a cell's quotes, which `csv` would take as text."""
        is_suspect = (' "' in line or '" ' in line) and line.count('"') % 2 == 0
        return self._padded_quotes.sub(r"\1", line) if is_suspect else line

    def arrow_schema(self) -> Any:
        arrow = require("pyarrow", "arrow")
        return arrow.schema([(name, arrow.string()) for name in self.names])

    def _next_rows(self, most: int) -> tuple[list[list[str]], list[int] | range]:
        """About a block's worth of rows, and the lines on which they start."""
        first, block = self._skipped + self._rows.line_num + 1, self._blocks_read or 1
        rows = []
        try:
            for row in islice(self._rows, most):
                rows.append(row)
                if self._blocks_read > block:
                    break
        except csv.Error as error:
            line = _starts(rows, first)[-1]
            if line != self._skipped + self._rows.line_num or "expected after" not in str(error):
                raise InputError(f"line {line}: a quote is misplaced or never closed") from None
            # The damage ends with its line, so the rows after it can still be read.
            text = self._block[line - self._last_line - 1].rstrip("\r\n")
            rows.append(next(csv.reader([text], delimiter=self.delimiter)))
            self._misquoted_line = line
        spans_lines = first + len(rows) != self._skipped + self._rows.line_num + 1
        return rows, _starts(rows, first)[:-1] if spans_lines else range(first, first + len(rows))

    def __iter__(self) -> Iterator[Batch]:
        width = len(self.names)
        while True:
            rows, numbers = self._next_rows(most=max(1, _MOST_CELLS // width))
            if not rows:
                return
            faults: dict[int, str] = {}
            columns = _by_column(rows, width) if set(map(len, rows)) == {width} else None
            if columns is None or not all(map(str.strip, columns[0])):
                kept = [at for at, row in enumerate(rows) if "".join(row).strip()]
                rows, numbers = [rows[at] for at in kept], [numbers[at] for at in kept]
                faults = self._fit(rows, numbers)
                columns = _by_column(rows, width)
            if rows and numbers[-1] == self._misquoted_line:
                faults[len(rows) - 1] = "a quote is misplaced: text follows the closing one"
            if rows:
                yield Batch(columns, numbers, self._file.fraction_read, faults)

    def _fit(self, rows: list[list[str]], numbers: list[int] | range) -> dict[int, str]:
        """Give every row the header's width. Empty cells at a row's end are often left out."""
        faults, width = {}, len(self.names)
        self._usual_width = self._usual_width or mode(map(len, rows or [[]]))
        for at, row in enumerate(rows):
            counts = f"it has {len(row)} cells, but the header has {width}"
            # A comma too many at the end of one row may be a comma too many in its middle.
            if "".join(row[width:]).strip() or width < len(row) != self._usual_width:
                surplus = quote(self.delimiter.join(row[width:]), 200)
                faults[at] = f"{counts}; {surplus} is left over. Does a cell lack its quotes?"
            elif len(row) < width and numbers[at] == self._unended_line:
                faults[at] = f"{counts}, and the file ends there. Is it cut short?"
            row[:] = row[:width] + [""] * (width - len(row))
        return faults


def _by_column(rows: list[list[str]], width: int) -> list[list[str]]:
    cells = list(chain.from_iterable(rows))
    return [cells[at::width] for at in range(width)]


def _starts(rows: list[list[str]], first: int) -> list[int]:
    """The line of each row, and of the next."""
    lengths = (1 + len(_LINE_END.findall(",".join(row))) for row in rows)
    return list(accumulate(lengths, initial=first))


def _find_header(lines: list[str], columns: dict[str, str], usual: str) -> tuple[int, str]:
    """The line and the delimiter that give the most known names, and then the most cells."""
    candidates = []
    for at, line in enumerate(islice(lines, _TITLE_LINES)):
        for delimiter in _DELIMITERS if line.strip() else ():
            names = next(
                csv.reader([line.rstrip("\r\n")], delimiter=delimiter, skipinitialspace=True)
            )
            known = recognised(names, columns)
            # With no known name anywhere, the first line is the one to show in the message.
            rank = known, known and len(names), -at, len(names), delimiter == usual
            candidates.append((rank, at, delimiter))
    if not candidates:
        raise InputError("the file is empty")
    return max(candidates)[1:]


class CsvWriter:
    """UTF-8, with cells quoted where they must be and formulas defused."""

    def __init__(self, file: IO[bytes], names: list[str], delimiter: str) -> None:
        self._file, self._delimiter = file, delimiter
        self._special = re.compile(f'["{delimiter}\r\n]')
        self._write_lines([delimiter.join(self._safe(names))])

    def write(self, batch: Batch, added: list[Added]) -> None:
        columns = [self._safe(as_list(column)) for column in batch.columns]
        for column in added:
            is_text = column.kind == TEXT
            columns.append(self._safe(texts_of(column)) if is_text else number_texts(column, ""))
        self._write_lines(list(map(self._delimiter.join, zip(*columns, strict=True))))

    def close(self) -> None:
        pass

    def _write_lines(self, lines: list[str]) -> None:
        self._file.write("\n".join([*lines, ""]).encode(errors="backslashreplace"))

    def _safe(self, cells: list[Any]) -> list[str]:
        try:
            together = "".join(cells)
        except TypeError:
            cells = list(map(cell_text, cells))
            together = "".join(cells)
        if any(sign in together for sign in "=@+-\t\r"):
            cells = [
                "'" + c if _FORMULA.match(c) and not _NUMBER.fullmatch(c) else c for c in cells
            ]
        if any(sign in together for sign in f'"{self._delimiter}\r\n'):
            cells = [
                '"' + c.replace('"', '""') + '"' if self._special.search(c) else c for c in cells
            ]
        return cells
