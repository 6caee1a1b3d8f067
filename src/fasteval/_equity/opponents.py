"""Reads who a hand is up against: how many opponents, and with which ranges."""

import re
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from fasteval._base.arguments import is_int
from fasteval._base.arrays import hides_a_bool, regular_array
from fasteval._base.errors import about_seat
from fasteval._base.messages import bad_argument
from fasteval._base.types import Array, Rows
from fasteval._equity.players import read_player
from fasteval._model.spots import Hole, refuse_missing
from fasteval._model.variant import Variant
from fasteval._ranges.players import Seat
from fasteval._ranges.value import Range

_ONE_CARD = re.compile(r"(?i)\s*(?:[2-9TJQKA]|10)[cdhs]\s*")


class Opponents:
    """The arguments `against` and `opponents`. In errors, opponents are the seats from 1."""

    def __init__(self, against: Any, variant: Variant, argument: str = "against") -> None:
        self._most = variant.most_seats - 1
        is_list = _lists_opponents(against, self._most, argument)
        listed = enumerate(against if is_list else [against], start=1)
        self.ranges = [_read_range(player, seat, variant, argument) for seat, player in listed]
        self._listed = len(self.ranges) if is_list else None
        if not is_list:
            self.ranges *= self._most

    @property
    def known(self) -> list[Hole]:
        """The holes among them, each as often as it was given."""
        given = self.ranges[: self._listed or 1]
        return [seat for seat in given if isinstance(seat, tuple)]

    def count(self, opponents: Any) -> int:
        """One number for the whole call. With a list of ranges, the default of 1 means them all."""
        if not is_int(opponents):
            raise TypeError(f"opponents must be an int, not {type(opponents).__name__}")
        return self._listed if self._listed and opponents == 1 else self.checked(int(opponents))

    def checked(self, count: float) -> int:
        if not self._allows(count):
            allowed = f"1 to {self._most}"
            if self._listed:
                allowed = f"{self._listed}, the number of ranges in against"
            raise bad_argument("opponents", f"opponents must be {allowed}, not {count}")
        return int(count)

    def as_bytes(self, counts: Array) -> Array:
        """With 0 for a count that is not allowed."""
        return np.where(self._allows(counts), counts, 0).astype(np.uint8)

    def _allows(self, counts: Any) -> Any:
        if self._listed:
            return counts == self._listed
        is_whole = type(counts) is int or counts == np.floor(counts)
        return (counts >= 1) & (counts <= self._most) & is_whole


def _lists_opponents(against: Any, most: int, argument: str) -> bool:
    """A list of numbers or of single cards is one opponent: a hole, or a range's weights."""
    by_row = "for a range in each row, use bulk.equity"
    if not isinstance(against, list | tuple):
        if hasattr(against, "__array__") and np.asarray(against).dtype.kind in "OUT":
            raise bad_argument(
                argument, f"{argument} is one range, or a list by opponent; {by_row}"
            )
        return False
    if against and (isinstance(against[0], Real) or _is_one_card(against[0])):
        return False
    if not 1 <= len(against) <= most:
        sizes = f"each of 1 to {most} opponents, not {len(against)}"
        raise bad_argument(argument, f"a list has a range for {sizes}; {by_row}")
    return True


def _is_one_card(item: object) -> bool:
    return isinstance(item, str) and bool(_ONE_CARD.fullmatch(item))


def _read_range(player: Any, seat: int, variant: Variant, argument: str) -> Seat:
    if isinstance(player, Mapping):
        with about_seat(seat, argument):
            player = Range(player, variant=variant.name)
    found = read_player(player, seat, variant)
    if isinstance(found, tuple):
        with about_seat(seat, argument):
            refuse_missing(found, variant)
    return found


def counts_by_row(opponents: Rows) -> Array | None:
    """None for a single number. The values are checked with their rows."""
    if (counts := regular_array(opponents, "opponents")).ndim == 0:
        return None
    if counts.dtype.kind == "O":  # which may hold plain numbers
        opponents = counts.tolist()
        counts = regular_array(opponents, "opponents")
    if counts.dtype.kind not in "iuf" or hides_a_bool(opponents, counts):
        raise TypeError("opponents must be whole numbers, with none missing")
    return counts
