"""Scores for batches of hands."""

import math
from typing import Literal, NamedTuple

import numpy as np

from fasteval._base.arguments import check_choice
from fasteval._base.errors import about, explaining_row, quote
from fasteval._base.messages import bad_argument, fault
from fasteval._base.threads import run_chunks
from fasteval._base.types import CardArray, Rows, Scores
from fasteval._core.card_arrays import first_not_blocked
from fasteval._core.evaluator import evaluate, score_holes_on_boards, score_rows
from fasteval._model.card_rows import CardRows, card_row
from fasteval._model.cards import format_cards

_READY_CHUNK = 1 << 19
_COPIED_BYTES = 1 << 17  # stay in the cache between the copy and the kernel
_LONG_RUN = 256


def evaluate_many(
    hands: Rows,
    board: Rows = None,
    *,
    out: Scores | None = None,
    blocked: Literal["raise", "zero"] = "raise",
    workers: int = 1,
) -> Scores:
    """The score of each row of `hands`, with its board: (..., k) cards give (...) scores.

    `board` is one board for all, or has a row for each row of the first axes of `hands`.
    With `blocked="zero"`, a hand that shares a card with its board scores 0.
    """
    check_choice(blocked, "blocked", ("raise", "zero"))
    rows = CardRows.of(hands, "hands", 7)
    shared, boards = _boards_for(rows, board)
    runs = _long_runs(rows, shared, boards)
    if boards is not None and boards.shape != rows.shape:
        boards = boards.spread_over(rows.shape)
    scores = _output_for(rows, hands, out)
    flat = scores.reshape(-1) if scores.flags.c_contiguous and scores.flags.aligned else None

    def score_chunk(start: int, stop: int) -> None:
        chunk = np.empty(stop - start, np.int16) if flat is None else flat[start:stop]
        zeros = runs.score(rows.read(start, stop), start, chunk) if runs else -1
        if zeros < 0 or (zeros and blocked == "raise"):
            score_any_rows(start, stop, chunk)
        if flat is None:
            scores.flat[start:stop] = chunk

    def score_any_rows(start: int, stop: int, chunk: Scores) -> None:
        if boards is None:
            cards = rows.read(start, stop)
        else:
            cards = np.empty((stop - start, rows.width + boards.width), np.uint8)
            rows.read_into(start, cards, 0)
            boards.read_into(start, cards, rows.width)
        if score_rows(cards, shared, chunk):
            if blocked == "raise":
                explain(start + int(chunk.argmin()))
            elif (bad := first_not_blocked(cards, rows.width, len(shared), chunk)) >= 0:
                explain(start + bad)

    def explain(row: int) -> None:
        with explaining_row(rows.index(row)):
            evaluate(rows.cards(row), shared if boards is None else boards.cards(row))

    is_ready = rows.is_ready and boards is None
    chunk = _READY_CHUNK if is_ready else _COPIED_BYTES // (2 if runs else 8)
    run_chunks(score_chunk, rows.size, chunk, workers)
    return scores


def _boards_for(rows: CardRows, board: Rows) -> tuple[tuple[int, ...], CardRows | None]:
    """The cards that all rows share, and each row's own board."""
    if (boards := CardRows.optional(board, "board", 7)) is None:
        return (), None
    if boards.shape == ():
        with about("board"):
            shared = boards.cards(0)
        if len(shared) > 7:
            raise fault("hand_size", "board", count=len(shared), cards=quote(format_cards(shared)))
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

    def score(self, holes: CardArray, start: int, scores: Scores) -> int:
        first, skipped = divmod(start, self.length)
        boards = self.boards.read(first, (start + len(holes) - 1) // self.length + 1)
        return score_holes_on_boards(holes, boards, self.length - skipped, self.length, scores)


def _long_runs(rows: CardRows, shared: tuple[int, ...], boards: CardRows | None) -> _Runs | None:
    if rows.width != 2 or rows.size < _LONG_RUN:
        return None
    if boards is None:
        return _Runs(CardRows(card_row(shared), 0), rows.size)
    lead = boards.shape
    while lead and lead[-1] == 1:
        lead = lead[:-1]
    length = math.prod(rows.shape[len(lead) :])
    return (
        _Runs(boards, length) if length >= _LONG_RUN and lead == rows.shape[: len(lead)] else None
    )


def _output_for(rows: CardRows, hands: Rows, out: Scores | None) -> Scores:
    if out is None:
        return np.empty(rows.shape, np.int16)
    if not isinstance(out, np.ndarray) or out.dtype != np.int16:
        raise TypeError(f"out must be an int16 array, not {getattr(out, 'dtype', type(out))}")
    if out.shape != rows.shape:
        raise bad_argument("out", f"out must have the shape {rows.shape}, not {out.shape}")
    if not out.flags.writeable:
        raise bad_argument("out", "out is read-only")
    if isinstance(hands, np.ndarray) and np.shares_memory(out, hands):
        raise bad_argument("out", "out overlaps hands")
    return out
