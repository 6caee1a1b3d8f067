"""One hand, street by street."""

from typing import NamedTuple

import fasteval
from fasteval.game._actions import BOARD_SIZES, STREETS
from fasteval.histories._terms import Money

_STDERR = 0.0005  # where unknown hands must be sampled: enough for tenths of a percent


class Action(NamedTuple):
    """One entry of `ReplayedHand.actions`.

    `action` is post, fold, check, call, bet, raise, show or muck. It adds `amount` to the `pot`
    that it found, and brings the player's bet on the street `to` that much.

    >>> (hand,) = replay("examples/hand.txt")
    >>> first = hand.actions[2]
    >>> first.player, first.action, first.to, first.pot
    ('Ann', 'raise', Decimal('3.00'), Decimal('1.50'))
    """

    street: str
    player: str
    position: str
    action: str
    amount: Money
    to: Money
    pot: Money
    all_in: bool


class Street(NamedTuple):
    """One entry of `ReplayedHand.streets()`, with the `board` and `pot` as it began.

    `equity` has each player who was still in, and whose hole is known. Any other who was in
    counts as a random hand, and the known cards of those who had folded are dead.

    >>> (hand,) = replay("examples/hand.txt")
    >>> flop = hand.streets()[1]
    >>> flop.board, flop.pot, round(flop.equity["Ann"], 4)
    ('2h7hJc', Decimal('7.00'), 0.5444)
    """

    name: str
    board: str | None
    pot: Money
    equity: dict[str, float]
    actions: list[Action]


Action.__module__ = Street.__module__ = "fasteval.histories"


def board_on(street: int, board: str | None) -> str | None:
    """Of a hand's final board, which is None if a card of it was not seen."""
    return board and board[: 2 * BOARD_SIZES[street]] if street else ""


def streets_of(hand: "fasteval.histories.ReplayedHand") -> list[Street]:
    if not (actions := hand.actions):
        return []
    streets, folded = [], set[str]()
    last = max(STREETS.index(actions[-1].street), len(hand.board or "") // 2 - 2)
    for number, name in enumerate(STREETS[: last + 1]):
        board, taken = board_on(number, hand.board), [a for a in actions if a.street == name]
        pots = (a.pot for a in actions if a.street in STREETS[number:] and a.action != "post")
        pot = next(pots, actions[-1].pot + actions[-1].amount)
        streets.append(Street(name, board, pot, _equity(hand, board, folded), taken))
        folded |= {action.position for action in taken if action.action == "fold"}
    return streets


def _equity(
    hand: "fasteval.histories.ReplayedHand", board: str | None, folded: set[str]
) -> dict[str, float]:
    seats = list(zip(hand.positions or (), hand.players or (), hand.holes or (), strict=True))
    live = [(player, hole) for position, player, hole in seats if position not in folded]
    if board is None or len(live) < 2 or not any(hole for _, hole in live):
        return {}
    dead = "".join(hole for position, _, hole in seats if hole and position in folded)
    holes, variant = [hole or "random" for _, hole in live], str(hand.variant)
    stderr = None if all(hole for _, hole in live) else _STDERR
    shares = fasteval.equity(holes, board, dead, stderr=stderr, rng=0, variant=variant).equity
    return {player: float(shares[at]) for at, (player, hole) in enumerate(live) if hole}
