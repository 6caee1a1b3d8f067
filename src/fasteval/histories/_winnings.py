"""Players' results over many hands."""

import struct
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC

import numpy as np

from fasteval._base.errors import quote
from fasteval._base.messages import bad_argument
from fasteval._base.results import Result
from fasteval._base.tables import Table, Tabular
from fasteval._base.types import Array, Floats
from fasteval.histories._replay import ReplayedHand
from fasteval.histories._script import Money

_MOST_POINTS = 5000  # of a curve
# A hand of a curve, kept small as there may be millions.
_POINT = np.dtype([("time", "u4"), ("won", "f4"), ("allin_won", "f4"), ("showdown", "?")])
_pack = struct.Struct("=Iff?").pack


class Winnings(Tabular, Result, module="fasteval.histories"):
    """The result of `winnings`, with a row for each player and currency, the most hands first.

    `won` and `allin_won` are the sums of those of `ReplayedHand`, over the row's `hands`.
    `bb_per_100` and `allin_bb_per_100` are the same in big blinds for every 100 hands.
    Of all the hands that were `seen`, those `left_out` had no result.

    >>> result = winnings(replay("examples/hand.txt"))
    >>> result.players, result.currencies, result.bb_per_100.tolist()
    (['Ann'], ['USD'], [-4000.0])
    """

    players: list[str]
    currencies: list[str | None]
    hands: Array
    won: list[Money]
    allin_won: Floats
    bb_per_100: Floats
    allin_bb_per_100: Floats
    seen: int
    left_out: int
    # By currency, rows of: hands so far, won, allin_won, won with a showdown, and won without.
    _curves: dict[str | None, Floats] = field(repr=False)

    def _table(self) -> Table:
        columns = {
            "player": self.players,
            "currency": [currency or "unstated" for currency in self.currencies],
            "hands": self.hands,
            "won": np.array(self.won, float),
            "allin_won": self.allin_won,
        }
        rates = {"bb_per_100": self.bb_per_100, "allin_bb_per_100": self.allin_bb_per_100}
        share = f"{self.left_out:,} of {self.seen:,} hands"
        note = f"These totals leave out {share}, for lack of a result." if self.left_out else ""
        return Table(columns | rates, note, "+,.2f", {"hands": ","} | dict.fromkeys(rates, "+,.1f"))


@dataclass(slots=True)
class _Account:
    """One player's results in one currency."""

    hands: int = 0
    won: Money = 0
    allin_won: float = 0
    blinds: float = 0
    allin_blinds: float = 0


def winnings(
    hands: Iterable[ReplayedHand], *, player: str | None = None, curves: bool = True
) -> Winnings:
    """Total the hands from `replay` for one `player`, or else for the heroes, or else for everyone.

    Currencies are kept apart. `curves` keeps what `plot.winnings` draws, which takes 13 bytes for
    each hand of the player or a hero while they are read.

    >>> winnings(replay("examples/hand.txt"), player="Bo")
    player  currency  hands     won  allin_won  bb_per_100  allin_bb_per_100
    Bo      USD           1  +38.00      -4.47    +3,800.0            -446.7
    """
    if not isinstance(player, str | None):
        raise TypeError(f"player must be a name, not {type(player).__name__}")
    accounts: defaultdict[tuple[str, str | None], _Account] = defaultdict(_Account)
    points: defaultdict[str | None, bytearray] = defaultdict(bytearray)  # by currency
    is_for_everyone, seen, left_out, time = player is None, 0, 0, 0
    for hand in hands:
        if not isinstance(hand, ReplayedHand):
            raise TypeError(f"expected the hands from histories.replay, not {type(hand).__name__}")
        seen += 1
        if not (hand.players and hand.won and hand.allin_won and hand.showdown and hand.big_blind):
            left_out += 1
            continue
        name = hand.hero if player is None else player
        if is_for_everyone and name is not None:
            is_for_everyone = False
            accounts.clear()
        big_blind = float(hand.big_blind)
        for seat, seated in enumerate(hand.players):
            if is_for_everyone or seated == name:
                won, allin_won = hand.won[seat], hand.allin_won[seat]
                account = accounts[seated, hand.currency]
                account.hands += 1
                account.won += won
                account.allin_won += allin_won
                account.blinds += float(won) / big_blind
                account.allin_blinds += allin_won / big_blind
                if curves and not is_for_everyone:
                    time = _seconds(hand) or time  # without one, it follows the hand before it
                    points[hand.currency] += _pack(time, won, allin_won, hand.showdown[seat])
    if player is not None and not accounts and left_out < seen:
        raise bad_argument("player", f"no hand with a result has the player {quote(player)}")

    keys = sorted(accounts, key=lambda key: -accounts[key].hands)
    rows = [accounts[key] for key in keys]
    return Winnings(
        players=[name for name, _ in keys],
        currencies=[currency for _, currency in keys],
        hands=np.array([row.hands for row in rows], np.int64),
        won=[row.won for row in rows],
        allin_won=np.array([row.allin_won for row in rows]),
        bb_per_100=np.array([100 * row.blinds / row.hands for row in rows]),
        allin_bb_per_100=np.array([100 * row.allin_blinds / row.hands for row in rows]),
        seen=seen,
        left_out=left_out,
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
