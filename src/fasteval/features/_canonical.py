"""One form for all boards and holes that differ only in the names of their suits."""

from typing import overload

import numpy as np

from fasteval._base.arguments import whole_number
from fasteval._base.errors import explaining_row
from fasteval._base.messages import bad_argument, fault
from fasteval._base.threads import run_chunks
from fasteval._base.types import Array, CardArray, Cards, Rows
from fasteval._core.solver import canonical_rows
from fasteval._model.card_rows import CardRows, card_row
from fasteval._model.cards import BOARD_SIZE, CARDS
from fasteval._model.dealing import all_combinations
from fasteval._model.spots import read_hand
from fasteval._model.variant import HOLDEM, holdem_only


@overload
def canonical(board: Cards, hole: None = None) -> tuple[int, ...]: ...


@overload
def canonical(board: Cards, hole: Cards) -> tuple[tuple[int, ...], tuple[int, ...]]: ...


@holdem_only
def canonical(board: Cards, hole: Cards | None = None) -> tuple[object, ...]:
    """The least relabelling of suits, with cards sorted high to low: a board, or (board, hole).

    >>> format_cards(canonical("2h7hJs"))
    'Jc7d2d'
    """
    held, shared = map(card_row, read_hand(board, hole, HOLDEM))
    canonical_rows(shared, held, shared, held)
    new_board, new_hole = tuple(shared[0].tolist()), tuple(held[0].tolist())
    return new_board if hole is None else (new_board, new_hole)


@overload
def canonical_many(boards: Rows, holes: None = None, *, workers: int = 1) -> CardArray: ...


@overload
def canonical_many(
    boards: Rows, holes: Rows, *, workers: int = 1
) -> tuple[CardArray, CardArray]: ...


@holdem_only
def canonical_many(
    boards: Rows, holes: Rows = None, *, workers: int = 1
) -> CardArray | tuple[CardArray, CardArray]:
    """`canonical` for each row: an array of boards, or (boards, holes). Padding goes last.

    >>> [format_cards(board) for board in canonical_many(["2h7hJs", "Jd7c2c"])]
    ['Jc7d2d', 'Jc7d2d']
    """
    shapes = [
        CardRows.of(rows, "boards and holes", BOARD_SIZE).shape
        for rows in (boards, holes)
        if rows is not None
    ]
    if len(shape := max(shapes, key=len, default=())) != 1:
        raise bad_argument(
            "boards", "canonical_many takes rows of cards; canonical takes a single board"
        )
    board_rows = CardRows.beside(boards, "boards", BOARD_SIZE, shape[0])
    hole_rows = CardRows.beside(holes, "holes", HOLDEM.hole_size, shape[0])
    board_rows.fit_text()
    new_boards, new_holes = (
        np.empty((*shape, rows.width), np.uint8) for rows in (board_rows, hole_rows)
    )

    def relabel(start: int, stop: int) -> None:
        old = board_rows.read(start, stop), hole_rows.read(start, stop)
        if (bad := canonical_rows(*old, new_boards[start:stop], new_holes[start:stop])) >= 0:
            with explaining_row(start + bad, board="boards", hole="holes"):
                read_hand(board_rows.cards(start + bad), hole_rows.cards(start + bad), HOLDEM)

    run_chunks(relabel, shape[0], 1 << 16, workers)
    return new_boards if holes is None else (new_boards, new_holes)


def canonical_boards(n_cards: int) -> tuple[CardArray, Array]:
    """The canonical boards of that size in ascending order, and how many boards each stands for.

    There are 1,755 flops, 16,432 turns and 134,459 rivers.

    >>> flops, counts = canonical_boards(3)
    >>> flops.shape, int(counts.sum())
    ((1755, 3), 22100)
    """
    if whole_number(n_cards, "n_cards", least=1) > BOARD_SIZE:
        raise fault("board_size", "n_cards", count=n_cards, cards="")
    keys = np.zeros(1, np.int32)  # six bits for each card
    for cards in canonical_many(all_combinations(CARDS, n_cards)).T:
        keys = keys << 6 | cards
    distinct, multiplicities = np.unique(keys, return_counts=True)
    shifts = 6 * np.arange(n_cards)[::-1]
    boards = distinct[:, None] >> shifts & 63
    return boards.astype(np.uint8), multiplicities
