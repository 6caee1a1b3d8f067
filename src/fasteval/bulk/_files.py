"""The public calls that write a file: from a job on another file, or from a result."""

import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from decimal import Decimal
from functools import partial
from typing import Any, Literal

import numpy as np

from fasteval._base.arguments import check_choice
from fasteval._base.errors import InputError, prefixed
from fasteval._base.messages import bad_file
from fasteval._base.results import Result, plain
from fasteval._base.tables import Tabular
from fasteval._base.threads import check_options, within
from fasteval._base.types import FilePath, Progress, Seed
from fasteval._io.tables.files import (
    FORMATS,
    format_of,
    format_to_write,
    open_reader,
    writing,
    writing_columns,
)
from fasteval._io.tables.jsonl import JsonLinesReader
from fasteval._io.tables.rows import MOST_CELLS, Reader, Writer
from fasteval._io.text import TextFile, check_encoding
from fasteval.bulk._cells import cells_in
from fasteval.bulk._classify_job import ClassifyJob
from fasteval.bulk._equity_job import EquityJob
from fasteval.bulk._jobs import EvaluateJob, Job
from fasteval.bulk._plan import Settings, recognised
from fasteval.bulk._pot_jobs import AllInJob, ShowdownJob

_ARROW_TYPES = {"b": "bool", "i": "int64", "u": "int64", "f": "double"}  # by NumPy's kind


class FileSummary(Result, module="fasteval.bulk"):
    """The result of `run_file`: the `rows` written, and the `bad_rows` among them.

    >>> run_file("ev", "examples/spots.csv", "results.csv", keep_going=True).bad_rows
    0
    """

    rows: int
    bad_rows: int


def run_file(
    job: Literal["eval", "classify", "equity", "showdown", "ev"],
    source: FilePath,
    target: FilePath,
    *,
    input_format: str | None = None,
    output_format: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal[".", ","] | None = None,
    chip: Decimal | float | str = 1,
    method: Literal["auto", "exact", "sample"] = "auto",
    stderr: float | None = None,
    trials: int | None = None,
    rng: Seed = None,
    overlap: Literal["raise", "first", "last", "max"] = "raise",
    columns: Mapping[str, str] | None = None,
    prefix: str = "",
    keep_going: bool = False,
    workers: int = 1,
    progress: Progress | None = None,
    variant: str = "holdem",
) -> FileSummary:
    """Write every row of `source` to `target` with its results, as `fasteval bulk` does.

    A path of "-" is standard input or output. The target is replaced only once it is complete.
    `chip` is for "showdown", and the options from `method` to `overlap` are for "equity".
    The `encoding` of a text file is detected unless it is given.

    >>> run_file("ev", "examples/spots.csv", "results.csv")
    FileSummary(rows=8, bad_rows=0)
    """
    settings = Settings(columns, prefix, keep_going, workers, variant, decimal)
    jobs: dict[str, Callable[[], Job]] = {
        "eval": lambda: EvaluateJob(settings),
        "classify": lambda: ClassifyJob(settings),
        "equity": lambda: EquityJob(settings, method, stderr, trials, rng, overlap),
        "showdown": lambda: ShowdownJob(settings, chip),
        "ev": lambda: AllInJob(settings),
    }
    check_options(workers, progress)
    check_choice(job, "job", list(jobs))
    check_choice(input_format, "input_format", [None, *FORMATS])
    check_choice(output_format, "output_format", [None, *FORMATS])
    check_encoding(encoding)

    source, target, chosen = os.fspath(source), os.fspath(target), jobs[job]()
    read_as, write_as = input_format or format_of(source), format_to_write(target, output_format)
    known = partial(recognised, columns=settings.columns)
    try:
        with ExitStack() as stack:
            reader = open_reader(TextFile(source, encoding), read_as, sheet, known, stack)
            chosen.prepare(reader.names)
            if write_as is None and isinstance(reader, JsonLinesReader):
                write_as = "jsonl"
            write_as = write_as or ("tsv" if read_as == "tsv" else "csv")
            added = chosen.added_kinds()
            with writing(target, write_as, reader.names, reader.arrow_schema, added) as writer:
                return _stream(chosen, reader, writer, progress or (lambda _: None))
    except InputError as error:
        raise prefixed(error, "standard input" if source == "-" else source, ": ") from None


def _stream(job: Job, reader: Reader, writer: Writer, progress: Progress) -> FileSummary:
    """A batch waits for the next, so that a table refused at its end prints no last results."""
    rows = bad = 0
    reached, waiting = 0.0, None
    for batch in reader:
        if waiting:
            writer.write(*waiting)
        chunk = job.chunk(len(batch.numbers), list(map(cells_in, batch.columns)).__getitem__)
        for row, cause in batch.faults.items():
            chunk.refuse(row, bad_file(cause))
        added = job.blank(chunk.size)
        job.run(chunk, added, within(progress, reached, batch.fraction_read - reached))
        waiting = batch, added
        if chunk.faults and not chunk.keep_going:
            row = min(chunk.faults)
            raise chunk.faults[row].placed(f"{reader.unit} {batch.numbers[row]}")
        rows, bad, reached = rows + chunk.size, bad + len(chunk.faults), batch.fraction_read
        progress(reached)
    job.finish()
    if waiting:
        writer.write(*waiting)
    return FileSummary(rows, bad)


def write_result(result: Any, target: FilePath) -> None:
    """Write the rows of a result's `to_frame()` to a file, in the format that its ending names.

    It needs no pandas. The target is replaced only once it is complete.

    >>> write_result(combo_equity("AK", "QQ", "2h7hJc"), "combos.csv")
    """
    if not isinstance(result, Tabular):
        raise TypeError(f"expected a result that is a table, not {type(result).__name__}")
    table = result._table()
    columns = {name: np.asarray(values) for name, values in table.columns.items()}
    types = {name: _ARROW_TYPES.get(each.dtype.kind, "string") for name, each in columns.items()}
    step = MOST_CELLS // len(columns)
    with writing_columns(target, types) as write:
        for start in range(0, table.size, step):
            write([plain(column[start : start + step]) for column in columns.values()])
