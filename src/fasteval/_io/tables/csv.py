"""CSV and TSV: read as people save them, written one way."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import IO, Any

from fasteval._base.errors import quote
from fasteval._base.messages import bad_file
from fasteval._io.tables.columns import TEXT, ResultColumn, as_list, cells_of, number_texts
from fasteval._io.tables.csv_records import MISQUOTED, CsvBlock, read_blocks, read_record
from fasteval._io.tables.rows import (
    MOST_CELLS,
    TITLE_LINES,
    CountKnown,
    FileRows,
    cell_text,
    header_rank,
    inferred_schema,
)
from fasteval._io.text import LONGEST_LINE, TextFile

_DELIMITERS = ",;\t|"

_FORMULA = re.compile(r"\s*[=@]|\s*[-+]\s*\S|[\t\r]")
_NUMBER = re.compile(r"\s*[-+][$€£¥]?(?:[0-9]|[.,][0-9])[0-9.,]*(?:[eE][-+]?[0-9]+)?\s?[%$€£]?\s*")


class CsvReader:
    unit = "line"

    def __init__(self, file: TextFile, count_known: CountKnown, usual_delimiter: str) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
        self._file, self._usual_width = file, 0
        blocks = file.blocks_of_lines()
        head = [line for block in islice(blocks, 2) for line in block]
        self.names, self._delimiter, lines = _find_header(head, count_known, usual_delimiter)
        below_header = filter(None, chain([head[lines:]], blocks))
        self._blocks = read_blocks(below_header, self._delimiter, lines + 1)

    def arrow_schema(self) -> Any:
        return inferred_schema({name: {"text"} for name in self.names})

    def __iter__(self) -> Iterator[FileRows]:
        most = max(1, MOST_CELLS // len(self.names))
        for block in self._blocks:
            for start in range(0, len(block.rows), most):
                part = slice(start, start + most)
                batch = self._batch(
                    block._replace(rows=block.rows[part], numbers=block.numbers[part])
                )
                if batch.numbers:
                    yield batch

    def _batch(self, records: CsvBlock) -> FileRows:
        rows, numbers, misquoted, unended = records
        width, faults = len(self.names), dict[int, str]()
        columns = _by_column(rows, width) if set(map(len, rows)) == {width} else None
        if columns is None or not all(map(str.strip, columns[0])):
            kept = [at for at, row in enumerate(rows) if "".join(row).strip()]
            rows, numbers = [rows[at] for at in kept], [numbers[at] for at in kept]
            faults = self._fit(rows, numbers, unended)
            columns = _by_column(rows, width)
        for at, number in enumerate(numbers if misquoted else ()):
            if number in misquoted:
                faults[at] = MISQUOTED
        return FileRows(columns, numbers, self._file.fraction_read, faults)

    def _fit(
        self, rows: list[Sequence[str]], numbers: Sequence[int], unended: int
    ) -> dict[int, str]:
        """Give every row the header's width. Empty cells at a row's end are often left out."""
        faults, width = {}, len(self.names)
        if rows and not self._usual_width:
            self._usual_width = Counter(map(len, rows)).most_common(1)[0][0]
        for at, row in enumerate(rows):
            counts = f"it has {len(row)} cells, but the header has {width}"
            # A comma too many at the end of one row may be a comma too many in its middle.
            if "".join(row[width:]).strip() or width < len(row) != self._usual_width:
                surplus = quote(self._delimiter.join(row[width:]), 200)
                faults[at] = f"{counts}; {surplus} is left over. Does a cell lack its quotes?"
            elif len(row) < width and numbers[at] == unended:
                faults[at] = f"{counts}, and the file ends there. Is it cut short?"
            rows[at] = [*row[:width], *[""] * (width - len(row))]
        return faults


def _by_column(rows: list[Sequence[str]], width: int) -> list[list[str]]:
    cells = list(chain.from_iterable(rows))
    return [cells[at::width] for at in range(width)]


def _find_header(
    lines: list[str], count_known: CountKnown, usual: str
) -> tuple[list[str], str, int]:
    """Its names and delimiter, and the number of lines down to its end."""
    candidates = []
    for delimiter in _DELIMITERS:
        end = 0
        while (start := end) < min(len(lines), TITLE_LINES):
            try:
                record = read_record(islice(lines, start, None), delimiter)
            except csv.Error:  # a title may have a stray quote
                record = read_record(iter([lines[start]]), delimiter)
            end += record.lines
            if lines[start].strip():
                rank = header_rank(record.cells, start, count_known), delimiter == usual
                candidates.append((rank, start, record, delimiter))
    if not candidates:
        raise bad_file("the file is empty")
    _, start, record, delimiter = max(candidates)
    # A header that closes a quote from the line above has lost its first columns.
    quotes = ("".join(part).count('"') for part in (lines[:start], lines[start:][: record.lines]))
    if all(count % 2 for count in quotes):
        raise bad_file(f"line {start + 1}: a quote in the header is misplaced")
    return record.cells, delimiter, start + record.lines


class CsvWriter:
    """UTF-8, with formulas defused."""

    def __init__(self, file: IO[bytes], names: list[str], delimiter: str) -> None:
        self._file, self._delimiter = file, delimiter
        self._write_columns([[name] for name in self._texts(names)])

    def write(self, batch: FileRows, added: list[ResultColumn]) -> None:
        columns = [self._texts(as_list(column)) for column in batch.columns]
        for column in added:
            if column.kind == TEXT:
                columns.append(self._texts(cells_of(column, "")))
            else:
                columns.append(number_texts(column, ""))
        self._write_columns(columns)

    def _texts(self, cells: list[Any]) -> list[str]:
        """Quoted by column, as `csv.writer` spends longer on results' digits than their making."""
        texts, signs = _defused(cells), f'"\r\n{self._delimiter}'
        together = "".join(texts)
        if not any(sign in together for sign in signs):
            return texts
        has_sign = re.compile(f"[{signs}]").search
        return ['"' + text.replace('"', '""') + '"' if has_sign(text) else text for text in texts]

    def _write_columns(self, columns: list[list[str]]) -> None:
        lines = map(self._delimiter.join, zip(*columns, strict=True))
        self._file.write("\n".join([*lines, ""]).encode(errors="backslashreplace"))


def _defused(cells: list[Any]) -> list[str]:
    """As text that no spreadsheet would run."""
    try:
        together = "".join(cells)
    except TypeError:
        cells = list(map(cell_text, cells))
        together = "".join(cells)
    if not any(sign in together for sign in "=@+-\t\r"):
        return cells
    return ["'" + c if _FORMULA.match(c) and not _NUMBER.fullmatch(c) else c for c in cells]
