"""Writes a finished hand as PHH."""

from collections.abc import Iterator

from fasteval._model.cards import format_cards
from fasteval.game._actions import BOARD_SIZES, STREETS
from fasteval.game._state import HandState

# A variant's code is one of each. PHH itself defines NT, FT, PO, FO/8 and NS.
LIMIT_CODES = {"no": "N", "pot": "P", "fixed": "F"}
GAME_CODES = {
    "holdem": "T",
    "omaha": "O",
    "omaha5": "O5",
    "omaha6": "O6",
    "omaha_hilo": "O/8",
    "omaha5_hilo": "O5/8",
    "omaha6_hilo": "O6/8",
    "short_deck": "S",
    "short_deck_trips": "S3",
}


def write_phh(hand: HandState) -> str:
    stakes, order, structure = hand._stakes, hand._stakes.order, hand._stakes.structure()
    dead = hand._betting.dead_money  # as much of the big-blind ante as was paid
    entries = list(range(len(order)))
    if len(order) == 2 and not stakes.big_blind_entry:
        entries.reverse()  # heads-up, PHH always starts these lists with the button
    blinds = [*structure.blinds, *[0] * len(order)]
    bets = {"small_bet": structure.min_bet, "big_bet": structure.big_bet}
    fields = {
        "variant": repr(LIMIT_CODES[stakes.limit] + GAME_CODES[stakes.variant.name]),
        "ante_trimming_status": "false" if dead else "true",
        "antes": [stakes.ante + dead * (entry == stakes.big_blind_entry) for entry in entries],
        "blinds_or_straddles": [blinds[entry] for entry in entries],
        **(bets if stakes.limit == "fixed" else {"min_bet": structure.min_bet}),
        "starting_stacks": [stakes.stacks[seat] for seat in order],
        "actions": list(_actions(order, hand)),
        "seats": [seat + 1 for seat in order],
        "seat_count": len(stakes.stacks),
        "finishing_stacks": [hand.stacks[seat] for seat in order],
    }
    if stakes.ante and dead:  # PHH has no way to say that only part of an ante is dead
        fields["_big_blind_ante"] = dead
    return "".join(f"{name} = {value}\n" for name, value in fields.items())


def _actions(order: list[int], hand: HandState) -> Iterator[str]:
    names = {seat: f"p{number}" for number, seat in enumerate(order, start=1)}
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
