"""The job that adds equities, of known hands and of ranges."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

import fasteval
from fasteval._base.errors import InputError
from fasteval._base.messages import bad_cell, bad_columns, fault
from fasteval._base.types import Array, CardArray, Progress, Seed
from fasteval._equity.api import read_wish
from fasteval._equity.players import Players
from fasteval._equity.question import DrawnSeed, Question, draw_seed
from fasteval._io.tables.columns import FLOAT, ColumnType
from fasteval._model.cards import CARDS, NO_CARD
from fasteval._model.spot_rows import SpotArrays
from fasteval._model.spots import lists_hands, read_spot
from fasteval._ranges.settings import check_overlap
from fasteval.bulk._betting import WHO_WON, read_all_in, unexplained_rivers
from fasteval.bulk._chunk import Chunk, by_seat, cell_error, in_any_seat, not_cards
from fasteval.bulk._jobs import Job
from fasteval.bulk._plan import Plan, Settings
from fasteval.bulk._range_rows import RangeRows, read_cell

_SHARES = ("equity", "win", "tie")


def _rows_with_lists(cells: list[Any]) -> list[int]:
    """Those like AsKs,AhKh, which have the cards of a hole but are a range."""
    texts = ((row, cell) for row, cell in enumerate(cells) if isinstance(cell, str))
    return [row for row, text in texts if not text.isalnum() and lists_hands(text)]


class _Cards(NamedTuple):
    holes: CardArray  # by row and seat; a range starts with a byte that is no card
    boards: CardArray
    dead: CardArray


def _after_folds(chunk: Chunk, cards: _Cards, folded: Array) -> _Cards:
    """The folded seats are empty, and their cards are dead."""
    for row, seat in np.argwhere(folded & not_cards(cards.holes)).tolist():
        cause = "a folded hand must be known cards, or be left empty"
        chunk.refuse(row, bad_cell(cause), f"hand{seat + 1}", "folded")
    is_folded, none = folded[..., None], np.uint8(NO_CARD)
    mucked = np.where(is_folded, cards.holes, none).reshape(chunk.size, -1)
    dead = np.sort(np.hstack([cards.dead, mucked]), axis=1)[:, :CARDS]
    return _Cards(np.where(is_folded, none, cards.holes), cards.boards, dead)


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
        self._goal, self._patience = read_wish(method, stderr, trials)
        check_overlap(overlap)
        self._overlap = overlap
        self._seed = DrawnSeed(draw_seed(rng))

    def _outputs(self, plan: Plan) -> dict[str, ColumnType]:
        self.seats = max(2, plan.seats("hand"))
        plan.require(*(() if plan.lacks_opponent else self._numbered("hand")))
        self._rows = self._rows_decided = 0
        self._halves = ("high", "low") if plan.may_have_low else ()
        shares, halves = dict.fromkeys(_SHARES, FLOAT), dict.fromkeys(self._halves, FLOAT)
        return self._by_seat(shares) | self._by_seat({"stderr": FLOAT}) | self._by_seat(halves)

    def finish(self) -> None:
        if 0 < self._rows == self._rows_decided:
            raise bad_columns(f"every board is complete and every hand is known, {WHO_WON}")

    def _holes(self, chunk: Chunk) -> CardArray:
        roles, size = self._numbered("hand"), chunk.variant.hole_size
        holes = by_seat([chunk.unchecked_cards(role, size) for role in roles])
        for seat, role in enumerate(() if chunk.variant.has_combos else roles):
            holes[_rows_with_lists(chunk.cells(role)), seat, 0] = CARDS
        return holes

    def _fill(self, chunk: Chunk, out: dict[str, Array], progress: Progress) -> None:
        holes = self._holes(chunk)
        boards, dead, folded = read_all_in(chunk, holes)
        cards = _Cards(holes, boards, dead)
        if chunk.plan.is_by_player:
            chunk.skipped |= holes[:, 0, 0] == NO_CARD
        if chunk.keep_going or folded.any():
            chunk.refuse_bad_deals(*cards)
        is_uncontested = np.zeros(chunk.size, bool)
        if folded.any():
            cards = _after_folds(chunk, cards, folded)
            is_uncontested = folded.any(axis=1) & ((cards.holes[..., 0] != NO_CARD).sum(axis=1) < 2)
        for row in np.flatnonzero(is_uncontested & ~chunk.skipped).tolist():
            self._fill_uncontested(chunk, row, cards, out)
        self._fill_contested(chunk, ~(is_uncontested | chunk.skipped), cards, out, progress)

        has_results = ~chunk.skipped
        has_results[list(chunk.faults)] = False
        self._rows += int(has_results.sum())
        if (is_decided := unexplained_rivers(chunk, cards.boards)).any():
            is_decided &= ~in_any_seat(not_cards(cards.holes))
            self._rows_decided += int((is_decided & has_results).sum())

    def _fill_uncontested(
        self, chunk: Chunk, row: int, cards: _Cards, out: dict[str, Array]
    ) -> None:
        players = self._players(chunk, row, cards.holes[row])
        known = np.where(not_cards(cards.holes[row])[:, None], np.uint8(NO_CARD), cards.holes[row])
        try:
            read_spot(known, cards.boards[row], cards.dead[row], chunk.variant)
            if not players:
                raise fault("nobody_left", "folded")
        except InputError as error:
            chunk.blame(row, error)
        for seat in players:
            for stem in ("equity", "win", *self._halves[:1]):
                out[f"{stem}{seat + 1}"][row] = 1

    def _fill_contested(
        self, chunk: Chunk, wanted: Array, cards: _Cards, out: dict[str, Array], progress: Progress
    ) -> None:
        is_left = in_any_seat(not_cards(cards.holes)) & wanted
        report = None if is_left.any() or chunk.faults else progress
        many = partial(fasteval.equity_many, progress=report)
        for rows, result in chunk.run(many, cards._asdict(), np.flatnonzero(wanted & ~is_left)):
            for stem in (*_SHARES, *self._halves):
                self._put(out, stem, rows, getattr(result, stem))
        is_left[list(chunk.faults)] = False
        if len(rows := np.flatnonzero(is_left)):
            spots = SpotArrays(*cards, chunk.variant)
            job = RangeRows(chunk, spots, rows, self._overlap, self._question)
            equity, win, tie, error, *lows = job.solve(self.settings.workers, progress)
            low = lows[0] if lows else equity * 0
            shares = {"equity": equity, "win": win, "tie": tie, "stderr": error}
            shares |= {"high": abs(equity - low), "low": low} if self._halves else {}
            for stem, values in shares.items():
                self._put(out, stem, rows, values)

    def _question(self, spot: Players) -> Question:
        return Question(spot, self._goal, self._patience, self._seed)

    def _players(self, chunk: Chunk, row: int, holes: Array) -> dict[int, Any]:
        """By seat, without the empty ones."""
        players = {}
        for seat, role in enumerate(self._numbered("hand")):
            cell = chunk.cells(role)[row]
            try:
                if holes[seat, 0] < CARDS:
                    players[seat] = holes[seat]
                elif holes[seat, 0] != NO_CARD:
                    players[seat] = read_cell(cell, chunk.variant, self._overlap)
            except (InputError, TypeError) as error:
                chunk.refuse(row, cell_error(error), role)
        return players
