"""Scores for batches of hands."""

import math
from typing import Literal, NamedTuple

import numpy as np

from fasteval._base.arguments import check_choice
from fasteval._base.arrays import usable_output
from fasteval._base.errors import about, explaining_row, quote
from fasteval._base.messages import bad_argument, fault
from fasteval._base.threads import run_chunks
from fasteval._base.types import Array, CardArray, Rows, Scores
from fasteval._core.score import (
    first_not_blocked,
    score_holes_on_boards,
    score_omaha_rows,
    score_rows,
)
from fasteval._model.card_rows import CardRows, card_row
from fasteval._model.cards import format_cards
from fasteval._model.spots import refuse_missing
from fasteval._model.variant import Variant, variant_named, variant_with_low
from fasteval._scoring.single import evaluate

_READY_CHUNK = 1 << 19
_COPIED_BYTES = 1 << 17  # stay in the cache between the copy and the kernel
_LONG_RUN = 256
_SCORE = np.dtype(np.int16)


def evaluate_many(
    hands: Rows,
    board: Rows = None,
    *,
    out: Scores | None = None,
    blocked: Literal["raise", "zero"] = "raise",
    workers: int = 1,
    variant: str = "holdem",
) -> Scores:
    """The score of each row of `hands`, with its board: (..., k) cards give (...) int16 scores.

    >>> evaluate_many(["AhKh", "QsQd", "7c2d"], board="2h7hJh").tolist()
    [7071, 3572, 4255]

    `board` is one board for all, or has a row for each row of the first axes of `hands`. With
    `blocked="zero"`, a hand that shares a card with its board scores 0. After an error, `out` is
    partly written. Contiguous uint8 rows are the fastest; others are copied a chunk at a time.

    >>> int(np.count_nonzero(evaluate_many(COMBOS, "2h7hJh", blocked="zero")))
    1176
    """
    batch = _Batch(hands, board, blocked, variant_named(variant), wants_low=False)
    return batch.scores(_output_for(batch.rows, out, hands=hands, board=board), workers)


def evaluate_low_many(
    hands: Rows,
    board: Rows = None,
    *,
    out: Scores | None = None,
    blocked: Literal["raise", "zero"] = "raise",
    workers: int = 1,
    variant: str = "omaha_hilo",
) -> Scores:
    """`evaluate_low` for each row, with the arguments of `evaluate_many`.

    >>> evaluate_low_many(["As2sKdKh", "9s9dKsKc"], "3c4c5d").tolist()
    [56, 0]
    """
    batch = _Batch(hands, board, blocked, variant_with_low(variant), wants_low=True)
    return batch.scores(_output_for(batch.rows, out, hands=hands, board=board), workers)


