"""What a job is, and the jobs that need cards alone."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

import fasteval
from fasteval._base.arguments import generator
from fasteval._base.errors import InputError, reseated
from fasteval._base.threads import thread_count
from fasteval._base.types import Array, Progress, Seed
from fasteval._equity.choice import check_method
from fasteval._equity.results import Equity
from fasteval._model.cards import BOARD_SIZE, CARDS
from fasteval._ranges.value import check_overlap
from fasteval.bulk._boards import Boards
from fasteval.bulk._chunk import Chunk, blamed, cell_error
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


_read_range = lru_cache(256)(fasteval.Range)


def _read_player(cell: Any, overlap: Any) -> Any:
    if isinstance(cell, int | float | Decimal):  # a spreadsheet turns a hand like 77 into a number
        cell = str(cell).removesuffix(".0")
    if isinstance(cell, str):
        return _read_range(cell, overlap=overlap)
    return cell if isinstance(cell, fasteval.Range) else fasteval.parse_cards(cell)


class EquityJob(Job):
    def __init__(
        self,
        settings: Settings,
        method: Any,
        stderr: float | None,
        trials: int | None,
        rng: Seed,
        overlap: str,
    ) -> None:
        super().__init__(settings)
        check_method(method, stderr, trials)
        check_overlap(overlap)
        self._overlap = overlap
        self._method: dict[str, Any] = {"method": method, "stderr": stderr, "trials": trials}
        self._seed = int(generator(rng).integers(2**63))

    def _outputs(self, plan: Plan) -> dict[str, ColumnType]:
        self.seats = max(2, plan.seats("hand"))
        plan.require(*self._numbered("hand"))
        by_seat = zip(*map(self._numbered, ("equity", "win", "tie")), strict=True)
        return dict.fromkeys([*sum(by_seat, ()), *self._numbered("stderr")], FLOAT)

    def _fill(self, chunk: Chunk, out: dict[str, Array], progress: Progress) -> None:
        read = [
            chunk.unchecked_cards(role, self.settings.variant.hole_size)
            for role in self._numbered("hand")
        ]
        holes = np.stack([cards for cards, _ in read], axis=1)
        boards, dead = self._boards.read(chunk, holes), chunk.cards("dead", CARDS)
        with_ranges = sorted({row for _, unread in read for row in unread})
        workers, keep_going = self.settings.workers, self.settings.keep_going

        def call(rows: Any) -> Any:
            report = None if with_ranges or chunk.faults else progress
            return fasteval.equity_many(
                holes[rows], boards[rows], dead[rows], workers=workers, progress=report
            )

        for rows, result in chunk.run(call, self.seats, keep_going, skip=with_ranges):
            for stem in ("equity", "win", "tie"):
                self._put(out, stem, rows, getattr(result, stem))

        for done, row in enumerate(with_ranges):
            if not keep_going and chunk.faults and min(chunk.faults) < row:
                break
            progress(done / len(with_ranges))
            players = self._players(chunk, row, holes[row])
            if row not in chunk.faults:
                self._fill_row(chunk, row, players, (boards[row], dead[row]), out)

    def _players(self, chunk: Chunk, row: int, holes: Array) -> dict[int, Any]:
        """By seat, without the empty ones."""
        players = {}
        for seat, role in enumerate(self._numbered("hand")):
            cell = chunk.cells(role)[row]
            try:
                if holes[seat, 0] < CARDS:
                    players[seat] = holes[seat]
                elif holes[seat, 0] != fasteval.NO_CARD:
                    players[seat] = _read_player(cell, self._overlap)
            except (InputError, TypeError) as error:
                chunk.refuse(row, cell_error(error), role)
        return players

    def _fill_row(
        self,
        chunk: Chunk,
        row: int,
        players: dict[int, Any],
        cards: tuple[Array, Array],
        out: dict[str, Array],
    ) -> None:
        # Seeded by the spot rather than its position, so that splitting a table changes nothing.
        parts = [*(getattr(player, "weights", player) for player in players.values()), *cards]
        digest = hashlib.sha256(
            b"".join(np.asarray(part).tobytes().rstrip(b"\xff") + b"|" for part in parts)
        )
        rng = [self._seed, int.from_bytes(digest.digest()[:8])]
        try:
            result: Equity = fasteval.equity(
                players.values(), *cards, **self._method, rng=rng, workers=self.settings.workers
            )
        except InputError as error:
            at_table = reseated(error, list(players).__getitem__)
            chunk.refuse(row, at_table, *blamed(at_table, self.seats))
            return
        for stem in ("equity", "win", "tie", "stderr"):
            for seat, value in zip(players, getattr(result, stem), strict=True):
                out[f"{stem}{seat + 1}"][row] = value
