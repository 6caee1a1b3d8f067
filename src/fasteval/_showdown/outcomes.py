"""Every way in which an all-in can divide the chips, and its chance."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from fasteval._base.types import Array, Cards, Chips, Floats
from fasteval._core.exact import NO_SYMMETRY, equity_of_spot, list_runouts
from fasteval._core.pots import MAX_CHIPS
from fasteval._model.spot_rows import as_one_row
from fasteval._model.spots import Spot, read_spot
from fasteval._model.subjects import Subject
from fasteval._model.variant import variant_named
from fasteval._showdown.many import showdown_many
from fasteval._showdown.results import AllInEV
from fasteval._showdown.single import BetArrays, expected_payouts, read_bets

_PARTS_OF_A_CHIP = 5040  # so that up to ten hands split a pot, or half of it, with no odd chip
_CHUNK = 1 << 14


class Outcomes(NamedTuple):
    payouts: Floats  # by outcome and seat, in fractions of a chip
    chances: Floats
    contributions: Array
    subject: Subject


def list_outcomes(
    holes: Iterable[Cards | None],
    board: Cards | None,
    contributions: Iterable[Chips | None],
    folded: Iterable[int],
    dead: Cards | None,
    dead_money: Chips,
    variant: str,
) -> Outcomes:
    spot = read_spot(holes, board, dead, variant_named(variant))
    bets = read_bets(spot, contributions, folded, dead_money)
    expected = expected_payouts(spot, bets)
    contenders = max((pot.contenders for pot in expected.pots), key=len, default=())
    if len(contenders) < 2:
        payouts, chances = expected.payouts[None], np.ones(1)
    elif len(contenders) == 2 and not spot.variant.has_low:
        payouts, chances = _win_lose_or_tie(spot, expected, list(contenders))
    else:
        payouts, chances = _by_runout(spot, bets)
    return Outcomes(payouts, chances, bets.contributions, expected._subject)


def _win_lose_or_tie(spot: Spot, expected: AllInEV, seats: list[int]) -> tuple[Floats, Floats]:
    """Two hands need no list of boards: they are counted as for equity."""
    contested = [pot for pot in expected.pots if len(pot.contenders) == 2]
    at_stake = sum(pot.amount for pot in contested)
    certain = np.rint(expected.payouts - at_stake * np.array(contested[0].equity))
    payouts = np.tile(certain, (3, 1))
    payouts[:, seats] += at_stake * np.array([(1, 0), (0, 1), (0.5, 0.5)])

    others = (card for seat, hole in enumerate(spot.holes) if seat not in seats for card in hole)
    holes = [spot.holes[seat] for seat in seats]
    _, wins, ties, *_ = equity_of_spot(holes, spot.board, (*spot.dead, *others), spot.variant)
    return payouts, np.array([*wins, ties[0]])


def _by_runout(spot: Spot, bets: BetArrays) -> tuple[Floats, Floats]:
    gone = sum(spot.holes, spot.dead + spot.variant.missing)
    boards = list_runouts(spot.board, gone, NO_SYMMETRY)["cards"]
    largest = max(int(bets.contributions.max()), int(bets.dead_money[0]))
    parts = _PARTS_OF_A_CHIP if largest * _PARTS_OF_A_CHIP <= MAX_CHIPS else 1
    table = as_one_row(spot).holes[0], bets.contributions * parts, np.asarray(bets.folded)
    holes, contributions, folded = (
        np.stack([each]).repeat(min(len(boards), _CHUNK), 0) for each in table
    )

    counts: Counter[tuple[int, ...]] = Counter()
    for start in range(0, len(boards), _CHUNK):
        rows = len(chunk := boards[start : start + _CHUNK])
        payouts = showdown_many(
            holes[:rows],
            chunk,
            contributions[:rows],
            folded=folded[:rows],
            dead_money=bets.dead_money[0] * parts,
            variant=spot.variant.name,
        ).payouts
        # Neighbouring boards mostly end alike, so this counts runs of equal rows.
        changes = np.flatnonzero(payouts[1:] != payouts[:-1]) // payouts.shape[1] + 1
        edges = np.unique(np.r_[0, changes, rows])
        for row, length in zip(payouts[edges[:-1]].tolist(), np.diff(edges).tolist(), strict=True):
            counts[tuple(row)] += length
    return np.array(list(counts)) / parts, np.array(list(counts.values())) / len(boards)