class _Batch:
    """The cards of one call. Either all rows have the `shared` board, or each has its own."""

    def __init__(
        self, hands: Rows, board: Rows, blocked: str, variant: Variant, wants_low: bool
    ) -> None:
        check_choice(blocked, "blocked", ("raise", "zero"))
        self._variant, self._wants_low, self._allows_blocked = variant, wants_low, blocked == "zero"
        self.rows = CardRows.of(hands, "hands", variant.widest_hand)
        self._shared, self._boards = _boards_for(self.rows, board, variant)
        self._runs = None if variant.is_omaha else _long_runs(self.rows, self._shared, self._boards)
        if self._boards is not None and self._boards.shape != self.rows.shape:
            self._boards = self._boards.spread_over(self.rows.shape)

    def scores(self, out: Scores, workers: int) -> Scores:
        flat = out.reshape(-1) if out.flags.c_contiguous and out.flags.aligned else None
        score = self._score_omaha if self._variant.is_omaha else self._score_best_five

        def score_chunk(start: int, stop: int) -> None:
            chunk = np.empty(stop - start, np.int16) if flat is None else flat[start:stop]
            score(start, stop, chunk)
            if flat is None:
                out.flat[start:stop] = chunk

        size = _COPIED_BYTES // (2 if self._runs else 8)
        if self.rows.is_ready and self._boards is None and not self._variant.is_omaha:
            size = _READY_CHUNK
        run_chunks(score_chunk, self.rows.size, size, workers)
        return out

    def _score_best_five(self, start: int, stop: int, scores: Scores) -> None:
        rows, boards = self.rows, self._boards
        if self._runs:
            zeros = self._runs.score(self._variant, rows.read(start, stop), start, scores)
            if zeros == 0 or (zeros > 0 and self._allows_blocked):
                return
        cards = rows.read(start, stop) if boards is None else rows.read_with(boards, start, stop)
        if score_rows(self._variant, cards, self._shared, scores):
            self._explain(start, stop, scores == 0)

    def _score_omaha(self, start: int, stop: int, scores: Scores) -> None:
        cards = self.rows.read(start, stop), self._read_boards(start, stop)
        if score_omaha_rows(self._variant, *cards, self._wants_low, scores):
            self._explain(start, stop, scores < 0)
            np.maximum(scores, 0, out=scores)

    def _read_boards(self, start: int, stop: int) -> CardArray:
        if self._boards is None:
            return card_row(self._shared).repeat(stop - start, axis=0)
        return self._boards.read(start, stop)

    def _explain(self, start: int, stop: int, is_refused: Array) -> None:
        """Raise for the first row that the kernel refused, unless they may all score 0."""
        bad = int(is_refused.argmax())
        if self._allows_blocked:
            cards = self.rows.read(start, stop), self._read_boards(start, stop)
            if (bad := first_not_blocked(self._variant, *cards, is_refused)) < 0:
                return
        row = start + bad
        with explaining_row(self.rows.index(row)):
            hand = self.rows.cards(row)
            board = self._shared if self._boards is None else self._boards.cards(row)
            evaluate(hand, board, variant=self._variant.name)


def _boards_for(
    rows: CardRows, board: Rows, variant: Variant
) -> tuple[tuple[int, ...], CardRows | None]:
    """The cards that all rows share, and each row's own board."""
    if (boards := CardRows.optional(board, "board", 7)) is None:
        return (), None
    if boards.shape == ():
        with about("board"):
            shared = boards.cards(0)
        if len(shared) > 7:
            cards = quote(format_cards(shared))
            raise fault("hand_size", "board", count=len(shared), cards=cards, hint="")
        refuse_missing(shared, variant, "board")
        return shared, None
    fits = (mine in (1, theirs) for mine, theirs in zip(boards.shape, rows.shape, strict=False))
    if len(boards.shape) > len(rows.shape) or not all(fits):
        raise bad_argument(
            "board", f"boards of shape {boards.shape} do not match hands of shape {rows.shape}"
        )
    if boards.size < rows.size:
        boards.fit_text()  # or the rows would be too wide for the vector kernels
    return (), boards


class _Runs(NamedTuple):
    """Boards that each serve a long run of holes, and so need not be copied beside each."""

    boards: CardRows
    length: int

    def score(self, variant: Variant, holes: CardArray, start: int, scores: Scores) -> int:
        first, skipped = divmod(start, self.length)
        boards = self.boards.read(first, (start + len(holes) - 1) // self.length + 1)
        first_run = self.length - skipped
        return score_holes_on_boards(variant, holes, boards, first_run, self.length, scores)


def _long_runs(rows: CardRows, shared: tuple[int, ...], boards: CardRows | None) -> _Runs | None:
    if rows.width != 2 or rows.size < _LONG_RUN:
        return None
    if boards is None:
        return _Runs(CardRows(card_row(shared), 0), rows.size)
    lead = boards.shape
    while lead and lead[-1] == 1:
        lead = lead[:-1]
    length = math.prod(rows.shape[len(lead) :])
    are_runs = length >= _LONG_RUN and lead == rows.shape[: len(lead)]
    return _Runs(boards, length) if are_runs else None


def _output_for(rows: CardRows, out: Scores | None, **inputs: Rows) -> Scores:
    scores = usable_output(out, rows.shape, _SCORE)
    for name, given in () if out is None else inputs.items():
        # Besides arrays, a data frame or a buffer may lend its own memory.
        is_lent = not isinstance(given, str | list | tuple | None)
        if is_lent and np.shares_memory(scores, given):
            raise bad_argument("out", f"out overlaps {name}")
    return scores
