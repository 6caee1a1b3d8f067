"""Excel workbooks, through python-calamine and XlsxWriter."""

import datetime
import io
import math
import re
import tempfile
import traceback
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import IO, Any
from xml.etree import ElementTree

from fasteval._base.errors import quote
from fasteval._base.imports import require
from fasteval._base.messages import bad_file
from fasteval._io.tables.columns import ResultColumn, as_list, cells_of
from fasteval._io.tables.rows import (
    MOST_CELLS,
    TITLE_LINES,
    CountKnown,
    FileRows,
    cell_kind,
    cell_text,
    header_rank,
    inferred_schema,
    valid_text,
)

# Excel's own limits.
_MOST_ROWS = 1 << 20
_MOST_COLUMNS = 1 << 14
_LONGEST_TEXT = 32_767
_MOST_DIGITS = 15

_MOST_UNPACKED = 1 << 30  # bytes; a sheet is held in memory
_TIME_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}
_FAILED_CELL = re.compile(rb"""t=["']e["']|<(?:\w+:)?f[ >/]""")


@contextmanager
def _reading() -> Iterator[None]:
    damage = zipfile.BadZipFile, zlib.error, EOFError, KeyError, ElementTree.ParseError
    try:
        yield
    except (require("python_calamine", "excel").CalamineError, *damage) as error:
        raise bad_file(f"this is not a whole .xlsx workbook, or it is locked ({error})") from None


