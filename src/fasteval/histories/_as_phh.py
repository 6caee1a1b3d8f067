"""What PHH says of a recorded hand."""

import math
from collections.abc import Sequence
from datetime import UTC
from operator import add

from fasteval._io import phh
from fasteval.histories._outcome import settle
from fasteval.histories._playback import Playback
from fasteval.histories._script import UNKNOWN_STACK, Heading, Money

_BETTING = ("call", "add", "total", "raise_to")


def phh_actions(playback: Playback) -> list[str]:
    """Plays the hand from its start, as only that tells a raise from a call, and says who shows."""
    script, betting, actions = playback.script, playback.betting, phh.Actions()
    for step in script.steps:
        kind, seat, value, _ = step
        is_in_turn, was_live, price = seat == betting.actor, seat in betting.live, betting.price
        most = (
            betting.bets[other] + betting.stacks[other] for other in betting.live if other != seat
        )
        can_be_called = max(most, default=0) > price  # other programs refuse a raise that cannot
        board = playback.board
        playback.play([step])
        has_folded = was_live and seat not in betting.live
        if playback.board != board:
            actions.deal_board(value)
        elif has_folded and not is_in_turn:
            actions.fold_out_of_turn(seat)
        elif has_folded:
            actions.act(seat, "fold")
        elif kind in _BETTING and is_in_turn:
            is_raise = betting.price > price and (can_be_called or script.action_texts)
            actions.act(seat, "raise" if is_raise else "call", script.money(betting.price))

    size, seats = script.variant.hole_size, range(len(script.stacks))
    holes = [(*playback.holes.get(seat, ()), *[None] * size)[:size] for seat in seats]
    return actions.listed(holes, betting.live if playback.is_complete else (), playback.mucked)


def as_phh(playback: Playback, actions: list[str]) -> str:
    script = playback.script
    structure, stacks = script.structure, script.stacks_in_play
    dead = list(map(add, structure.dead_antes, structure.late_antes or [0] * len(stacks)))

    def money(chips: Sequence[Money | None] | None) -> list[Money | float] | None:
        return [math.inf if c is None else script.money(c) for c in chips] if chips else None

    amounts: dict[str, Sequence[Money | None] | None] = {
        "antes": list(map(add, structure.antes, dead)),
        "blinds_or_straddles": structure.blinds,
        "starting_stacks": [None if stack == UNKNOWN_STACK else stack for stack in stacks],
        **_results(playback),
        "_dead_antes": dead if any(dead) and any(structure.antes) else None,
    }
    extras = {"_fees": script.payments.fees, "_house_money": structure.house_money}
    fields = {
        **{name: money(chips) for name, chips in amounts.items()},
        **{name: script.money(chips) for name, chips in extras.items() if chips},
        "actions": actions,
        "players": script.players,
        **_heading_fields(playback.heading),
        "_later_boards": list(map(phh.cards_text, playback.later_boards)) or None,
    }
    bets = script.money(structure.min_bet), script.money(structure.big_bet)
    return phh.write_phh(script.variant.name, structure.limit, bets, any(dead), fields)


def _results(playback: Playback) -> dict[str, Sequence[Money | None] | None]:
    """What the record says, whether the rules agree or not."""
    payments, results = playback.script.payments, settle(playback).results
    if not results or results.won is None:
        winnings = None if payments.are_cut_off else payments.collected
        return {"winnings": winnings, "_side_bets": payments.side_bets}
    stacks = zip(playback.script.stacks_in_play, results.won, strict=True)
    finishing = [None if stack == UNKNOWN_STACK else stack + won for stack, won in stacks]
    return {"finishing_stacks": finishing, "_side_bets": results.side_payments}


def _heading_fields(heading: Heading) -> dict[str, object]:
    fields: dict[str, object] = {"venue": heading.site, "hand": heading.hand}
    if time := heading.time:
        if time.tzinfo:
            time, fields["time_zone"] = time.astimezone(UTC), "UTC"
        fields |= {"year": time.year, "month": time.month, "day": time.day, "time": time.time()}
    if heading.currency:
        fields["currency" if heading.currency.isupper() else "_currency"] = heading.currency
    return fields | {"_hero": heading.hero}
