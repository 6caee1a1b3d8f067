"""A recorded hand, street by street, for `fasteval replay --hand`."""

from typing import Any

import fasteval
from fasteval._base.tables import Table, printable
from fasteval._cli.output import print_json, print_table

_WORDS = {
    "post": "posts {amount}",
    "call": "calls {amount}",
    "bet": "bets {amount}",
    "raise": "raises to {to}",
}


def fields_of(hand: "fasteval.histories.ReplayedHand") -> dict[str, Any]:
    """For JSON. `to_dict` would round long decimals."""
    fields = {name: value for name, value in vars(hand).items() if name[0] != "_"}
    return fields | {"time": hand.time and hand.time.isoformat()}


def print_hand_as_json(hand: "fasteval.histories.ReplayedHand") -> None:
    streets = [
        street._asdict() | {"actions": [action._asdict() for action in street.actions]}
        for street in hand.streets()
    ]
    print_json(fields_of(hand) | {"streets": streets})


def print_hand(hand: "fasteval.histories.ReplayedHand") -> None:
    stakes = hand.big_blind and f"big blind {hand.big_blind:,} {hand.currency or ''}".strip()
    about = hand.venue, hand.variant, stakes, hand.time and f"{hand.time:%Y-%m-%d %H:%M %Z}".strip()
    title = f"Hand {hand.number or hand.hand} in {hand.file}"
    print(printable(f"{title}: {', '.join(map(str, filter(None, about)))}"))
    if hand.players:
        seats = {"position": hand.positions, "player": hand.players, "stack": hand.starting_stacks}
        holes = [hole or "" for hole in hand.holes or ()]
        results = {"hole": holes, "won": hand.won, "allin_won": hand.allin_won}
        columns = {name: cells for name, cells in (seats | results).items() if cells}
        print()
        print_table(Table(columns, floats="+,.2f", exceptions={"stack": ",", "won": "+,"}))
    holes_by_position = dict(zip(hand.positions or (), hand.holes or (), strict=False))
    faces_unknown = False
    for street in hand.streets():
        board = f" {street.board}" if street.board else ""
        print(f"\n{street.name.capitalize()}{board}, pot {street.pot:,}")
        if street.equity:
            shares = (f"{player} {share:.1%}" for player, share in street.equity.items())
            print(printable(f"  Equity: {', '.join(shares)}"))
            faces_unknown |= sum(street.equity.values()) < 1 - 1e-9
        for action in street.actions:
            print(
                printable(f"  {action.player} {_words(action, holes_by_position[action.position])}")
            )
    rake = f" The rake was {hand.rake:,}." if hand.rake else ""
    cause = f": {hand.cause}" if hand.cause else ""
    print()
    print(printable(f"Status: {hand.status}{cause}.{rake}"))
    if faces_unknown:
        print("Unknown hands count as random ones.")


def _words(action: "fasteval.histories.Action", hole: str | None) -> str:
    words = _WORDS.get(action.action, f"{action.action}s")
    words = words.format(amount=f"{action.amount:,}", to=f"{action.to:,}")
    if action.action == "show" and hole:
        return f"{words} {hole}"
    return f"{words} and is all-in" if action.all_in else words
