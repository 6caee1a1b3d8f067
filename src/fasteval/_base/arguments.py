"""Checks of arguments that are not particular to poker."""

import operator
from collections.abc import Mapping, Sequence, Set
from decimal import Decimal
from numbers import Real
from typing import Any, cast

import numpy as np

from fasteval._base.imports import LOADING
from fasteval._base.messages import bad_argument
from fasteval._base.types import Seed


def is_int(value: object) -> bool:
    """Whether it is one integer, of Python or NumPy. Booleans and whole arrays are not."""
    if type(value) is int:
        return True
    is_single = getattr(value, "ndim", 0) == 0
    return is_single and hasattr(value, "__index__") and not isinstance(value, bool | np.bool_)


def is_number(value: object) -> bool:
    """Whether it is one real number, of any numeric type but bool."""
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


def is_iterable(value: object) -> bool:
    """What has no dimensions is one value, even if it can be iterated, as a Range can."""
    return hasattr(value, "__iter__") and getattr(value, "ndim", None) != 0


def is_listing(entries: object) -> bool:
    """Whether iterating gives entries in an order that the caller chose."""
    return is_iterable(entries) and not isinstance(entries, str | bytes | Set | Mapping)


def whole_number(value: int, name: str, least: int = 0) -> int:
    if not is_int(value):
        raise TypeError(f"{name} must be an int, not {type(value).__name__}")
    if value < least:
        raise bad_argument(name, f"{name} must be at least {least}, not {value}")
    return operator.index(value)


def generator(rng: Seed) -> "np.random.Generator":
    with LOADING:  # NumPy imports this on first use
        random = np.random
    try:
        return random.default_rng(cast(Any, rng))
    except ValueError as error:
        raise bad_argument("rng", f"bad random seed: {error}") from None


def check_choice(value: object, name: str, choices: Sequence[str | None]) -> None:
    if value not in choices:
        *others, last = (repr(choice) for choice in choices if choice)
        raise bad_argument(name, f"{name} must be {', '.join(others)} or {last}, not {value!r}")


def number_within(value: Any, name: str, most: float, meaning: str) -> float:
    if not is_number(value):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if value != value or not 0 <= value <= most:
        raise bad_argument(name, f"{name} is {meaning}, not {value}")
    return float(value)
