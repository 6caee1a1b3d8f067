"""One showdown or all-in: checked here, then settled as a batch of one row."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from fasteval._base.errors import InputError, seat_name
from fasteval._base.types import Array, Cards, Chips
from fasteval._core.cards import is_missing
from fasteval._core.pots import MAX_CHIPS, allin_rows, showdown_rows
from fasteval._model.card_rows import card_row
from fasteval._model.cards import NO_CARD
from fasteval._model.chips import chips
from fasteval._model.seats import button_at, per_seat, seat_at
from fasteval._model.spots import Spot, read_spot
from fasteval._showdown.results import AllInEV, Pot, PotEquity, Showdown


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
) -> Showdown:
    """Rank the hands and, given each seat's chips for the whole hand, settle every pot.

    A seat without cards is empty if it has no chips either, and otherwise was never seen.
    """
    spot = read_spot(holes, board, None)
    seats = len(spot.holes)
    if contributions is None and chips(dead_money, "dead_money"):
        raise InputError("dead_money needs contributions")
    stakes = _stakes(
        spot, [0] * seats if contributions is None else contributions, folded, dead_money
    )
    buttons = np.array([button_at(button, seats)], np.int64)
    results = np.empty(seats, np.int16), np.empty(seats, np.int8), np.empty(seats, np.int64)
    found: list[Any] = []
    _, fault = showdown_rows(_cards(spot), stakes, buttons, results, found)
    if fault:
        raise InputError(_explain(fault, spot, stakes))

    scores, places, payouts = results
    pots = tuple(Pot(*pot) for pot in found)
    won = [sum(shares) for shares in zip(*(pot.shares for pot in pots), strict=True)]
    winners = tuple(seat for seat, place in enumerate(places.tolist()) if place == 1)
    return Showdown(scores, places, winners, pots, payouts - (won or 0), payouts, spot)


def allin_ev(
    holes: Iterable[Cards | None],
    board: Cards | None,
    contributions: Iterable[Chips | None],
    *,
    folded: Iterable[int] = (),
    dead: Cards | None = "",
    dead_money: Chips = 0,
) -> AllInEV:
    """Each seat's exact expected payout over all run-outs, in fractions of a chip."""
    spot = read_spot(holes, board, dead)
    stakes = _stakes(spot, contributions, folded, dead_money)
    results = np.empty(len(spot.holes)), np.empty(len(spot.holes))
    found: list[Any] = []
    _, fault = allin_rows(_cards(spot), stakes, results, 0, found)
    if fault:
        raise InputError(_explain(fault, spot, stakes))
    return AllInEV(*results, tuple(PotEquity(*pot) for pot in found))


def _cards(spot: Spot) -> tuple[Array, Array, Array]:
    holes = np.array([[hole or (NO_CARD, NO_CARD) for hole in spot.holes]], np.uint8)
    return holes, card_row(spot.board), card_row(spot.dead)


def _stakes(
    spot: Spot, contributions: Iterable[Chips | None], folded: Iterable[int], dead_money: Chips
) -> BetArrays:
    seats = len(spot.holes)
    bets = [
        0 if not hole and is_missing(bet) else _contribution(bet, seat)
        for seat, (bet, hole) in enumerate(
            zip(per_seat(contributions, "contributions", seats), spot.holes, strict=True)
        )
    ]
    if not isinstance(folded, Iterable):
        raise TypeError(f"folded must be a list of seats, not {type(folded).__name__}")
    has_folded = np.zeros(seats, bool)
    for seat in folded:
        at = seat_at(seat, seats, "folded")
        if has_folded[at]:
            raise InputError(
                f"folded has {seat_name(at)} twice: it lists seats, not a flag for each"
            )
        has_folded[at] = True
    return BetArrays(
        np.array(bets, np.int64),
        has_folded,
        np.array([chips(dead_money, "dead_money")], np.int64),
    )


def _contribution(bet: Chips | None, seat: int) -> int:
    if type(bet) is int and 0 <= bet <= MAX_CHIPS:  # spares making the name below
        return bet
    if is_missing(bet):
        raise InputError(f"{seat_name(seat)} has cards but no contribution")
    return chips(bet, f"the contribution of {seat_name(seat)}")


def _explain(fault: str, spot: Spot, stakes: BetArrays) -> str:
    bets, folded = stakes.contributions, np.asarray(stakes.folded)
    unseen = " and ".join(
        seat_name(seat)
        for seat, hole in enumerate(spot.holes)
        if bets[seat] and not (hole or folded[seat])
    )
    return {
        "nobody left": "nobody is left in the hand: every seat has folded or is empty",
        "short board": f"a contested showdown needs 5 board cards, not {len(spot.board)}; "
        "all-in EV works on any street",
        "nothing shown": f"a pot is contested, but no hand in it is shown: {unseen} are unseen",
        "unseen contender": f"all-in EV needs every contender's cards, but has none for {unseen}",
    }[fault]
