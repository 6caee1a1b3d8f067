"""Reads a player's text, which is a hole or a range."""

import re
from functools import lru_cache
from typing import Any, TypeAlias

from fasteval._base.errors import InputError
from fasteval._core.cards import parse_cards
from fasteval._model.cards import format_cards
from fasteval._model.spots import Hole, hole_in, lists_hands, wrong_hole_size
from fasteval._model.variant import Variant
from fasteval._ranges.value import Range

Seat: TypeAlias = Hole | Range
_ONLY_CARDS = re.compile(r"(?i)(?:[\s,\[\]]*[2-9TJQKA][cdhs])+[\s,\]]*")


def read_text(text: str, variant: Variant, overlap: Any = "raise") -> Seat:
    return hole_in(text, variant) or range_in(text, variant, overlap)


def range_in(text: str, variant: Variant, overlap: Any = "raise") -> Range:
    """For text that is no hole. The last few are kept."""
    return (_read_two_cards if variant.has_combos else _read_large_range)(text, variant, overlap)


@lru_cache(256)
def _read_two_cards(text: str, variant: Variant, overlap: Any) -> Range:
    return Range(text, overlap=overlap, variant=variant.name)


@lru_cache(11)  # the most seats at Omaha; each range takes megabytes
def _read_large_range(text: str, variant: Variant, overlap: Any) -> Range:
    _refuse_part_of_a_hole(text, variant)
    return Range(text, overlap=overlap, variant=variant.name)


def _refuse_part_of_a_hole(text: str, variant: Variant) -> None:
    """AsAh is a range in a list or a Range, but by itself is more likely a hole with a mistake."""
    try:
        cards = () if lists_hands(text) else parse_cards(text)
    except InputError as error:
        if error.code == "repeated_card" and _ONLY_CARDS.fullmatch(text):
            raise
        return
    if cards:
        named, free = format_cards(cards), "*" * (variant.hole_size - len(cards))
        hint = f"; for any hole with these cards, write {named}{free}" if free else ""
        raise wrong_hole_size(len(cards), variant, f": {named}{hint}")
