"""Which format a file of rows has, and how one is opened for reading or writing."""

import gzip
import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from fasteval._base.errors import quote
from fasteval._base.imports import require
from fasteval._base.messages import bad_file
from fasteval._base.types import FilePath
from fasteval._io.tables.columns import ColumnType
from fasteval._io.tables.csv import CsvReader, CsvWriter
from fasteval._io.tables.excel import ExcelReader, ExcelWriter
from fasteval._io.tables.jsonl import JsonLinesReader, JsonLinesWriter
from fasteval._io.tables.parquet import ParquetReader, ParquetWriter
from fasteval._io.tables.rows import CountKnown, FileRows, Reader, Writer
from fasteval._io.text import TextFile, replacing

FORMATS = ("csv", "tsv", "jsonl", "parquet", "xlsx")
_ENDINGS = {"txt": "csv", "tab": "tsv", "ndjson": "jsonl", "json": "jsonl", "pq": "parquet"}


class TableFile(NamedTuple):
    """A path, or "-", and its format if the caller knows better than its ending."""

    path: str
    format: str | None
    sheet: str | None = None
    encoding: str | None = None

    @property
    def is_gzipped(self) -> bool:
        return self.path.lower().endswith(".gz")

    def named_format(self) -> str | None:
        ending = Path(self.path.lower().removesuffix(".gz")).suffix[1:]
        return self.format or (ending if ending in FORMATS else _ENDINGS.get(ending))

    def format_to_write(self) -> str | None:
        """None for a stream whose name says nothing."""
        kind = self.named_format()
        if kind is None and self.path != "-" and not Path(self.path).is_char_device():
            raise bad_file(f"{quote(self.path)} must end in .csv, .tsv, .jsonl, .parquet or .xlsx")
        if kind in ("parquet", "xlsx") and self.is_gzipped:
            raise bad_file(f"a .{kind} file compresses itself: leave out the .gz")
        return kind


def open_reader(source: TableFile, count_known: CountKnown, stack: ExitStack) -> Reader:
    """A pipe may be copied to a file, which lasts as long as `stack`."""
    kind, path = source.named_format(), source.path
    file = TextFile(path, source.encoding)
    if kind is None:
        kind = "jsonl" if file.peek().lstrip().startswith("{") else "csv"
    if kind in ("csv", "tsv"):
        return CsvReader(file, count_known, "\t" if kind == "tsv" else ",")
    if path == "-" or Path(path).is_fifo():  # these formats are not read in one pass
        path = str(Path(stack.enter_context(tempfile.TemporaryDirectory()), "input"))
        with Path(path).open("wb") as copy:
            if kind == "jsonl":
                copy.writelines(block.encode() for block in file)
                file = TextFile(path, "utf-8")
            else:
                pipe = sys.stdin.buffer if source.path == "-" else Path(source.path).open("rb")  # noqa: SIM115
                shutil.copyfileobj(stack.enter_context(pipe), copy)
    if kind == "xlsx":
        return ExcelReader(path, count_known, source.sheet)
    return JsonLinesReader(file) if kind == "jsonl" else ParquetReader(path)


class Layout(NamedTuple):
    """The columns to write: first those of each batch, and then the added ones."""

    names: list[str]
    arrow_schema: Callable[[], Any]
    added: dict[str, ColumnType]


@contextmanager
def writing(target: TableFile, kind: str, layout: Layout) -> Iterator[Writer]:
    """The target is replaced only once it is complete."""
    with ExitStack() as stack:
        file: Any = stack.enter_context(replacing(target.path))
        if target.is_gzipped:
            packed = gzip.GzipFile("", "wb", compresslevel=4, fileobj=file, mtime=0)
            file = stack.enter_context(packed)
        yield stack.enter_context(closing(_open_writer(file, kind, layout)))


@contextmanager
def writing_columns(
    path: FilePath, arrow_types: Mapping[str, str]
) -> Iterator[Callable[[list[list[Any]]], None]]:
    """For a table that fasteval made itself. Gives a function that takes a batch of columns."""
    target = TableFile(os.fspath(path), None)
    layout = Layout(list(arrow_types), lambda: require("pyarrow", "arrow").schema(arrow_types), {})
    with writing(target, target.format_to_write() or "csv", layout) as writer:
        yield lambda columns: writer.write(FileRows(columns, range(len(columns[0])), 0, {}), [])


def _open_writer(file: IO[bytes], kind: str, layout: Layout) -> Writer:
    if kind in ("jsonl", "parquet"):
        for name, count in Counter(layout.names).items():
            if count > 1:
                raise bad_file(f"{kind} cannot hold {count} columns called {quote(name)}")
    if kind == "parquet":
        return ParquetWriter(file, layout.arrow_schema(), layout.added)
    names = [*layout.names, *layout.added]
    if kind == "jsonl":
        return JsonLinesWriter(file, names)
    if kind == "xlsx":
        return ExcelWriter(file, names)
    return CsvWriter(file, names, "\t" if kind == "tsv" else ",")
