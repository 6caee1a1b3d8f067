"""Chips as callers give them."""

from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from fasteval._base.errors import InputError
from fasteval._core.pots import MAX_CHIPS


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
