"""What some sites leave out of a hand, and its events show: blinds, seats and stacks."""

from bisect import bisect
from typing import Any, TypeAlias

from fasteval._core.histories import NO_SEAT
from fasteval.histories._formats.forced_bets import POSTS

Event: TypeAlias = tuple[Any, int, Any, int]  # like a Step, with any kind of `site.FIELDS`

BETTING = frozenset({"fold", "call", "add", "total"})
STREETS = ("flop", "turn", "river", "board")
BLINDS = ("small_blind", "big_blind")


def total_of(events: list[Event], wanted: str) -> int:
    return sum(chips for kind, _, chips, _ in events if kind == wanted)


def with_unposted_blinds(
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


def order_of_play(events: list[Event], seats: set[int]) -> list[int]:
    """From the button's left, where some have no seat number."""
    blinds = {kind: seat for kind, seat, _, _ in reversed(events) if kind in BLINDS}
    posters = [blinds[kind] for kind in BLINDS if kind in blinds]
    actors = [seat for kind, seat, _, _ in events if kind in BETTING]
    order = list(dict.fromkeys([*posters, *actors, *sorted(seats)]))
    return order[::-1] if len(order) == len(posters) == 2 else order


def chips_put_in(events: list[Event], seats: int) -> list[int]:
    """By seat, with any that came back uncalled."""
    earlier, bets = [0] * seats, [0] * seats
    for kind, seat, chips, _ in events:
        if kind in STREETS:
            earlier, bets = [a + b for a, b in zip(earlier, bets, strict=True)], [0] * seats
        elif kind in ("ante", "dead"):
            earlier[seat] += chips
        elif kind in ("total", "straddle"):
            bets[seat] = chips
        elif kind in POSTS or kind in ("call", "add"):
            bets[seat] += chips
    return [a + b for a, b in zip(earlier, bets, strict=True)]
