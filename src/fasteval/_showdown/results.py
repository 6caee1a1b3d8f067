"""The results of showdowns and all-in EV, and how they explain themselves."""

from collections.abc import Iterator, Sequence
from dataclasses import field
from typing import Any

from fasteval._base.messages import seat_names
from fasteval._base.results import Result
from fasteval._base.types import Array, Floats, Scores
from fasteval._model.cards import format_cards
from fasteval._model.spots import Spot
from fasteval._scoring.categories import category
from fasteval._scoring.description import describe


class Pot(Result):
    """One pot: the seats that contested it and won it, and the chips it paid to each seat."""

    amount: int
    contenders: tuple[int, ...]
    winners: tuple[int, ...]
    shares: tuple[int, ...]

    def to_dict(self) -> dict[str, Any]:
        seats = len(self.shares)
        sets = {
            "contenders": _flags(self.contenders, seats),
            "winners": _flags(self.winners, seats),
        }
        return super().to_dict() | sets


class Showdown(Result):
    """How the hands ranked and where the chips went. Payouts include refunds."""

    scores: Scores
    places: Array
    winners: tuple[int, ...]
    pots: tuple[Pot, ...]
    refunds: Array
    payouts: Array
    _spot: Spot = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"winners": _flags(self.winners, len(self.scores))}

    def __str__(self) -> str:
        return "\n".join(explain_showdown(self, first_seat=0))


class PotEquity(Result):
    """One pot: the seats that contest it, and each seat's equity in it."""

    amount: int
    contenders: tuple[int, ...]
    equity: tuple[float, ...]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"contenders": _flags(self.contenders, len(self.equity))}


class AllInEV(Result):
    """Each seat's expected payout, refund included, and the same less its contribution."""

    payouts: Floats
    net: Floats
    pots: tuple[PotEquity, ...]

    def __str__(self) -> str:
        lines = [
            f"Seat {seat} expects {payout:,.2f} ({net:+,.2f})."
            for seat, (payout, net) in enumerate(zip(self.payouts, self.net, strict=True))
        ]
        return "\n".join([*explain_equities(self.pots, first_seat=0), *lines])


class Showdowns(Result):
    """Scores, places and payouts for each row and seat."""

    scores: Scores
    places: Array
    payouts: Array


class AllInEVs(Result):
    """Expected payouts, and the same less contributions, for each row and seat."""

    payouts: Floats
    net: Floats


def _flags(members: tuple[int, ...], seats: int) -> list[bool]:
    return [seat in members for seat in range(seats)]


def explain_showdown(result: Showdown, first_seat: int) -> Iterator[str]:
    """Lines of text, with seats counted from `first_seat`."""
    for seat, refund in enumerate(result.refunds.tolist(), start=first_seat):
        if refund:
            yield f"Uncalled {refund:,} goes back to seat {seat}."
    for number, pot in enumerate(result.pots):
        yield _heading(result.pots, number, first_seat)
        verb = "wins" if len(pot.winners) == 1 else "splits it for"
        for seat in pot.winners:
            yield f"  Seat {seat + first_seat} {verb} {pot.shares[seat]:,}{_hand(result, seat)}"
    if not result.pots:
        ranked = [(place, seat) for seat, place in enumerate(result.places.tolist()) if place]
        for place, seat in sorted(ranked):
            yield f"Place {place} is seat {seat + first_seat}{_hand(result, seat)}"


def explain_equities(pots: tuple[PotEquity, ...], first_seat: int) -> Iterator[str]:
    for number, pot in enumerate(pots):
        yield _heading(pots, number, first_seat)
        for seat in pot.contenders:
            yield f"  Seat {seat + first_seat} has {pot.equity[seat]:.2%}."


def _heading(pots: Sequence[Pot | PotEquity], number: int, first_seat: int) -> str:
    name = "Main pot" if len(pots) > 1 else "Pot"
    if number:
        name = f"Side pot {number}"
    seats = [seat + first_seat for seat in pots[number].contenders]
    among = f"contested by {seat_names(*seats)}" if len(seats) > 1 else "uncontested"
    return f"{name} of {pots[number].amount:,}, {among}:"


def _hand(result: Showdown, seat: int) -> str:
    score, hole = result.scores[seat], result._spot.holes[seat]
    if not score:
        return " without a showdown."
    if not hole:  # in a view of a hand
        return f": {category(score).name.replace('_', ' ').capitalize()}."
    hand = describe(hole, result._spot.board)
    return f": {hand} ({format_cards(hand.best_five)})."
