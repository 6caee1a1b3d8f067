"""The results of showdowns and all-in EV, and how they explain themselves."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import field
from typing import Any

import numpy as np

from fasteval._base.messages import seat_names
from fasteval._base.results import Result, plain
from fasteval._base.tables import AMOUNT, Table, Tabular, spread
from fasteval._base.types import Array, Floats, Scores
from fasteval._model.cards import format_cards
from fasteval._model.rankings import low_name
from fasteval._model.spots import Spot
from fasteval._model.subjects import Named, board_note, player_names
from fasteval._model.variant import variant_named
from fasteval._scoring.categories import category
from fasteval._scoring.description import describe

Seats = tuple[int, ...]
_HALVES = ("high_winners", "low_winners")


class Pot(Result):
    """One pot of a `Showdown`: its `amount`, `contenders` and `winners`, and its `shares` by seat.

    >>> main, side = showdown(["AhAd", "KhKd", "QhQd"], "2c7d9h3s4c", [100, 300, 300]).pots
    >>> side.amount, side.contenders, side.winners, side.shares
    (400, (1, 2), (1,), (0, 400, 0))
    """

    amount: int
    contenders: Seats
    winners: Seats
    shares: tuple[int, ...]
    _halves: tuple[Seats, Seats] | None = field(default=None, repr=False)  # only in hi/lo

    @property
    def high_winners(self) -> Seats:
        """The seats that won the high half, or the whole pot where there is no low."""
        return self._halves[0] if self._halves else self.winners

    @property
    def low_winners(self) -> Seats:
        """The seats that won the low half; none if the high took all."""
        return self._halves[1] if self._halves else ()

    def to_dict(self) -> dict[str, Any]:
        names = ("contenders", "winners", *_HALVES * bool(self._halves))
        return super().to_dict() | _flags(self, names, len(self.shares))


class _Lows:
    """The lows of a showdown, which are all 0 unless its variant is hi/lo."""

    scores: Scores
    _low_scores: Scores | None

    @property
    def low_scores(self) -> Scores:
        """As `evaluate_low` gives them; 0 for a hand that is folded or unseen."""
        return np.zeros_like(self.scores) if self._low_scores is None else self._low_scores

    @property
    def low_places(self) -> Array:
        """As `places`, among the hands that have a low."""
        return places_of(self.low_scores)

    def _lows_as_dict(self) -> dict[str, Any]:
        names = () if self._low_scores is None else ("low_scores", "low_places")
        return {name: plain(getattr(self, name)) for name in names}


class Showdown(_Lows, Tabular, Result):
    """The result of `showdown`: how the hands ranked, and where the chips went.

    `scores`, `places`, `refunds` and `payouts` are by seat, and payouts include refunds. A tie at
    the top gives the places 1, 1, 3. A folded or unseen hand has place 0, unless it is the only one
    left. `winners` are the seats in first place, and `pots` has each `Pot`, the main one first.

    >>> result = showdown(["AhKd", "AsKc", "QhQd"], "Ac7d9h3s4c", [100, 100, 250])
    >>> result.places.tolist(), result.payouts.tolist(), result.winners
    ([1, 1, 3], [150, 150, 150], (0, 1))
    """

    scores: Scores
    places: Array
    winners: Seats
    pots: tuple[Pot, ...]
    refunds: Array
    payouts: Array
    _spot: Spot = field(repr=False)
    _low_scores: Scores | None = field(default=None, repr=False)

    @property
    def high_winners(self) -> Seats:
        """The seats with the best high hand."""
        return in_first_place(self.places)

    @property
    def low_winners(self) -> Seats:
        """The seats with the best low; none if there is no low."""
        return in_first_place(self.low_places)

    def to_dict(self) -> dict[str, Any]:
        names = ("winners", *_HALVES * self._spot.variant.has_low)
        return super().to_dict() | self._lows_as_dict() | _flags(self, names, len(self.scores))

    def __reduce__(self) -> tuple[Any, ...]:
        """The spot follows as plain data."""
        *cards, variant = self._spot
        return Showdown, tuple((vars(self) | {"_spot": None}).values()), (*cards, variant.name)

    def __setstate__(self, spot: tuple[Any, ...]) -> None:
        holes, board, dead, variant = spot
        vars(self)["_spot"] = Spot(holes, board, dead, variant_named(variant))

    def _table(self) -> Table:
        holes = list(map(format_cards, self._spot.holes))
        hands = [
            _hand(self, seat).removeprefix(": ") * bool(score)
            for seat, score in enumerate(self.scores)
        ]
        lows = {"low": list(map(low_name, self.low_scores))} if self._spot.variant.has_low else {}
        chips = {"place": self.places, "refund": self.refunds, "payout": self.payouts}
        columns = {"seat": range(len(holes)), "hole": holes, "hand": hands}
        note = board_note(((), self._spot.board)).strip()
        return Table(columns | lows | chips, note, exceptions=dict.fromkeys(chips, ","))

    def __str__(self) -> str:
        return "\n".join(explain_showdown(self, first_seat=0))


class PotEquity(Result):
    """One pot of an `AllInEV`: its `amount`, its `contenders`, and their `equity` by seat.

    >>> main, side = allin_ev(["AhKh", "QsQd", "7c7d"], "", [100, 300, 300]).pots
    >>> side.amount, side.contenders, [round(share, 2) for share in side.equity]
    (400, (1, 2), [0.0, 0.8, 0.2])
    """

    amount: int
    contenders: tuple[int, ...]
    equity: tuple[float, ...]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | _flags(self, ["contenders"], len(self.equity))


class Estimated(Named):
    """For the result of an all-in, which is sampled if its ranges have too many deals."""

    stderr: Floats
    exact: bool

    def __post_init__(self) -> None:
        if not len(self.stderr):  # in the pickles of older formats, which are all exact
            by_seat, *_ = vars(self).values()
            vars(self)["stderr"] = np.zeros_like(by_seat)
        super().__post_init__()  # type: ignore[misc]

    def _note(self) -> str:
        """Known hands are always exact, which then goes without saying."""
        has_ranges = any(isinstance(name, str) for name in self._subject[0])
        precision = "Exact." if self.exact else "Sampled."
        return (board_note(self._subject) + precision * has_ranges).strip()

    def _seat_table(self, **amounts: Floats) -> Table:
        seats = len(self.stderr)
        players = {"seat": range(seats), "hole": player_names(self._subject, seats)}
        errors = {} if self.exact else {"stderr": self.stderr}
        forms = {"net": f"+{AMOUNT}", "stderr": ",.4f"}
        return Table({**players, **amounts, **errors}, self._note(), AMOUNT, forms)


class AllInEV(Estimated, Tabular, Result):
    """The result of `allin_ev`. `pots` has a `PotEquity` for each pot.

    By seat, `payouts` are the expected chips, refunds included, and `net` is that less the bet.
    `stderr` is the standard error of both, in chips. It is 0 if the result is `exact`.

    >>> allin_ev(["AhKh", "QsQd"], "2h7hJc", [100, 100]).net.round(2).tolist()
    [8.89, -8.89]
    """

    payouts: Floats
    net: Floats
    pots: tuple[PotEquity, ...]
    stderr: Floats = field(default_factory=lambda: np.zeros(0))
    exact: bool = True

    def _table(self) -> Table:
        return self._seat_table(payout=self.payouts, net=self.net)

    def __str__(self) -> str:
        holes = [hole and f" ({hole})" for hole in player_names(self._subject, len(self.net))]
        errors = [f", with a standard error of {e:,.4f}" if e else "" for e in self.stderr]
        lines = [
            f"Seat {seat}{holes[seat]} expects {payout:,.2f} ({net:+,.2f}){errors[seat]}."
            for seat, (payout, net) in enumerate(zip(self.payouts, self.net, strict=True))
        ]
        pots = explain_equities(self.pots, first_seat=0)
        return "\n".join([self._note(), *pots, *lines]).lstrip()


class Showdowns(_Lows, Tabular, Result):
    """The result of `showdown_many`: the `scores`, `places` and `payouts` of each row and seat.

    >>> showdown_many([["AhAd", "KhKd"], ["2h2d", "KhKd"]], "5c7d9h3sJc").places.tolist()
    [[1, 2], [2, 1]]
    """

    scores: Scores
    places: Array
    payouts: Array
    _low_scores: Scores | None = field(default=None, repr=False)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | self._lows_as_dict()

    def _table(self) -> Table:
        scores = spread(score=self.scores, low_score=self._low_scores)
        outcomes = spread(payout=self.payouts, place=self.places)
        return Table({"row": range(len(self.scores)), **outcomes, **scores})


class AllInEVs(Tabular, Result):
    """The result of `allin_ev_many`: the expected `payouts` and `net` of each row and seat.

    >>> allin_ev_many([["AhKh", "QsQd"]], "2h7hJc", [[100, 100]]).payouts.round(1).tolist()
    [[108.9, 91.1]]
    """

    payouts: Floats
    net: Floats

    def _table(self) -> Table:
        numbers = spread(payout=self.payouts, net=self.net)
        return Table({"row": range(len(self.net)), **numbers}, floats=AMOUNT)


def places_of(scores: Scores) -> Array:
    """Along the last axis; 0 for a score of 0."""
    ahead = (scores[..., None, :] > scores[..., None]).sum(axis=-1, dtype=np.int8)
    places: Array = (ahead + 1) * (scores > 0)
    return places


def in_first_place(places: Array) -> Seats:
    return tuple(seat for seat, place in enumerate(places.tolist()) if place == 1)


def _flags(result: Result, names: Iterable[str], seats: int) -> dict[str, list[bool]]:
    """The sets of seats with these names."""
    return {name: [seat in getattr(result, name) for seat in range(seats)] for name in names}


def explain_showdown(result: Showdown, first_seat: int) -> Iterator[str]:
    """Lines of text, with seats counted from `first_seat`."""
    for seat, refund in enumerate(result.refunds.tolist(), start=first_seat):
        if refund:
            yield f"Uncalled {refund:,} goes back to seat {seat}."
    for number, pot in enumerate(result.pots):
        yield _heading(result.pots, number, first_seat)
        for seat in pot.winners:
            yield f"  Seat {seat + first_seat} {_winnings(result, pot, seat)}."
    if not result.pots:
        for place, seat in _ranked(result.places):
            yield f"Place {place} is seat {seat + first_seat}{_hand(result, seat)}."
        for place, seat in _ranked(result.low_places):
            low = low_name(result.low_scores[seat])
            yield f"Place {place} for the low is seat {seat + first_seat}: {low}."


def _ranked(places: Array) -> list[tuple[int, int]]:
    return sorted((place, seat) for seat, place in enumerate(places.tolist()) if place)


def _winnings(result: Showdown, pot: Pot, seat: int) -> str:
    if not pot.low_winners or len(pot.contenders) == 1:
        verb = "wins" if len(pot.winners) == 1 else "splits it for"
        return f"{verb} {pot.shares[seat]:,}{_hand(result, seat)}"
    halves = {
        "high": (pot.high_winners, _hand(result, seat)),
        "low": (pot.low_winners, f": {low_name(result.low_scores[seat])}"),
    }
    won = [
        f"{'wins' if len(winners) == 1 else 'splits'} the {half}{hand}"
        for half, (winners, hand) in halves.items()
        if seat in winners
    ]
    return f"gets {pot.shares[seat]:,}. It {', and '.join(won)}"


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
        return " without a showdown"
    if not hole:  # in a view of a hand
        return f": {category(score).name.replace('_', ' ').capitalize()}"
    hand = describe(hole, result._spot.board, variant=result._spot.variant.name)
    return f": {hand} ({format_cards(hand.best_five)})"
