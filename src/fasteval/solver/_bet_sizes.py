"""The sizes of bets and raises, as callers give them."""

import math
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, TypeAlias

from fasteval._base.arguments import is_listing, is_number
from fasteval._base.errors import quote
from fasteval._base.messages import bad_argument
from fasteval._model.cards import POSTFLOP

ALL_IN = math.inf
_MOST_SIZES = 30  # with a fold and a call, the kernels' most actions

OneSize: TypeAlias = float | str
SizeList: TypeAlias = OneSize | Iterable[OneSize]
SizesOfPlayer: TypeAlias = SizeList | Mapping[str, SizeList]
Sizes: TypeAlias = SizesOfPlayer | tuple[SizesOfPlayer, SizesOfPlayer]
ByStreet: TypeAlias = tuple[tuple[float, ...], ...]


def read_both(sizes: Any, name: str) -> tuple[ByStreet, ByStreet]:
    """Each player's fractions of the pot."""
    listed = list(sizes) if is_listing(sizes) else None
    if not listed or not all(isinstance(each, Mapping) or is_listing(each) for each in listed):
        return (read_streets(sizes if listed is None else listed, name),) * 2
    if len(listed) != 2:
        raise bad_argument(name, f"{name} by player has 2 entries, not {len(listed)}")
    return read_streets(listed[0], name), read_streets(listed[1], name)


def read_streets(sizes: Any, name: str) -> ByStreet:
    if not isinstance(sizes, Mapping):
        return (_read_list(sizes, name),) * len(POSTFLOP)
    for street in sizes:
        if street not in POSTFLOP:
            cause = (
                f"the streets of {name} are 'flop', 'turn' and 'river', not {quote(str(street))}"
            )
            raise bad_argument(name, cause)
    return tuple(_read_list(sizes.get(street, ()), name) for street in POSTFLOP)


def as_plain(sizes: ByStreet) -> dict[str, list[OneSize]]:
    return {
        street: ["all-in" if size == ALL_IN else size for size in listed]
        for street, listed in zip(POSTFLOP, sizes, strict=True)
    }


def _read_list(sizes: Any, name: str) -> tuple[float, ...]:
    found = {_read_size(size, name) for size in (sizes if is_listing(sizes) else [sizes])}
    if len(found) > _MOST_SIZES:
        raise bad_argument(name, f"{name} has at most {_MOST_SIZES} sizes, not {len(found)}")
    return tuple(sorted(found))


def _read_size(size: Any, name: str) -> float:
    forms = "a fraction of the pot like 0.75 or '75%', or 'all-in'"
    if isinstance(size, str):
        text = size.strip().lower()
        if re.fullmatch("all[-_ ]?in", text):
            return ALL_IN
        if not re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+) ?%", text):
            raise bad_argument(name, f"a size in {name} is {forms}, not {quote(size)}")
        size = Decimal(text[:-1]) / 100  # a float would make 57% less than 0.57
    if not is_number(size):
        raise TypeError(f"a size in {name} is {forms}, not {type(size).__name__}")
    if size != size or not 0 < size < 1e18:
        raise bad_argument(name, f"a size in {name} must be over 0 and finite, not {size}")
    return float(str(size)) if hasattr(size, "dtype") else float(size)  # float32 as it was typed
