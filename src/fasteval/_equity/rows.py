"""Rows of known cards against the same ranges. The core runs most, and the planner the rest."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from fasteval._base.errors import naming_row
from fasteval._base.threads import chunk_size, run_chunks, thread_count
from fasteval._base.types import Array, Floats, Progress
from fasteval._core.sample import RowLoop
from fasteval._equity.plan import plan, plan_rows
from fasteval._equity.question import Question
from fasteval._model.spot_rows import SpotArrays
from fasteval._model.spots import Spot
from fasteval._ranges.holes import HoleList

_CHUNK = 1 << 20  # within which a repeated row before the flop is worked out once
_BLOCK = 1 << 14


@dataclass
class RowJob:
    rows: int
    shown: int  # a bit for each seat of the cards that has a hole
    common: Spot  # further known holes, which all rows share
    width: int  # the first so many seats' results are wanted
    read: Callable[[int, int], tuple[SpotArrays, Array]]  # unchecked cards, and other seats' number
    ask: Callable[[int], Question]  # about one row; or it says what is wrong with that

    def __post_init__(self) -> None:
        self.results = np.zeros((4 + self.common.variant.has_low, self.rows, self.width))

    def refuse_bad_rows(self, holes: HoleList | None) -> None:
        """Those with bad cards, or that block all these holes."""
        loop = RowLoop(self.shown, self.common, self.results)
        for first in range(0, self.rows, _BLOCK):
            if (
                bad := loop.first_bad(*self.read(first, min(first + _BLOCK, self.rows)), holes)
            ) >= 0:
                self._answer(first + bad, 1)

    def run(self, workers: int, progress: Progress | None) -> Floats:
        """Equity, win, tie, standard error and any low, each by row and seat."""
        fill = partial(self.fill, workers=workers if self.rows < thread_count(workers) else 1)
        run_chunks(fill, self.rows, chunk_size(self.rows, _CHUNK, workers), workers, progress)
        return self.results

    def fill(self, start: int, stop: int, workers: int) -> Iterator[int]:
        """`workers` are for each row that the core leaves to the planner."""
        loop = RowLoop(self.shown, self.common, self.results)
        for first in range(start, stop, _BLOCK):
            last, row = min(first + _BLOCK, stop), first
            block = self.read(first, last)
            while row < last:
                row, need = loop.advance(*block, first, row)
                if need == "plan":
                    question = self.ask(row)
                    with naming_row(row):
                        loop.use(plan_rows(question))
                elif need:
                    self._answer(row, workers)
                    loop.remember(row)
                    row += 1
                yield row

    def _answer(self, row: int, workers: int) -> None:
        question = self.ask(row)
        with naming_row(row):
            found = plan(question).run(workers, None)
        shares = np.array([found.equity, found.win, found.tie, found.stderr, found.low])
        self.results[:, row] = shares[: len(self.results), : self.width]
