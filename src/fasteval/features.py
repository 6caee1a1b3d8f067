"""Exact features for solvers and bots: hand potential, equity histograms and suit isomorphism."""

from typing import overload

import numpy as np

import fasteval
from fasteval._cards import (
    all_combinations,
    card_row,
    check_deal,
    read_board,
    read_hole,
    whole_number,
)
from fasteval._core.ordering import Ranges
from fasteval._core.runouts import list_runouts
from fasteval._core.suits import canonical_rows
from fasteval._core.sweep_two import sweep_histograms
from fasteval._equity.exact import NO_SYMMETRY
from fasteval._equity.players import Player, as_range
from fasteval._errors import InputError, explaining_row
from fasteval._parallel import run_chunks, sum_chunks
from fasteval._ranges.combos import COMBOS, COUNT, avoiding, unblocked
from fasteval._results import Result
from fasteval._rows import CardRows
from fasteval._types import Array, CardArray, Cards, Floats, Rows

__all__ = ["canonical", "canonical_boards", "canonical_many", "equity_histograms", "hand_potential"]

_MOST_BINS = 1000


class _Potential(Result):
    """Billings and Papp's measures, looking ahead to the river, with ties counting half."""

    strength: float
    positive: float
    negative: float
    effective: float


class _Histograms(Result):
    """Each combo's distribution of river equity. A combo that cannot meet the opponent has NaN."""

    histograms: Floats
    mean: Floats
    mean_square: Floats


def hand_potential(
    hole: Cards, board: Cards, opponent: Player = "random", *, workers: int = 1
) -> _Potential:
    """How often the hole is ahead now, and how often being behind or ahead turns round.

    A potential is 0 where there is nothing to turn round, and on the river.
    """
    held, shared = _checked_spot(board, hole)
    if not held or len(shared) < 3:
        raise InputError("hand potential needs a hole and a board of 3 to 5 cards")
    weights = _opposing(opponent, held + shared)
    others, weights = COMBOS[weights > 0], weights[weights > 0]
    lead = fasteval.evaluate(held, shared) - fasteval.evaluate_many(others, shared)
    ahead, tied, behind = (weights * relation for relation in (lead > 0, lead == 0, lead < 0))

    holes = np.stack([np.broadcast_to(held, others.shape), others], axis=1)
    river = fasteval.equity_many(holes, shared, workers=workers)
    (wins, losses), ties = river.win.T, river.tie[:, 0]

    def share(part: Floats, whole: Floats) -> float:
        return float(part.sum() / whole.sum()) if whole.any() else 0.0

    strength = share(ahead + tied / 2, weights)
    positive = share(behind * (wins + ties / 2) + tied * wins / 2, behind + tied / 2)
    negative = share(ahead * (losses + ties / 2) + tied * losses / 2, ahead + tied / 2)
    return _Potential(strength, positive, negative, strength + (1 - strength) * positive)


def equity_histograms(
    board: Cards, opponent: Player = "random", *, bins: int = 50, workers: int = 1
) -> _Histograms:
    """For every combo, how its river equity is spread over the run-outs of a flop or turn.

    Each run-out counts by its chance, given the opponent's range. So a histogram sums to 1, and
    its mean is the combo's equity. Bin i holds equities from i / bins, and the last includes 1.
    """
    shared = read_board(board)
    if len(shared) < 3:
        raise InputError(f"the board must be 3 to 5 cards, not {len(shared)}")
    if whole_number(bins, "bins", least=1) > _MOST_BINS:
        raise InputError(f"bins is at most {_MOST_BINS:,}, not {bins}")
    villain, runouts = _opposing(opponent, shared), list_runouts(shared, (), NO_SYMMETRY)

    def sweep(heroes: Array, weights: Floats) -> Floats:
        ranges = Ranges(np.array([heroes, weights]), len(shared))

        def add_boards(start: int, stop: int, totals: Floats) -> None:
            sweep_histograms(ranges, runouts[start:stop], totals)

        return sum_chunks(add_boards, len(runouts), 294, (COUNT, bins + 2), workers, None)

    can_meet = avoiding(shared) & (unblocked(np.sign(villain)) > 0)
    totals = sweep(can_meet, villain)
    # A combo that blocks nearly all of the range would lose the rest to rounding.
    for combo in np.flatnonzero(can_meet & (unblocked(villain) < 1e-4 * villain.sum())):
        totals[combo] = sweep(np.arange(COUNT) == combo, villain * avoiding(tuple(COMBOS[combo])))[
            combo
        ]
    totals /= np.where(can_meet, totals[:, :bins].sum(axis=1), np.nan)[:, None]
    return _Histograms(totals[:, :bins].copy(), totals[:, bins].copy(), totals[:, bins + 1].copy())


