"""What PartyPoker leaves out of a hand, and its events show: blinds, seats and stacks."""

from bisect import bisect
from collections.abc import Iterable

from fasteval._core.histories import NO_SEAT, Transcript
from fasteval.histories._formats.transcripts import BETTING, BLINDS, check_listed_seats, seats_with
from fasteval.histories._terms import UNKNOWN_STACK, Event

_NO_NUMBER = -1  # of a player who is not among the seats
_LIVE_POSTS = (*BLINDS, "post", "straddle")


def add_unseated(told: Transcript, players: Iterable[str]) -> None:
    """A newcomer may play before the list has its seat, or its chips."""
    for name in players:
        if name not in told.names:
            told.numbers.append(_NO_NUMBER)
            told.names.append(name)
            told.stacks.append(0)
        at = told.names.index(name)
        told.stacks[at] = told.stacks[at] or UNKNOWN_STACK
        check_listed_seats(told.names)


def fill_gaps(told: Transcript) -> None:
    events = told.events
    if told.button and not seats_with(events, *_LIVE_POSTS):
        told.events = events = _with_unposted_blinds(events, told.numbers, told.stacks, told.button)
    if UNKNOWN_STACK in told.stacks:
        put_in = told.chips_put_in()
        for seat in seats_with(events, "all_in"):
            if told.stacks[seat] == UNKNOWN_STACK:
                told.stacks[seat] = put_in[seat]
    if _NO_NUMBER in told.numbers:
        order = _order_of_play(events, seats_with(events, *BETTING, *_LIVE_POSTS, "ante"))
        for number, seat in enumerate(order, start=1):
            told.numbers[seat] = told.button = number


def _with_unposted_blinds(
    events: list[Event], numbers: list[int], stacks: list[int], button: int
) -> list[Event]:
    """Where a tournament's hand states its level, but no line posts it."""
    first = {kind: (value, line) for kind, _, value, line in reversed(events)}
    if "level_big" not in first:
        return events
    (small, line), (big, _) = first["level_small"], first["level_big"]
    if "level_is_bets" in first:
        small, big = small // 200 * 100, small
    seats = sorted({seat for _, seat, _, _ in events} - {NO_SEAT}, key=numbers.__getitem__)
    start = bisect(seats, button, key=numbers.__getitem__) + (len(seats) == 2)
    due = [("small_blind", small), ("big_blind", big)]["no_small_blind" in first :]
    start -= len(seats) == 2 and len(due) == 1
    left, posts = list(stacks), []
    if "level_ante" in first and "ante" not in first:
        posts = [("ante", seat, min(first["level_ante"][0], left[seat]), line) for seat in seats]
    for kind, seat, chips, _ in posts + events:
        left[seat] -= chips if kind == "ante" else 0
    for place, (kind, chips) in enumerate(due[: len(seats)], start):
        seat = seats[place % len(seats)]
        posts.append((kind, seat, min(chips, left[seat]), line))
    return posts + events


def _order_of_play(events: list[Event], seats: set[int]) -> list[int]:
    """From the button's left, where some have no seat number."""
    blinds = {kind: seat for kind, seat, _, _ in reversed(events) if kind in BLINDS}
    posters = [blinds[kind] for kind in BLINDS if kind in blinds]
    actors = [seat for kind, seat, _, _ in events if kind in BETTING]
    order = list(dict.fromkeys([*posters, *actors, *sorted(seats)]))
    return order[::-1] if len(order) == len(posters) == 2 else order
