"""Chips and seat numbers as callers give them."""

import operator
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from fasteval._core.pots import MAX_CHIPS
from fasteval._errors import InputError, seat_number
from fasteval._types import is_int


def chips(value: Any, name: str) -> int:
    """A whole number of chips, which may be written 100.0."""
    if type(value) is int and 0 <= value <= MAX_CHIPS:
        return value
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise TypeError(f"{name} must be a number of chips, not {type(value).__name__}")
    number: Any = value.item() if isinstance(value, np.generic) else value
    if number.is_nan() if isinstance(number, Decimal) else number != number:
        raise InputError(f"{name} is NaN, not a number of chips")
    if number < 0:
        raise InputError(f"{name} cannot be negative")
    if number > MAX_CHIPS:
        raise InputError(f"{name} is over the limit of 10^15 chips")
    if number != int(number):
        raise InputError(f"{name} must be whole chips, not {number}: count in the smallest chip")
    return int(number)


def seat_at(value: Any, seats: int, name: str) -> int:
    """One of the seats of a table."""
    if not is_int(value):
        raise TypeError(f"{name} takes seat numbers, not {type(value).__name__}")
    if not 0 <= value < seats:
        raise InputError(
            f"{name}: there is no seat {seat_number(operator.index(value))}; "
            f"the seats are {seat_number(0)} to {seat_number(seats - 1)}"
        )
    return operator.index(value)


def button_at(button: int | None, seats: int) -> int:
    return seats - 1 if button is None else seat_at(button, seats, "button")
