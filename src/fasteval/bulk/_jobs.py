"""What a job is, and the simplest one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

import fasteval
from fasteval._base.threads import thread_count
from fasteval._base.types import Array, Progress
from fasteval._model.cards import BOARD_SIZE
from fasteval.bulk._boards import Boards
from fasteval.bulk._chunk import Chunk
from fasteval.bulk._plan import Plan, Settings


class ColumnType(NamedTuple):
    """The type of an added column."""

    dtype: str  # of its array; "object" holds text, or Decimals if they have places
    places: int = 0


FLOAT, TEXT = ColumnType("float64"), ColumnType("object")


class ResultColumn(NamedTuple):
    """An added column's values for a chunk, of which those marked `missing` mean nothing."""

    kind: ColumnType
    values: Array
    missing: Array


class Job(ABC):
    def __init__(self, settings: Settings) -> None:
        thread_count(settings.workers)
        self.settings = settings
        self.seats = 1
        self._kinds: dict[str, ColumnType] = {}

    def prepare(self, names: Sequence[object]) -> Plan:
        """Check the table's columns, and decide which to add."""
        plan = Plan(names, self.settings.columns)
        self._kinds, self._boards = self._outputs(plan), Boards(plan)
        plan.check_board()
        plan.check_free(self.added_kinds())
        return plan

    def added_kinds(self) -> dict[str, ColumnType]:
        kinds = self._kinds | ({"error": TEXT} if self.settings.keep_going else {})
        return {self.settings.prefix + name: kind for name, kind in kinds.items()}

    def run(self, chunk: Chunk, progress: Progress | None = None) -> list[ResultColumn]:
        """The added columns. Faults are noted in the chunk, for the caller to raise."""
        out = {name: np.zeros(chunk.size, kind.dtype) for name, kind in self._kinds.items()}
        self._fill(chunk, out, progress or (lambda _: None))
        failed = np.zeros(chunk.size, bool)
        failed[list(chunk.faults)] = True
        added = [ResultColumn(self._kinds[name], values, failed) for name, values in out.items()]
        if self.settings.keep_going:
            errors = np.full(chunk.size, None)
            errors[list(chunk.faults)] = [fault.placed().cause for fault in chunk.faults.values()]
            added.append(ResultColumn(TEXT, errors, ~failed))
        return added

    def warning(self) -> str | None:
        """What the caller should know about all the rows so far."""
        return self._boards.warning()

    def _numbered(self, stem: str) -> list[str]:
        return [f"{stem}{seat + 1}" for seat in range(self.seats)]

    def _put(self, out: dict[str, Array], stem: str, rows: Any, by_seat: Array) -> None:
        for seat, name in enumerate(self._numbered(stem)):
            out[name][rows] = by_seat[..., seat]

    @abstractmethod
    def _outputs(self, plan: Plan) -> dict[str, ColumnType]: ...

    @abstractmethod
    def _fill(self, chunk: Chunk, out: dict[str, Array], progress: Progress) -> None: ...


class EvaluateJob(Job):
    def _outputs(self, plan: Plan) -> dict[str, ColumnType]:
        self._role = "hand1" if not plan.find("cards") and plan.seats("hand") else "cards"
        plan.require(self._role)
        self._descriptions = np.full(self.settings.variant.rankings[0].best_score + 1, None)
        return {"score": ColumnType("int16"), "category": TEXT, "description": TEXT}

    def _fill(self, chunk: Chunk, out: dict[str, Array], progress: Progress) -> None:
        hands, boards = chunk.cards(self._role, 7), chunk.cards("board", BOARD_SIZE)
        names = np.array([category.name for category in fasteval.Category], object)

        def call(rows: Any) -> Array:
            return fasteval.evaluate_many(hands[rows], boards[rows], workers=self.settings.workers)

        for rows, scores in chunk.run(call, 1, self.settings.keep_going):
            numbers = np.arange(chunk.size)[rows]
            for score, first in zip(*np.unique(scores, return_index=True), strict=True):
                if self._descriptions[score] is None:
                    row = numbers[first]
                    self._descriptions[score] = str(fasteval.describe(hands[row], boards[row]))
            out["score"][rows], out["description"][rows] = scores, self._descriptions[scores]
            out["category"][rows] = names[fasteval.category(scores)]
