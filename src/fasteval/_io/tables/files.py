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
from typing import Any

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
from fasteval._io.text import TextFile, check_target, replacing

FORMATS = ("csv", "tsv", "jsonl", "parquet", "xlsx")
_ENDINGS = {"txt": "csv", "tab": "tsv", "ndjson": "jsonl", "json": "jsonl", "pq": "parquet"}


def format_of(path: str) -> str | None:
    """The one that its ending names."""
    ending = Path(path.lower().removesuffix(".gz")).suffix[1:]
    return ending if ending in FORMATS else _ENDINGS.get(ending)


def format_to_write(path: str, stated: str | None = None) -> str | None:
    """None for a stream whose name says nothing."""
    kind = stated or format_of(path)
    if kind is None and path != "-" and not Path(path).is_char_device():
        raise bad_file(f"{quote(path)} must end in .csv, .tsv, .jsonl, .parquet or .xlsx")
    if kind in ("parquet", "xlsx") and path.lower().endswith(".gz"):
        raise bad_file(f"a .{kind} file compresses itself: leave out the .gz")
    return kind


def check_table_target(path: str) -> None:
    """Fail now where `writing_columns` would fail after long work."""
    check_target(path)
    if (kind := format_to_write(path)) in ("parquet", "xlsx"):  # which need an extra
        with writing(os.devnull, kind, [], lambda: require("pyarrow", "arrow").schema([]), {}):
            pass


def open_reader(
    file: TextFile, kind: str | None, sheet: str | None, count_known: CountKnown, stack: ExitStack
) -> Reader:
    """A pipe may be copied to a file, which lasts as long as `stack`."""
    path = file.path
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
                pipe = sys.stdin.buffer if file.path == "-" else Path(file.path).open("rb")  # noqa: SIM115
                shutil.copyfileobj(stack.enter_context(pipe), copy)
    if kind == "xlsx":
        return ExcelReader(path, count_known, sheet)
    return JsonLinesReader(file) if kind == "jsonl" else ParquetReader(path)


@contextmanager
def writing(
    path: str, kind: str, names: list[str], schema: Callable[[], Any], added: dict[str, ColumnType]
) -> Iterator[Writer]:
    """The target is replaced only once it is complete.

    First come the columns of each batch, with these `names` and Arrow `schema`, and then `added`.
    """
    with ExitStack() as stack:
        file: Any = stack.enter_context(replacing(path))
        if path.lower().endswith(".gz"):
            packed = gzip.GzipFile("", "wb", compresslevel=4, fileobj=file, mtime=0)
            file = stack.enter_context(packed)
        for name, count in Counter(names).items():
            if count > 1 and kind in ("jsonl", "parquet"):
                raise bad_file(f"{kind} cannot hold {count} columns called {quote(name)}")
        if kind == "parquet":
            yield stack.enter_context(closing(ParquetWriter(file, schema(), added)))
        elif kind == "xlsx":
            yield stack.enter_context(closing(ExcelWriter(file, [*names, *added])))
        elif kind == "jsonl":
            yield JsonLinesWriter(file, [*names, *added])
        else:
            yield CsvWriter(file, [*names, *added], "\t" if kind == "tsv" else ",")


@contextmanager
def writing_columns(
    target: FilePath, arrow_types: Mapping[str, str]
) -> Iterator[Callable[[list[list[Any]]], None]]:
    """For a table that fasteval made itself. Gives a function that takes a batch of columns."""

    def schema() -> Any:
        return require("pyarrow", "arrow").schema(arrow_types)

    path = os.fspath(target)
    with writing(path, format_to_write(path) or "csv", list(arrow_types), schema, {}) as writer:
        yield lambda columns: writer.write(FileRows(columns, range(len(columns[0])), 0, {}), [])
