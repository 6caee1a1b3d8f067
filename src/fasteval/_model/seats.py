"""Seats as callers give them."""

import operator
from collections.abc import Iterable
from typing import Any, TypeVar

from fasteval._base.arguments import is_int, is_listing
from fasteval._base.messages import fault

MAX_SEATS = 10  # at a table of Hold'em
_T = TypeVar("_T")


def check_seat_count(seats: int, most: int = MAX_SEATS) -> None:
    """`most` can be dealt in. Any table may have as many as Hold'em, if enough are empty."""
    if not 2 <= seats <= max(most, MAX_SEATS):
        raise fault("seat_count", most=most, count=seats)


def per_seat(
    entries: Iterable[_T], name: str, seats: int | None = None, most: int = MAX_SEATS
) -> list[_T]:
    """One entry for each of 2 to `most` seats, or of exactly so many."""
    if type(entries) is not list and not is_listing(entries):
        raise TypeError(
            f"{name} must be a list with an entry per seat, not {type(entries).__name__}"
        )
    listed = list(entries)
    if seats is not None and len(listed) != seats:
        raise fault("entry_count", name, count=seats, entries=len(listed))
    check_seat_count(len(listed), seats or most)
    return listed


def seat_at(value: Any, seats: int, name: str) -> int:
    """One of the seats of a table."""
    if not is_int(value):
        raise TypeError(f"{name} takes seat numbers, not {type(value).__name__}")
    if not 0 <= value < seats:
        raise fault("no_such_seat", name, number=(int(value),), first=(0,), last=(seats - 1,))
    return operator.index(value)


def button_at(button: int | None, seats: int) -> int:
    return seats - 1 if button is None else seat_at(button, seats, "button")


def position_names(seats: int) -> tuple[str, ...]:
    """From the button's left. Heads-up, the button has the small blind."""
    if seats == 2:
        return "BB", "BTN"
    late = ("LJ", "HJ", "CO", "BTN")[-(seats - 2) :]
    early = (f"UTG+{at}" if at else "UTG" for at in range(seats - 2 - len(late)))
    return "SB", "BB", *early, *late
