"""Writes a finished hand as PHH."""

from collections.abc import Iterator

from fasteval._model.cards import format_cards
from fasteval.game._betting import BOARD_SIZES, STREETS
from fasteval.game._view import HandState, Setup


def write_phh(setup: Setup, hand: HandState) -> str:
    players = len(setup.order)
    # Entry 1 is the big blind's, heads-up too, where PHH applies these two lists reversed.
    antes = [setup.ante + setup.big_blind_ante * (entry == 1) for entry in range(players)]
    fields = {
        "variant": "'NT'",
        "ante_trimming_status": "false" if setup.big_blind_ante and not setup.ante else "true",
        "antes": antes,
        "blinds_or_straddles": [*setup.blinds, *[0] * (players - 2)],
        "min_bet": setup.blinds[1],
        "starting_stacks": [setup.stacks[seat] for seat in setup.order],
        "actions": list(_actions(setup, hand)),
        "seats": [seat + 1 for seat in setup.order],
        "seat_count": len(setup.stacks),
        "finishing_stacks": [hand.stacks[seat] for seat in setup.order],
    }
    if setup.ante and setup.big_blind_ante:  # PHH has no way to say that part of an ante is dead
        fields["_big_blind_ante"] = setup.big_blind_ante
    return "".join(f"{name} = {value}\n" for name, value in fields.items())


def _actions(setup: Setup, hand: HandState) -> Iterator[str]:
    names = {seat: f"p{number}" for number, seat in enumerate(setup.order, start=1)}
    holes = {seat: format_cards(hand.holes[seat] or ()) for seat in names}
    yield from (f"d dh {names[seat]} {hole}" for seat, hole in holes.items())

    shown = [seat for seat in names if seat not in hand.folded]
    last_betting = hand.history[-1].street if hand.history else STREETS[0]
    for number, street in enumerate(STREETS[: STREETS.index(hand.street) + 1]):
        if number:
            yield f"d db {format_cards(hand.board[BOARD_SIZES[number - 1] : BOARD_SIZES[number]])}"
        for action in (action for action in hand.history if action.street == street):
            verb = {"fold": "f", "check": "cc", "call": "cc"}.get(
                action.kind, f"cbr {action.amount}"
            )
            yield f"{names[action.seat]} {verb}"
        if street == last_betting and len(shown) > 1:
            yield from (f"{names[seat]} sm {holes[seat]}" for seat in shown)
