"""Chips as callers give them."""

from decimal import Decimal
from typing import Any

import numpy as np

from fasteval._base.arguments import is_number
from fasteval._base.errors import Words
from fasteval._base.messages import fault, seat_words
from fasteval._core.pots import MAX_CHIPS


def chips(value: Any, argument: str, name: str = "", seat: int | None = None) -> int:
    """A whole number of chips, which may be written 100.0.

    Messages call it `name`, if the argument's own will not do.
    """
    if type(value) is int and 0 <= value <= MAX_CHIPS:
        return value
    seats = [] if seat is None else [seat]
    words: Words = (name, " of ", *seat_words(seats)) if seats else (name or argument,)
    if not is_number(value):
        subject = "".join(map(str, words))
        raise TypeError(f"{subject} must be a number of chips, not {type(value).__name__}")
    number: Any = value.item() if isinstance(value, np.generic) else value
    if number.is_nan() if isinstance(number, Decimal) else number != number:
        raise fault("chips_nan", argument, seats, name=words)
    if number < 0:
        raise fault("chips_negative", argument, seats, name=words)
    if number > MAX_CHIPS:
        raise fault("chips_over_limit", argument, seats, name=words)
    if number != int(number):
        raise fault("chips_not_whole", argument, seats, name=words, number=str(number))
    return int(number)
