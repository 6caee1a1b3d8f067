"""What PHH says of a finished hand."""

from fasteval._io import phh
from fasteval.game._actions import BOARD_SIZES, STREETS
from fasteval.game._state import HandState


def as_phh(hand: HandState) -> str:
    stakes, order, structure = hand._stakes, hand._stakes.order, hand._stakes.structure()
    dead = hand._betting.dead_money  # as much of the big-blind ante as was paid
    big_blind, entries = stakes.big_blind_entry, list(range(len(order)))
    if len(order) == 2 and not big_blind:
        entries.reverse()  # heads-up, PHH always starts these lists with the button
    blinds, final_stacks = [*structure.blinds, *[0] * len(order)], hand.stacks
    fields = {
        "antes": [stakes.ante + dead * (entry == big_blind) for entry in entries],
        "blinds_or_straddles": [blinds[entry] for entry in entries],
        "starting_stacks": [stakes.stacks[seat] for seat in order],
        "actions": _phh_actions(hand, order),
        "seats": [seat + 1 for seat in order],
        "seat_count": len(stakes.stacks),
        "finishing_stacks": [final_stacks[seat] for seat in order],
        # PHH has no way to say that only part of an ante is dead.
        "_big_blind_ante": dead if stakes.ante and dead else None,
    }
    bets = structure.min_bet, structure.big_bet
    return phh.write_phh(stakes.variant.name, stakes.limit, bets, bool(dead), fields)


def _phh_actions(hand: HandState, order: list[int]) -> list[str]:
    actions, folded = phh.Actions(), hand.folded
    for number, street in enumerate(STREETS[: hand._betting.street + 1]):
        if number:
            actions.deal_board(hand._board[BOARD_SIZES[number - 1] : BOARD_SIZES[number]])
        for action in hand.history:
            if action.street == street:
                actions.act(order.index(action.seat), action.kind, action.amount)
    live = [player for player, seat in enumerate(order) if seat not in folded]
    return actions.listed([hand.holes[seat] or () for seat in order], live)