class ExcelReader:
    unit = "row"

    def __init__(self, path: str, count_known: CountKnown, sheet: str | None) -> None:
        calamine = require("python_calamine", "excel")
        with Path(path).open("rb") as file, _reading(), zipfile.ZipFile(file) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
                raise bad_file("the workbook is over the limit of 1 GB unpacked; save it as CSV")
            file.seek(0)
            book = calamine.CalamineWorkbook.from_filelike(file)
            self._sheet = _choose_sheet(book, count_known, sheet)
            self._hidden = _failed_cells(archive, self._sheet.name)
        _, self._header_row = _find_header(self._sheet, count_known)
        self._repeat_merged_cells()
        self.names = list(map(cell_text, next(islice(self._rows(), self._header_row, None))))

    def _repeat_merged_cells(self) -> None:
        """A cell that spans several rows is stored only in the first."""
        areas = self._sheet.merged_cell_ranges or ()
        spans = [
            (top, bottom, left)
            for (top, left), (bottom, _) in areas
            if self._header_row < top < bottom
        ]
        rows = list(self._rows()) if spans else []
        for top, bottom, left in spans:
            if top < len(rows) and 0 <= (column := left - self._sheet.start[1]) < len(rows[top]):
                for below in range(top + 1, min(bottom + 1, len(rows))):
                    self._hidden.setdefault(below + 1, []).append((left, rows[top][column]))

    def _rows(self) -> Iterator[list[Any]]:
        first_column = self._sheet.start[1]
        for number, cells in enumerate(self._sheet.iter_rows(), start=1):
            for column, text in self._hidden.get(number, ()):
                if 0 <= column - first_column < len(cells):
                    cells[column - first_column] = text
            yield list(map(_from_cell, cells))

    def arrow_schema(self) -> Any:
        kinds: list[set[str]] = [set() for _ in self.names]
        for batch in self:
            for found, column in zip(kinds, batch.columns, strict=True):
                found.update(map(cell_kind, column))
        return inferred_schema(dict(zip(self.names, kinds, strict=True)))

    def __iter__(self) -> Iterator[FileRows]:
        below_header = islice(enumerate(self._rows(), start=1), self._header_row + 1, None)
        filled = ((at, row) for at, row in below_header if any(cell_text(c).strip() for c in row))
        while part := list(islice(filled, MOST_CELLS // len(self.names))):
            numbers, rows = zip(*part, strict=True)
            columns = list(map(list, zip(*rows, strict=True)))
            yield FileRows(columns, numbers, numbers[-1] / (self._sheet.end[0] + 1), {})


def _from_cell(cell: Any) -> Any:
    """Whole numbers become Decimals: they are written without a point, and pass for no card."""
    if type(cell) in (int, float) and cell % 1 == 0 and abs(cell) < 2**53:
        return Decimal(int(cell))
    return None if cell == "" else cell


def _find_header(sheet: Any, count_known: CountKnown) -> tuple[tuple[int, ...], int]:
    rows = (list(map(cell_text, row)) for row in islice(sheet.iter_rows(), TITLE_LINES))
    ranked = ((header_rank(row, at, count_known), at) for at, row in enumerate(rows) if any(row))
    return max(ranked, default=((0,), 0))


def _choose_sheet(book: Any, count_known: CountKnown, wanted: str | None) -> Any:
    names = ", ".join(map(quote, book.sheet_names))
    if wanted is not None and wanted not in book.sheet_names:
        raise bad_file(f"there is no sheet {quote(wanted)}; the sheets are {names}")
    chosen = book.sheet_names if wanted is None else [wanted]
    sheets = (book.get_sheet_by_name(name, load_merged_cells=True) for name in chosen)
    if not (filled := [sheet for sheet in sheets if sheet.start is not None]):
        raise bad_file("the workbook is empty" if wanted is None else "the sheet is empty")
    with_hands = [sheet for sheet in filled if _find_header(sheet, count_known)[0][0]]
    if len(with_hands) > 1:
        raise bad_file(f"several sheets could be the table; choose among {names} with --sheet")
    return (with_hands or filled)[0]


def _failed_cells(archive: zipfile.ZipFile, sheet: str) -> dict[int, list[tuple[int, str]]]:
    """By row number, the column and text of each error, such as #N/A, or formula with no result.

    Calamine gives these as empty cells, which would pass for no cards.
    """
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    entry = next(entry for entry in book.iterfind(".//{*}sheet") if entry.get("name") == sheet)
    key = next(value for name, value in entry.items() if name.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {link.get("Id"): link.get("Target", "") for link in links}[key]
    part = target[1:] if target.startswith("/") else f"xl/{target}"

    found: dict[int, list[tuple[int, str]]] = {}
    if not _FAILED_CELL.search(archive.read(part)):
        return found
    for _, row in ElementTree.iterparse(archive.open(part)):
        if not row.tag.endswith("}row"):
            continue
        for cell in row:
            value, formula = cell.findtext("{*}v"), cell.findtext("{*}f")
            has_no_result = formula is not None and not value and cell.get("t") != "str"
            if cell.get("t") == "e" or has_no_result:
                number, column = _place_of(cell.attrib["r"])
                found.setdefault(number, []).append((column, value or f"={formula}"))
        row.clear()
    return found


def _place_of(reference: str) -> tuple[int, int]:
    """The row from 1, and the column from 0, of a cell like B7."""
    letters, column = reference.rstrip("0123456789"), 0
    for letter in letters:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(reference[len(letters) :]), column - 1


class ExcelWriter:
    """Text is written as text, whatever it looks like."""

    def __init__(self, file: IO[bytes], names: list[str]) -> None:
        self._library = require("xlsxwriter", "excel")
        if len(names) > _MOST_COLUMNS:
            raise bad_file(f"a sheet holds {_MOST_COLUMNS:,} columns, not {len(names):,}")
        self._scratch = tempfile.TemporaryDirectory()
        options = {"constant_memory": True, "tmpdir": self._scratch.name, "use_zip64": True}
        # XlsxWriter abandons a zip that it cannot finish, which then writes as it is collected.
        self._file, self._packed = file, io.BytesIO()
        self._book = self._library.Workbook(self._packed, options)
        self._sheet, self._row = self._book.add_worksheet(), 0
        self._formats = {
            kind: self._book.add_format({"num_format": text})
            for kind, text in _TIME_FORMATS.items()
        }
        self._write_row(names)

    def write(self, batch: FileRows, added: list[ResultColumn]) -> None:
        if self._row + len(batch.numbers) > _MOST_ROWS:
            raise bad_file(f"a sheet holds {_MOST_ROWS:,} rows; write CSV or Parquet instead")
        for cells in zip(*map(as_list, batch.columns), *map(cells_of, added), strict=True):
            self._write_row(cells)

    def close(self) -> None:
        with self._scratch:
            try:
                self._book.close()
            except self._library.exceptions.FileCreateError as error:
                traceback.clear_frames(error.args[0].__traceback__)  # which hold that zip
                raise error.args[0] from None
        self._file.write(self._packed.getbuffer())

    def _write_row(self, cells: Any) -> None:
        for column, cell in enumerate(cells):
            if isinstance(cell, bool):
                self._sheet.write_boolean(self._row, column, cell)
            elif _fits_a_number(cell):
                self._sheet.write_number(self._row, column, float(cell))
            elif _fits_a_time(cell):
                self._sheet.write_datetime(self._row, column, cell, self._formats[type(cell)])
            elif cell == cell and (text := valid_text(cell)):
                if len(text) > _LONGEST_TEXT:
                    raise bad_file(f"{quote(text)} is over a cell's {_LONGEST_TEXT:,} characters")
                self._sheet.write_string(self._row, column, text)
        self._row += 1


def _fits_a_number(cell: Any) -> bool:
    """A long id would lose its last digits."""
    if isinstance(cell, int | Decimal):
        return Decimal(f"{float(Decimal(cell)):.{_MOST_DIGITS}g}") == cell
    return isinstance(cell, float) and math.isfinite(cell)


def _fits_a_time(cell: Any) -> bool:
    """Excel has no time zones, and its calendar is wrong until March 1900."""
    is_plain = getattr(cell, "tzinfo", None) is None and getattr(cell, "year", 1901) > 1900
    return type(cell) in _TIME_FORMATS and is_plain
