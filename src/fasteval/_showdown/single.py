"""One showdown: checked here, then settled as a batch of one row."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from fasteval._base.messages import fault
from fasteval._base.types import Cards, Chips
from fasteval._core.pots import showdown_rows
from fasteval._model.chips import chips
from fasteval._model.seats import button_at
from fasteval._model.spot_rows import as_one_row
from fasteval._model.spots import read_spot
from fasteval._model.variant import variant_named
from fasteval._showdown.bets import explain_fault, read_bets
from fasteval._showdown.results import Pot, Showdown, in_first_place, places_of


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
        raise explain_fault(code, spot, bets)

    scores, places, payouts = results
    pots = tuple(Pot(*pot) for pot in found)
    refunds = payouts.copy()
    for pot in pots:
        refunds -= pot.shares
    winners = in_first_place(places if lows is None else (places == 1) | (places_of(lows) == 1))
    return Showdown(scores, places, winners, pots, refunds, payouts, spot, lows)
