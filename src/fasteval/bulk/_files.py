"""The public call that runs a job from one file to another."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from functools import partial
from typing import Literal

from fasteval._base.arguments import check_choice
from fasteval._base.errors import InputError, prefixed
from fasteval._base.messages import bad_file
from fasteval._base.results import Result
from fasteval._base.threads import check_options
from fasteval._base.types import FilePath, Progress, Seed
from fasteval._io.tables.columns import ResultColumn
from fasteval._io.tables.files import FORMATS, Layout, TableFile, open_reader, writing
from fasteval._io.tables.jsonl import JsonLinesReader
from fasteval._io.tables.rows import FileRows
from fasteval._io.text import check_encoding
from fasteval.bulk._chunk import Chunk
from fasteval.bulk._equity_job import EquityJob
from fasteval.bulk._jobs import EvaluateJob, Job, within
from fasteval.bulk._plan import Plan, Settings, recognised
from fasteval.bulk._pot_jobs import AllInJob, ShowdownJob


class FileSummary(Result, module="fasteval.bulk"):
    """The result of `run_file`: the `rows` written, and the `bad_rows` among them.

    >>> run_file("ev", "examples/spots.csv", "results.csv", keep_going=True).bad_rows
    0
    """

    rows: int
    bad_rows: int


def run_file(
    job: Literal["eval", "equity", "showdown", "ev"],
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
        "equity": lambda: EquityJob(settings, method, stderr, trials, rng, overlap),
        "showdown": lambda: ShowdownJob(settings, chip),
        "ev": lambda: AllInJob(settings),
    }
    check_options(workers, progress)
    check_choice(job, "job", list(jobs))
    check_choice(input_format, "input_format", [None, *FORMATS])
    check_choice(output_format, "output_format", [None, *FORMATS])
    check_encoding(encoding)

    source_file = TableFile(os.fspath(source), input_format, sheet, encoding)
    target_file = TableFile(os.fspath(target), output_format)
    return _stream(jobs[job](), source_file, target_file, progress or (lambda _: None))


def _stream(job: Job, source: TableFile, target: TableFile, progress: Progress) -> FileSummary:
    """A batch at a time."""
    kind = target.format_to_write()
    rows = bad = 0
    with ExitStack() as stack, _naming(source.path):
        reader = open_reader(source, partial(recognised, columns=job.settings.columns), stack)
        plan = job.prepare(reader.names)
        if kind is None and isinstance(reader, JsonLinesReader):
            kind = "jsonl"
        kind = kind or ("tsv" if source.named_format() == "tsv" else "csv")
        layout = Layout(reader.names, reader.arrow_schema, job.added_kinds())
        with writing(target, kind, layout) as writer:
            # A batch waits for the next, so that a table refused at its end prints no last results.
            reached, waiting = 0.0, None
            for batch in reader:
                if waiting:
                    writer.write(*waiting)
                report = within(progress, reached, batch.fraction_read - reached)
                added, faults = _run_batch(job, plan, batch, reader.unit, report)
                rows, bad, reached = rows + len(batch.numbers), bad + faults, batch.fraction_read
                waiting = batch, added
                progress(reached)
            job.finish()
            if waiting:
                writer.write(*waiting)
    return FileSummary(rows, bad)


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
