"""What a job is, and the simplest one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

import fasteval
from fasteval._base.threads import within
from fasteval._base.types import Array, Progress
from fasteval._io.tables.columns import TEXT, ColumnType, ResultColumn
from fasteval._model.cards import BOARD_SIZE
from fasteval._model.variant import VARIANTS
from fasteval.bulk._chunk import Chunk, ColumnAt, Fault
from fasteval.bulk._plan import Plan, Settings
from fasteval.bulk._unread import refuse_unread_streets_of_board
from fasteval.bulk._variants import rows_of_each_variant


class Job(ABC):
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.seats = 1

    def prepare(self, names: Sequence[object]) -> None:
        """Check the table's columns, and decide which to add."""
        self._plan = Plan(names, self.settings)
        self._kinds = self._outputs(self._plan)
        refuse_unread_streets_of_board(self._plan)
        self._plan.check_free(self.added_kinds())

    def chunk(self, size: int, column_at: ColumnAt) -> Chunk:
        return Chunk(self._plan, self.seats, size, column_at)

    def added_kinds(self) -> dict[str, ColumnType]:
        kinds = self._kinds | ({"error": TEXT} if self.settings.keep_going else {})
        return {self.settings.prefix + name: kind for name, kind in kinds.items()}

    def blank(self, rows: int) -> list[ResultColumn]:
        """Room for the added columns."""
        failed = np.zeros(rows, bool)
        added = [ResultColumn(k, np.zeros(rows, k.dtype), failed) for k in self._kinds.values()]
        if self.settings.keep_going:
            added.append(ResultColumn(TEXT, np.empty(rows, object), ~failed))
        return added

    def run(self, chunk: Chunk, added: list[ResultColumn], progress: Progress | None) -> None:
        """Fill blank columns. Faults are noted in the chunk, for the caller to raise."""
        out = {name: column.values for name, column in zip(self._kinds, added, strict=False)}
        self._fill_by_variant(chunk, out, progress or (lambda _: None))
        failed = np.fromiter(chunk.faults, np.intp)
        added[0].missing[failed] = True  # which all the results share
        added[0].missing[chunk.skipped] = True
        if self.settings.keep_going:
            errors = added[-1]
            errors.values[failed] = list(map(cache(Fault.text), chunk.faults.values()))
            errors.missing[failed] = False

    def _fill_by_variant(self, chunk: Chunk, out: dict[str, Array], progress: Progress) -> None:
        if len(by_variant := rows_of_each_variant(chunk)) < 2 and not chunk.skipped.any():
            chunk.variant = next(iter(by_variant), chunk.variant)
            self._fill(chunk, out, progress)
            return
        done = 0
        for variant, rows in by_variant.items():
            part = chunk.part(rows, variant)
            found = {name: values[rows] for name, values in out.items()}
            self._fill(part, found, within(progress, done / chunk.size, len(rows) / chunk.size))
            done += len(rows)
            chunk.faults |= {int(rows[at]): fault for at, fault in part.faults.items()}
            chunk.skipped[rows] = part.skipped
            for name, values in found.items():
                out[name][rows] = values

    def finish(self) -> None:  # noqa: B027
        """Refuse what only the whole table shows."""

    def _numbered(self, stem: str) -> list[str]:
        return [f"{stem}{seat + 1}" for seat in range(self.seats)]

    def _by_seat(self, kinds: dict[str, ColumnType]) -> dict[str, ColumnType]:
        """These columns for the first seat, then for the second, and so on."""
        return {f"{stem}{seat + 1}": kinds[stem] for seat in range(self.seats) for stem in kinds}

    def _put(self, out: dict[str, Array], stem: str, rows: Any, by_seat: Array) -> None:
        for seat, name in enumerate(self._numbered(stem)):
            out[name][rows] = by_seat[..., seat]

    @abstractmethod
    def _outputs(self, plan: Plan) -> dict[str, ColumnType]: ...

    @abstractmethod
    def _fill(self, chunk: Chunk, out: dict[str, Array], progress: Progress) -> None: ...


class EvaluateJob(Job):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        rankings = {variant.ranking for variant in VARIANTS}
        self._descriptions = {each.name: np.full(each.best_score + 1, None) for each in rankings}

    def _outputs(self, plan: Plan) -> dict[str, ColumnType]:
        self._role = "hand1" if not plan.find("cards") and plan.seats("hand") else "cards"
        plan.require(self._role)
        kinds = {"score": ColumnType("int16"), "category": TEXT, "description": TEXT}
        return kinds | ({"low_score": ColumnType("int16")} if plan.may_have_low else {})

    def _fill(self, chunk: Chunk, out: dict[str, Array], progress: Progress) -> None:
        variant, descriptions = chunk.variant, self._descriptions[chunk.variant.ranking.name]
        hands = chunk.cards(self._role, variant.widest_hand)
        boards = chunk.cards("board", BOARD_SIZE)
        names = np.array([category.name for category in fasteval.Category], object)
        for rows, scores in chunk.run(fasteval.evaluate_many, {"hands": hands, "board": boards}):
            numbers = np.arange(chunk.size)[rows]
            for score, first in zip(*np.unique(scores, return_index=True), strict=True):
                if descriptions[score] is None:
                    row = numbers[first]
                    hand = fasteval.describe(hands[row], boards[row], variant=variant.name)
                    descriptions[score] = str(hand)
            out["score"][rows], out["description"][rows] = scores, descriptions[scores]
            out["category"][rows] = names[fasteval.category(scores, variant=variant.name)]
            if variant.has_low:
                lows = fasteval.evaluate_low_many(hands[rows], boards[rows], **chunk.options)
                out["low_score"][rows] = lows
