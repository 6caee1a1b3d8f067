"""What PHH says of a recorded hand."""

import math
from datetime import UTC
from operator import add

from fasteval._core.histories import HandRecord
from fasteval._io import phh
from fasteval._model.money import EXACT
from fasteval._model.variant import variant_named
from fasteval.histories._terms import Money


def phh_actions(record: HandRecord) -> list[str]:
    actions, (holes, (board, *_)) = phh.Actions(), record.cards
    for verb, seat, amount, total, is_in_turn, could_raise in record.all_moves():
        if verb == "deal":
            actions.deal_board(board[:amount])
            board = board[amount:]
        elif verb == "fold" and not is_in_turn:
            actions.fold_out_of_turn(seat)
        elif verb in ("bet", "raise") and (could_raise or record.action_texts):
            actions.act(seat, verb, record.money(total))
        elif is_in_turn:  # other programs refuse a raise that nobody can call
            actions.act(seat, "fold" if verb == "fold" else "call")

    size = variant_named(str(record.variant)).hole_size
    showdown = [seat for seat, is_there in enumerate(record.showdown) if is_there]
    return actions.listed(
        [(*hole, *[None] * size)[:size] for hole in holes], showdown, record.mucked
    )


def as_phh(record: HandRecord, actions: list[str]) -> str:
    money, (bets, antes, dead, house_money) = record.money, record.forced_bets
    stacks = [math.inf if stack is None else stack for stack in record.stacks or ()]
    if record.cap:
        stacks = [min(stack, money(record.cap)) for stack in stacks]
    fields = {
        "antes": list(map(money, map(add, antes, dead))),
        "blinds_or_straddles": list(map(money, record.blinds[:-1])),
        "starting_stacks": stacks,
        **_results(record, stacks),
        "_side_bets": record.side_payments,
        "_dead_antes": list(map(money, dead)) if any(dead) and any(antes) else None,
        "_fees": record.fees or None,
        "_house_money": money(house_money) or None,
        "actions": actions,
        "players": record.players,
        **_heading_fields(record),
        "_later_boards": list(map(phh.cards_text, record.cards[1][1:])) or None,
    }
    sizes = list(map(money, bets))
    return phh.write_phh(str(record.variant), record.limit, sizes, any(dead), fields)


def _results(record: HandRecord, stacks: list[Money | float]) -> dict[str, object]:
    """What the record says, whether the rules agree or not."""
    if (won := record.won) is None:
        return {"winnings": record.stated_winnings}
    ends = [
        stack if isinstance(stack, float) else EXACT.add(stack, net)
        for stack, net in zip(stacks, won, strict=True)
    ]
    return {"finishing_stacks": ends}


def _heading_fields(record: HandRecord) -> dict[str, object]:
    fields: dict[str, object] = {"venue": record.site, "hand": record.hand}
    if time := record.time:
        if time.tzinfo:
            time, fields["time_zone"] = time.astimezone(UTC), "UTC"
        fields |= {"year": time.year, "month": time.month, "day": time.day, "time": time.time()}
    if record.currency:
        fields["currency" if record.currency.isupper() else "_currency"] = record.currency
    return fields | {"_hero": record.hero, "_tournament": record.tournament}
