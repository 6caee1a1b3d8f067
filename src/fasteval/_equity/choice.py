"""`equity`: reads the players and chooses the method."""

from collections.abc import Iterable

from fasteval._equity.known import known_equity
from fasteval._equity.results import Equity
from fasteval._errors import InputError, seat_name
from fasteval._spots import per_seat, read_spot
from fasteval._types import Cards


def equity(players: Iterable[Cards], board: Cards | None = "", dead: Cards | None = "") -> Equity:
    """Each player's share of the pot, over all run-outs."""
    spot = read_spot(per_seat(players, "players"), board, dead)
    if () in spot.holes:
        raise InputError(f"{seat_name(spot.holes.index(()))} has no cards")
    return known_equity(*spot)
