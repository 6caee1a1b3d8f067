"""The chips and folds of one hand, and the words for a hand that cannot be settled."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from fasteval._base.errors import InputError
from fasteval._base.messages import fault
from fasteval._base.types import Array, Chips
from fasteval._core.cards import is_missing
from fasteval._model.chips import chips
from fasteval._model.seats import per_seat, seat_at
from fasteval._model.spots import Spot


class BetArrays(NamedTuple):
    """Chips and folds, as the kernels take them."""

    contributions: Array
    folded: Array | None
    dead_money: Array
    has_gaps: bool = False


def read_bets(
    spot: Spot, contributions: Iterable[Chips | None], folded: Iterable[int], dead_money: Chips
) -> BetArrays:
    seats = len(spot.holes)
    amounts = [0] * seats
    for seat, bet in enumerate(per_seat(contributions, "contributions", seats)):
        if not is_missing(bet):
            amounts[seat] = chips(bet, "contributions", "the contribution", seat)
        elif spot.holes[seat]:
            raise fault("no_contribution", "contributions", [seat])
    if not hasattr(folded, "__iter__"):
        raise TypeError(f"folded must be a list of seats, not {type(folded).__name__}")
    has_folded = np.zeros(seats, bool)
    for seat in folded:
        at = seat_at(seat, seats, "folded")
        if has_folded[at]:
            raise fault("folded_twice", "folded", [at])
        has_folded[at] = True
    return BetArrays(
        np.array(amounts, np.int64),
        has_folded,
        np.array([chips(dead_money, "dead_money")], np.int64),
    )


def explain_fault(code: str, spot: Spot, bets: BetArrays) -> InputError:
    if code == "nobody_left":
        return fault(code, "folded")
    if code == "short_board":
        return fault(code, "board", count=len(spot.board))
    is_live = (bets.contributions > 0) & ~np.asarray(bets.folded)
    unseen = [seat for seat, hole in enumerate(spot.holes) if is_live[seat] and not hole]
    return fault(code, "holes", unseen)
