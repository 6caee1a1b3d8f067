"""Runs a job from one file to another, a batch at a time."""

import gzip
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from fasteval._base.errors import InputError, prefixed, quote
from fasteval._base.files import TextFile, replacing
from fasteval._base.messages import bad_file
from fasteval._base.types import Progress
from fasteval.bulk._chunk import Chunk
from fasteval.bulk._csv import CsvReader, CsvWriter
from fasteval.bulk._excel import ExcelReader, ExcelWriter
from fasteval.bulk._file_rows import FileRows, Reader, Writer
from fasteval.bulk._jobs import Job, ResultColumn, within
from fasteval.bulk._jsonl import JsonLinesReader, JsonLinesWriter
from fasteval.bulk._parquet import ParquetReader, ParquetWriter
from fasteval.bulk._plan import Plan

FORMATS = ("csv", "tsv", "jsonl", "parquet", "xlsx")
_ENDINGS = {"txt": "csv", "tab": "tsv", "ndjson": "jsonl", "json": "jsonl", "pq": "parquet"}


class TableFile(NamedTuple):
    """A path, or "-", and its format if the caller knows better than its ending."""

    path: str
    format: str | None
    sheet: str | None = None

    @property
    def is_gzipped(self) -> bool:
        return self.path.lower().endswith(".gz")

    def named_format(self) -> str | None:
        ending = Path(self.path.lower().removesuffix(".gz")).suffix[1:]
        return self.format or (ending if ending in FORMATS else _ENDINGS.get(ending))


def stream(
    job: Job, source: TableFile, target: TableFile, decimal_mark: str | None, progress: Progress
) -> tuple[int, int]:
    """Returns the number of rows, and of those that were bad."""
    kind = target.named_format()
    if kind is None and target.path != "-" and not Path(target.path).is_char_device():
        raise bad_file(f"{quote(target.path)} must end in .csv, .tsv, .jsonl, .parquet or .xlsx")
    if kind in ("parquet", "xlsx") and target.is_gzipped:
        raise bad_file(f"a .{kind} file compresses itself: leave out the .gz")
    rows = bad = 0
    with ExitStack() as stack, _naming(source.path):
        reader = _open_reader(source, job, stack)
        job.settings = job.settings._replace(decimal_mark=decimal_mark or reader.decimal_mark)
        plan = job.prepare(reader.names)
        if kind is None and isinstance(reader, JsonLinesReader):
            kind = "jsonl"
        kind = kind or ("tsv" if source.named_format() == "tsv" else "csv")
        with _output(target) as file, closing(_open_writer(file, kind, reader, job)) as writer:
            reached = 0.0
            for batch in reader:
                report = within(progress, reached, batch.fraction_read - reached)
                added, faults = _run_batch(job, plan, batch, reader.unit, report)
                writer.write(batch, added)
                rows, bad, reached = rows + len(batch.numbers), bad + faults, batch.fraction_read
                progress(reached)
    return rows, bad


def _run_batch(
    job: Job, plan: Plan, batch: FileRows, unit: str, progress: Progress
) -> tuple[list[ResultColumn], int]:
    chunk = Chunk(plan, len(batch.numbers), batch.columns.__getitem__)
    for row, cause in batch.faults.items():
        chunk.refuse(row, bad_file(cause))
    added = job.run(chunk, progress)
    if chunk.faults and not job.settings.keep_going:
        row = min(chunk.faults)
        raise chunk.faults[row].placed(f"{unit} {batch.numbers[row]}")
    return added, len(chunk.faults)


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise prefixed(error, "standard input" if path == "-" else path, ": ") from None


def _open_reader(source: TableFile, job: Job, stack: ExitStack) -> Reader:
    kind, path = source.named_format(), source.path
    file = TextFile(path)
    if kind is None:
        kind = "jsonl" if file.peek().lstrip().startswith("{") else "csv"
    if kind in ("csv", "tsv"):
        return CsvReader(file, job.settings.columns, "\t" if kind == "tsv" else ",")
    if path == "-" or Path(path).is_fifo():  # these formats are not read in one pass
        path = str(Path(stack.enter_context(tempfile.TemporaryDirectory()), "input"))
        with Path(path).open("wb") as copy:
            if kind == "jsonl":
                copy.writelines(block.encode() for block in file)
            else:
                pipe = sys.stdin.buffer if source.path == "-" else Path(source.path).open("rb")  # noqa: SIM115
                shutil.copyfileobj(stack.enter_context(pipe), copy)
    if kind == "xlsx":
        return ExcelReader(path, job.settings.columns, source.sheet)
    return JsonLinesReader(TextFile(path)) if kind == "jsonl" else ParquetReader(path)


@contextmanager
def _output(target: TableFile) -> Iterator[Any]:
    with replacing(target.path) as file:
        if not target.is_gzipped:
            yield file
            return
        with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file, mtime=0) as packed:
            yield packed


def _open_writer(file: IO[bytes], kind: str, reader: Reader, job: Job) -> Writer:
    if kind in ("jsonl", "parquet"):
        for name, count in Counter(reader.names).items():
            if count > 1:
                raise bad_file(f"{kind} cannot hold {count} columns called {quote(name)}")
    if kind == "parquet":
        return ParquetWriter(file, reader.arrow_schema(), job.added_kinds())
    names = [*reader.names, *job.added_kinds()]
    if kind == "jsonl":
        return JsonLinesWriter(file, names)
    if kind == "xlsx":
        return ExcelWriter(file, names)
    return CsvWriter(file, names, "\t" if kind == "tsv" else ",")
