"""Players' results over many hands."""

import struct
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC

import numpy as np

from fasteval._base.results import Result
from fasteval._base.tables import Table, Tabular
from fasteval._base.types import Array, Floats
from fasteval.histories._identities import (
    BIG_BLINDS,
    Chosen,
    Names,
    Person,
    anonymous_names,
    note_on_left_out,
)
from fasteval.histories._replay import ReplayedHand
from fasteval.histories._terms import Money

_MOST_POINTS = 5000  # of a curve
# A hand of a curve, kept small as there may be millions.
_POINT = np.dtype([("time", "u4"), ("won", "f4"), ("allin_won", "f4"), ("showdown", "?")])
_pack = struct.Struct("=Iff?").pack


class Winnings(Tabular, Result, module="fasteval.histories"):
    """The result of `winnings`, with a row for each player, site and currency, most hands first.

    `won` and `allin_won` are the sums of those of `ReplayedHand`, over the row's `hands`.
    `bb_per_100` and `allin_bb_per_100` are the same in big blinds for every 100 hands.
    Tournaments are totalled in big blinds, as the currency "bb". Of all the hands that were `seen`,
    those `left_out` had no result. `anonymous` counts the seats that are no one person's,
    and `without_hero` the hands that the heroes' totals lack.

    >>> result = winnings(replay("examples/hand.txt"))
    >>> result.players, result.currencies, result.bb_per_100.tolist()
    (['Ann'], ['USD'], [-4000.0])
    """

    players: list[str]
    sites: list[str | None]  # None where names are joined
    currencies: list[str | None]
    hands: Array
    won: list[Money | float]
    allin_won: Floats
    bb_per_100: Floats
    allin_bb_per_100: Floats
    seen: int
    left_out: int
    anonymous: int
    without_hero: int
    # By currency, rows of: hands so far, won, allin_won, won with a showdown, and won without.
    _curves: dict[str | None, Floats] = field(repr=False)

    def _table(self) -> Table:
        columns = {
            "player": self.players,
            **({"site": [site or "all" for site in self.sites]} if len({*self.sites}) > 1 else {}),
            "currency": [currency or "unstated" for currency in self.currencies],
            "hands": self.hands,
            "won": np.array(self.won, float),
            "allin_won": self.allin_won,
        }
        rates = {"bb_per_100": self.bb_per_100, "allin_bb_per_100": self.allin_bb_per_100}
        note = note_on_left_out(self.left_out, self.seen, self.anonymous, self.without_hero)
        return Table(columns | rates, note, "+,.2f", {"hands": ","} | dict.fromkeys(rates, "+,.1f"))


@dataclass(slots=True)
class _Account:
    """One player's results in one currency."""

    hands: int = 0
    won: Money = 0
    allin_won: float = 0
    blinds: float = 0
    allin_blinds: float = 0

    def add(self, won: Money, allin_won: float, blinds: float, allin_blinds: float) -> None:
        self.hands += 1
        self.won += won
        self.allin_won += allin_won
        self.blinds += blinds
        self.allin_blinds += allin_blinds

    def totals(self, in_blinds: bool) -> tuple[Money | float, float]:
        return (self.blinds, self.allin_blinds) if in_blinds else (self.won, self.allin_won)


def winnings(
    hands: Iterable[ReplayedHand], *, player: Names = None, curves: bool = True
) -> Winnings:
    """Total the hands from `replay` for one `player`, or else for the heroes, or else for everyone.

    Sites and currencies are kept apart, but several names as `player` are joined as one person's.
    `curves` keeps what `plot.winnings` draws, which takes 13 bytes for each hand of the player or
    a hero while they are read.

    The rows with most hands come first. A `player` who is in no hand with a result is an error.

    >>> winnings(replay("examples/hand.txt"), player="Bo")
    player  currency  hands     won  allin_won  bb_per_100  allin_bb_per_100
    Bo      USD           1  +38.00      -4.47    +3,800.0            -446.7
    """
    chosen = Chosen(player, "player")
    accounts: defaultdict[tuple[Person, str | None], _Account] = defaultdict(_Account)
    points: defaultdict[str | None, bytearray] = defaultdict(bytearray)  # by currency
    is_for_everyone = not chosen.names
    seen = left_out = anonymous = without_hero = time = 0
    for hand in hands:
        if not isinstance(hand, ReplayedHand):
            raise TypeError(f"expected the hands from histories.replay, not {type(hand).__name__}")
        seen += 1
        if not (hand.players and hand.won and hand.allin_won and hand.showdown and hand.big_blind):
            left_out += 1
            continue
        if is_for_everyone and hand.hero is not None:
            is_for_everyone, anonymous = False, 0
            accounts.clear()
        without_hero += hand.hero is None
        venue, big_blind = hand.venue or hand.site, float(hand.big_blind)
        is_tournament = hand.tournament or hand.currency == "chips"
        currency = BIG_BLINDS if is_tournament else hand.currency
        nameless = anonymous_names(hand.site, venue)
        for seat, name in enumerate(hand.players):
            if is_for_everyone and nameless and nameless.fullmatch(name):
                anonymous += 1
            elif is_for_everyone or (name in chosen.names if chosen.names else name == hand.hero):
                account = accounts[chosen.person(name, venue), currency]
                won, allin_won = hand.won[seat], hand.allin_won[seat]
                blinds, allin_blinds = float(won) / big_blind, allin_won / big_blind
                account.add(won, allin_won, blinds, allin_blinds)
                if curves and not is_for_everyone:
                    time = _seconds(hand) or time  # without one, it follows the hand before it
                    amounts = (blinds, allin_blinds) if is_tournament else (won, allin_won)
                    points[currency] += _pack(time, *amounts, hand.showdown[seat])
    if left_out < seen:
        chosen.check_all_were_found()

    keys = sorted(accounts, key=lambda key: -accounts[key].hands)
    rows = [accounts[key] for key in keys]
    totals = [accounts[key].totals(in_blinds=key[1] == BIG_BLINDS) for key in keys]
    return Winnings(
        players=[name for (name, _), _ in keys],
        sites=[site for (_, site), _ in keys],
        currencies=[currency for _, currency in keys],
        hands=np.array([row.hands for row in rows], np.int64),
        won=[won for won, _ in totals],
        allin_won=np.array([allin_won for _, allin_won in totals]),
        bb_per_100=np.array([100 * row.blinds / row.hands for row in rows]),
        allin_bb_per_100=np.array([100 * row.allin_blinds / row.hands for row in rows]),
        seen=seen,
        left_out=left_out,
        anonymous=anonymous,
        without_hero=0 if is_for_everyone or chosen.names else without_hero,
        _curves={currency: _running_totals(packed) for currency, packed in points.items()},
    )


def _seconds(hand: ReplayedHand) -> int | None:
    time = hand.time
    return int(time.replace(tzinfo=time.tzinfo or UTC).timestamp()) % 2**32 if time else None


def _running_totals(packed: bytearray) -> Floats:
    """In order of time."""
    hands = np.frombuffer(packed, _POINT)
    hands = hands[np.argsort(hands["time"], kind="stable")]
    won, showed = hands["won"], hands["showdown"]
    counts = np.unique(np.linspace(0, len(won), _MOST_POINTS).round().astype(int))
    lines = won, hands["allin_won"], won * showed, won * ~showed
    totals = (np.add.reduceat(line, counts[:-1], dtype=float).cumsum() for line in lines)
    return np.array([counts, *(np.append(0, line) for line in totals)])
