"""One showdown or all-in: checked here, then settled as a batch of one row."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from fasteval._base.errors import InputError
from fasteval._base.messages import fault
from fasteval._base.types import Array, Cards, Chips
from fasteval._core.cards import is_missing
from fasteval._core.pots import allin_rows, showdown_rows
from fasteval._model.chips import chips
from fasteval._model.seats import button_at, per_seat, seat_at
from fasteval._model.spot_rows import as_one_row
from fasteval._model.spots import Spot, read_spot
from fasteval._model.variant import variant_named
from fasteval._showdown.results import AllInEV, Pot, PotEquity, Showdown, in_first_place, places_of


class BetArrays(NamedTuple):
    """Chips and folds, as the kernels take them."""

    contributions: Array
    folded: Array | None
    dead_money: Array
    has_gaps: bool = False


def showdown(
    holes: Iterable[Cards | None],
    board: Cards | None,
    contributions: Iterable[Chips | None] | None = None,
    *,
    folded: Iterable[int] = (),
    button: int | None = None,
    dead_money: Chips = 0,
    variant: str = "holdem",
) -> Showdown:
    """Rank the hands and, given each seat's chips for the whole hand, settle every pot.

    >>> showdown(["AhAd", "KhKd", "QhQd"], "2c7d9h3s4c", [1000, 1500, 2200])
    Uncalled 700 goes back to seat 2.
    Main pot of 3,000, contested by seats 0, 1 and 2:
      Seat 0 wins 3,000: Pair of aces (AhAd9h7d4c).
    Side pot 1 of 1,000, contested by seats 1 and 2:
      Seat 1 wins 1,000: Pair of kings (KhKd9h7d4c).

    `contributions` include any uncalled bet. `folded` lists seats, and `dead_money` joins the main
    pot. Odd chips go clockwise from the left of `button`, which is the last seat by default.
    A seat whose hole is None is empty if it has no chips either, and otherwise was never seen.
    """
    spot = read_spot(holes, board, None, variant_named(variant))
    seats = len(spot.holes)
    if contributions is None and chips(dead_money, "dead_money"):
        raise fault("dead_money_alone", "dead_money")
    bets = read_bets(
        spot, [0] * seats if contributions is None else contributions, folded, dead_money
    )
    buttons = np.array([button_at(button, seats)], np.int64)
    results = np.empty(seats, np.int16), np.empty(seats, np.int8), np.empty(seats, np.int64)
    found: list[Any] = []
    lows = np.empty(seats, np.int16) if spot.variant.has_low else None
    _, code = showdown_rows(as_one_row(spot), bets, buttons, *results, lows, found)
    if code:
        raise _explain(code, spot, bets)

    scores, places, payouts = results
    pots = tuple(Pot(*pot) for pot in found)
    refunds = payouts.copy()
    for pot in pots:
        refunds -= pot.shares
    winners = in_first_place(places if lows is None else (places == 1) | (places_of(lows) == 1))
    return Showdown(scores, places, winners, pots, refunds, payouts, spot, lows)


def allin_ev(
    holes: Iterable[Cards | None],
    board: Cards | None,
    contributions: Iterable[Chips | None],
    *,
    folded: Iterable[int] = (),
    dead: Cards | None = "",
    dead_money: Chips = 0,
    variant: str = "holdem",
) -> AllInEV:
    """Each seat's exact expected payout over all run-outs, in fractions of a chip.

    >>> allin_ev(["AhKh", "QsQd"], "2h7hJc", [100, 100], dead_money=15).payouts.round(2).tolist()
    [117.06, 97.94]

    The arguments are those of `showdown`, with a board of 0 to 5 cards. Folded holes and `dead`
    cards are out of the deck. An unseen hand in a contested pot is an error.
    """
    spot = read_spot(holes, board, dead, variant_named(variant))
    return expected_payouts(spot, read_bets(spot, contributions, folded, dead_money))


def expected_payouts(spot: Spot, bets: BetArrays) -> AllInEV:
    results = np.empty(len(spot.holes)), np.empty(len(spot.holes))
    found: list[Any] = []
    _, code = allin_rows(as_one_row(spot), bets, *results, 0, found)
    if code:
        raise _explain(code, spot, bets)
    pots = tuple(PotEquity(*pot) for pot in found)
    return AllInEV(*results, pots)._about((spot.holes, spot.board))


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
    if not isinstance(folded, Iterable):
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


def _explain(code: str, spot: Spot, bets: BetArrays) -> InputError:
    if code == "nobody_left":
        return fault(code, "folded")
    if code == "short_board":
        return fault(code, "board", count=len(spot.board))
    is_live = (bets.contributions > 0) & ~np.asarray(bets.folded)
    unseen = [seat for seat, hole in enumerate(spot.holes) if is_live[seat] and not hole]
    return fault(code, "holes", unseen)