def _opposing(opponent: Player, seen: tuple[int, ...]) -> Floats:
    weights = as_range(opponent, 1).without(seen).weights
    if not weights.any():
        raise InputError("no possible deal: known cards block the opponent's whole range")
    scaled: Floats = weights / weights.max()
    return scaled


def _checked_spot(board: Cards, hole: Cards | None) -> tuple[tuple[int, ...], tuple[int, ...]]:
    held, shared = read_hole(hole, 0), read_board(board)
    check_deal({0: held}, shared, (), 1)
    return held, shared


@overload
def canonical(board: Cards, hole: None = None) -> tuple[int, ...]: ...
@overload
def canonical(board: Cards, hole: Cards) -> tuple[tuple[int, ...], tuple[int, ...]]: ...
def canonical(board: Cards, hole: Cards | None = None) -> tuple[object, ...]:
    """The least relabelling of suits, with cards sorted high to low: a board, or (board, hole)."""
    held, shared = map(card_row, _checked_spot(board, hole))
    canonical_rows(shared, held, shared, held)
    new_board, new_hole = tuple(shared[0].tolist()), tuple(held[0].tolist())
    return new_board if hole is None else (new_board, new_hole)


@overload
def canonical_many(boards: Rows, holes: None = None, *, workers: int = 1) -> CardArray: ...
@overload
def canonical_many(
    boards: Rows, holes: Rows, *, workers: int = 1
) -> tuple[CardArray, CardArray]: ...
def canonical_many(
    boards: Rows, holes: Rows = None, *, workers: int = 1
) -> CardArray | tuple[CardArray, CardArray]:
    """`canonical` for each row: an array of boards, or (boards, holes). Padding goes last."""
    shapes = [
        CardRows.of(rows, "boards and holes", 5).shape
        for rows in (boards, holes)
        if rows is not None
    ]
    if len(shape := max(shapes, key=len, default=())) != 1:
        raise InputError("canonical_many takes rows of cards; canonical takes a single board")
    board_rows = CardRows.beside(boards, "boards", 5, shape[0])
    hole_rows = CardRows.beside(holes, "holes", 2, shape[0])
    board_rows.fit_text()
    new_boards, new_holes = (
        np.empty((*shape, rows.width), np.uint8) for rows in (board_rows, hole_rows)
    )

    def relabel(start: int, stop: int) -> None:
        old = board_rows.read(start, stop), hole_rows.read(start, stop)
        if (bad := canonical_rows(*old, new_boards[start:stop], new_holes[start:stop])) >= 0:
            with explaining_row(start + bad):
                _checked_spot(board_rows.cards(start + bad), hole_rows.cards(start + bad))

    run_chunks(relabel, shape[0], 1 << 16, workers)
    return new_boards if holes is None else (new_boards, new_holes)


def canonical_boards(n_cards: int) -> tuple[CardArray, Array]:
    """The canonical boards of that size in ascending order, and how many boards each stands for."""
    if whole_number(n_cards, "n_cards", least=1) > 5:
        raise InputError(f"a board has at most 5 cards, not {n_cards}")
    keys = np.zeros(1, np.int32)
    for cards in canonical_many(all_combinations(52, n_cards)).T:
        keys = keys << 6 | cards
    distinct, multiplicities = np.unique(keys, return_counts=True)
    return (distinct[:, None] >> 6 * np.arange(n_cards)[::-1] & 63).astype(np.uint8), multiplicities
