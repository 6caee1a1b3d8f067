"""The results of showdowns and all-in EV, and how they explain themselves."""

from collections.abc import Iterable
from typing import Any

from fasteval._base.errors import seat_name, seat_number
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
    _spot: Spot

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"winners": _flags(self.winners, len(self.scores))}

    def __str__(self) -> str:
        lines = [
            f"Uncalled {refund:,} goes back to {seat_name(seat)}."
            for seat, refund in enumerate(self.refunds.tolist())
            if refund
        ]
        for number, pot in enumerate(self.pots):
            lines.append(_heading(number, len(self.pots), pot.amount, pot.contenders))
            verb = "wins" if len(pot.winners) == 1 else "splits it for"
            lines += [
                f"  {seat_name(seat).capitalize()} {verb} {pot.shares[seat]:,}{self._hand(seat)}"
                for seat in pot.winners
            ]
        if not self.pots:
            ranked = sorted(
                (place, seat) for seat, place in enumerate(self.places.tolist()) if place
            )
            lines += [
                f"Place {place} is {seat_name(seat)}{self._hand(seat)}" for place, seat in ranked
            ]
        return "\n".join(lines)

    def _hand(self, seat: int) -> str:
        if not self.scores[seat]:
            return " without a showdown."
        if not self._spot.holes[seat]:  # in a view of a hand
            return f": {category(self.scores[seat]).name.replace('_', ' ').capitalize()}."
        hand = describe(self._spot.holes[seat], self._spot.board)
        return f": {hand} ({format_cards(hand.best_five)})."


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
            f"{seat_name(seat).capitalize()} expects {payout:,.2f} ({net:+,.2f})."
            for seat, (payout, net) in enumerate(zip(self.payouts, self.net, strict=True))
        ]
        return "\n".join([*explain_equities(self.pots), *lines])


def explain_equities(pots: tuple[PotEquity, ...]) -> Iterable[str]:
    for number, pot in enumerate(pots):
        yield _heading(number, len(pots), pot.amount, pot.contenders)
        for seat in pot.contenders:
            yield f"  {seat_name(seat).capitalize()} has {pot.equity[seat]:.2%}."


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


def _heading(number: int, pots: int, amount: int, contenders: tuple[int, ...]) -> str:
    name = "Pot" if pots == 1 else f"Side pot {number}" if number else "Main pot"
    *others, last = (str(seat_number(seat)) for seat in contenders)
    among = f"contested by seats {', '.join(others)} and {last}" if others else "uncontested"
    return f"{name} of {amount:,}, {among}:"
