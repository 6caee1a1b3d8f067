"""The ways to write a range. A variant names its own."""

import re
from collections.abc import Callable
from typing import NamedTuple

from fasteval._base.types import Array, Floats
from fasteval._model.variant import Variant
from fasteval._ranges import notes, plain, reading, writing
from fasteval._ranges.combos import as_mask, best_classes, in_deck
from fasteval._ranges.merging import merge
from fasteval._ranges.omaha import reading as omaha_reading
from fasteval._ranges.omaha import sets as omaha_sets
from fasteval._ranges.omaha import writing as omaha_writing
from fasteval._ranges.settings import Reading
from fasteval._ranges.tokens import Token, read_item
from fasteval._ranges.weights import Weights

Entry = tuple[Token, float, Token]  # hands, their weight, and both together for messages


class Notation(NamedTuple):
    longest_text: int  # enough to give each hole of up to four cards a weight of its own
    weight_sign: str
    json: re.Pattern[str]  # how text starts if it is JSON instead
    reads_as_title: Callable[[str], bool]  # for a line above the range that names no hand
    read_plain: Callable[[str, Variant], Weights | None]  # a short cut, for the usual text
    read_text: Callable[[str, Reading], Weights]
    read_entries: Callable[[list[Entry], Reading], Weights]
    write: Callable[[Floats], str]
    best_holes: Callable[[int, Variant], Array]  # whole classes, until so many are reached


def _read_two_cards(text: str, how: Reading) -> Weights:
    return Weights(how.variant, in_deck(reading.read_text(text, how), how.variant))


def _weigh_two_cards(entries: list[Entry], how: Reading) -> Weights:
    return Weights(how.variant, merge([read_item(*entry) for entry in entries], how))


_NOTATIONS = {
    "holdem": Notation(
        longest_text=200_000,
        weight_sign=":",
        json=notes.JSON,
        reads_as_title=notes.is_prose,
        read_plain=plain.read_plain,
        read_text=_read_two_cards,
        read_entries=_weigh_two_cards,
        write=writing.write_range,
        best_holes=lambda wanted, variant: as_mask(best_classes(wanted, variant)),
    ),
    "omaha": Notation(
        longest_text=20_000_000,
        weight_sign="@",
        # Brackets may also hold ranks, and no weight starts as those do.
        json=re.compile(rf"(?!\s*\[\s*(?:[2-9]|10)){notes.JSON.pattern}"),
        reads_as_title=notes.is_lower_case_prose,
        read_plain=omaha_reading.read_plain,
        read_text=omaha_reading.read_text,
        read_entries=omaha_reading.read_entries,
        write=omaha_writing.write_range,
        best_holes=omaha_sets.best_holes,
    ),
}


def notation_of(variant: Variant) -> Notation:
    return _NOTATIONS[variant.notation]
