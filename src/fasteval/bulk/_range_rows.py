"""The equity of rows that hold a range. Rows with the same ranges run together, in the core."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import count
from typing import Any

import numpy as np

from fasteval._base.errors import InputError, naming_row, reseated
from fasteval._base.threads import chunk_size, run_chunks, thread_count
from fasteval._base.types import Array, Floats, Progress
from fasteval._base.watch import Watch
from fasteval._core.cards import parse_cards
from fasteval._equity.players import Players, read_players
from fasteval._equity.question import Question
from fasteval._equity.rows import RowJob
from fasteval._model.cards import CARDS, NO_CARD
from fasteval._model.spot_rows import SpotArrays
from fasteval._model.spots import Spot
from fasteval._model.variant import Variant
from fasteval._ranges.players import read_text
from fasteval._ranges.value import Range, require_variant
from fasteval.bulk._chunk import Chunk, cell_error

_EMPTY, _KNOWN = -2, -1  # a seat's code, unless it is the number of its range


def read_cell(cell: Any, variant: Variant, overlap: str) -> Any:
    if isinstance(cell, int | float | Decimal):  # a spreadsheet turns a hand like 77 into a number
        cell = str(cell).removesuffix(".0")
    if isinstance(cell, str):
        return read_text(cell, variant, overlap)
    if isinstance(cell, Range):
        return require_variant(cell, variant)
    return parse_cards(cell)


class RangeRows:
    """`rows` are those of the chunk that are wanted. Their faults are noted in the chunk."""

    def __init__(
        self,
        chunk: Chunk,
        cards: SpotArrays,
        rows: Array,
        overlap: str,
        ask: Callable[[Players], Question],
    ) -> None:
        self._chunk, self._cards, self._overlap, self._ask = chunk, cards, overlap, ask
        self._cells = [chunk.cells(f"hand{seat + 1}") for seat in range(chunk.seats)]
        self._wanted, self._first_fault = rows, min(chunk.faults, default=chunk.size)
        codes = np.array([self._codes(seat, rows) for seat in range(chunk.seats)])
        self._twins = self._first_of_equals(rows, codes)
        (firsts,) = np.nonzero(self._twins == rows)
        order = firsts[np.lexsort(codes[:, firsts])]
        self._rows, self._codes_by_row = rows[order], codes[:, order]
        self._results = np.zeros((4 + chunk.variant.has_low, chunk.size, chunk.seats))

    def solve(self, workers: int, progress: Progress) -> Floats:
        """Equity, win, tie, standard error and any low, each by the wanted rows and by seat."""
        rows = len(self._rows)
        self._within_row = workers if rows < thread_count(workers) else 1
        chunk = chunk_size(rows, self._chunk.size, workers)
        with Watch(progress, None) as watch:  # which is heard from within a long row too
            run_chunks(self._fill, rows, chunk, workers, watch.report)
        faults = self._chunk.faults
        (copies,) = np.nonzero(np.isin(self._twins, list(faults)))
        faults |= {int(self._wanted[at]): faults[self._twins[at]] for at in copies}
        return self._results[:, self._twins]

    def _codes(self, seat: int, rows: Array) -> Array:
        firsts = self._cards.holes[rows, seat, 0]
        codes = np.where(firsts < CARDS, _KNOWN, _EMPTY)
        is_range = (firsts >= CARDS) & (firsts != NO_CARD)
        cells = map(self._cells[seat].__getitem__, rows[is_range].tolist())
        keys = [cell if type(cell) is str else id(cell) for cell in cells]
        codes[is_range] = list(map(dict(zip(dict.fromkeys(keys), count())).__getitem__, keys))
        return codes

    def _first_of_equals(self, rows: Array, codes: Array) -> Array:
        """By row. Repeats are likely before the flop, without a known hole, or among actions."""
        holes, boards, dead, _ = self._cards
        is_preflop = (boards[rows] != NO_CARD).sum(axis=1) == 0
        lacks_hole = (codes != _KNOWN).all(axis=0)
        (likely,) = np.nonzero(is_preflop | lacks_hole | self._chunk.plan.is_by_player)
        twins, picked = rows.copy(), rows[likely]
        if len(likely):
            ranges = np.ascontiguousarray(codes.T[likely], np.int32).view(np.uint8)
            parts = ranges, holes[picked].reshape(len(picked), -1), boards[picked], dead[picked]
            keys = np.ascontiguousarray(np.hstack(parts))
            _, first, which = np.unique(keys.view(f"V{keys.shape[1]}")[:, 0], True, True)
            twins[likely] = picked[first[which]]
        return twins

    def _fill(self, start: int, stop: int) -> Iterator[int]:
        codes = self._codes_by_row[:, start:stop]
        (changes,) = np.nonzero((codes[:, 1:] != codes[:, :-1]).any(axis=0))
        for end in [*(start + 1 + changes).tolist(), stop]:
            rows = self._rows[start:end]
            rows = rows if self._chunk.keep_going else rows[rows < self._first_fault]
            if len(rows):
                for done in self._fill_group(rows, self._codes_by_row[:, start].tolist()):
                    yield start + done
            yield (start := end)

    def _fill_group(self, rows: Array, codes: list[int]) -> Iterator[int]:
        chunk, (holes, boards, dead, variant) = self._chunk, self._cards
        seats = [seat for seat, code in enumerate(codes) if code != _EMPTY]
        known = [seat for seat in seats if codes[seat] == _KNOWN]
        others = {seat: self._player(rows, seat) for seat in seats if seat not in known}
        if any(player is None for player in others.values()):
            return
        # What the core would take for a range must be one, or else every row goes to Python.
        count = len(others) * all(isinstance(player, Range) for player in others.values())

        def read(start: int, stop: int) -> tuple[SpotArrays, Array]:
            part = rows[start:stop]
            none = np.full((len(part), 1, variant.hole_size), NO_CARD, np.uint8)
            shown = holes[part].take(known, axis=1) if known else none
            cards = SpotArrays(shown, boards[part], dead[part], variant)
            return cards, np.full(len(part), count, np.uint8)

        def ask(at: int) -> Question:
            players = [others.get(seat, holes[rows[at], seat]) for seat in seats]
            with naming_row(at):
                return self._ask(read_players(players, boards[rows[at]], dead[rows[at]], variant))

        nobody = Spot([], (), (), variant)
        job = RowJob(len(rows), (1 << len(known)) - 1, nobody, len(seats), read, ask)
        start = 0
        while start < len(rows):
            try:
                yield from job.fill(start, len(rows), self._within_row)
                break
            except InputError as error:
                if not isinstance(error.row, int):
                    raise
                row, start = int(rows[error.row]), error.row + 1 if chunk.keep_going else len(rows)
                chunk.blame(row, reseated(error, seats.__getitem__))
                self._first_fault = min(self._first_fault, row)
        self._results[:, rows[:, None], seats] = job.results

    def _player(self, rows: Array, seat: int) -> Any:
        """None if it cannot be read."""
        try:
            return read_cell(self._cells[seat][rows[0]], self._chunk.variant, self._overlap)
        except (InputError, TypeError) as error:
            for row in rows.tolist():
                self._chunk.refuse(row, cell_error(error), f"hand{seat + 1}")
            self._first_fault = min(self._first_fault, int(rows[0]))
            return None
