"""Words of range text with their positions, and the hands and weights that they stand for."""

import re
from typing import NamedTuple, NoReturn

from fasteval._base.errors import InputError, quote
from fasteval._base.messages import bad_range
from fasteval._base.watch import checkpoint
from fasteval._ranges.bands import NUMBER, percent
from fasteval._ranges.combos import COUNT
from fasteval._ranges.items import TwoReadings, combos_of

AMOUNT = re.compile(rf"({NUMBER})(%?)")
ROUNDED_ONE = 1.001  # solvers write weights like 1.0001


class Token(NamedTuple):
    text: str
    start: int = -1  # in the text that it was cut from, if any

    def refuse(self, cause: str) -> NoReturn:
        place = "" if self.start < 0 else f" at position {self.start + 1}"
        raise bad_range(f"cannot read {quote(self.text)}{place}: {cause}")


class Item(NamedTuple):
    token: Token
    hands: Token  # the part of it without the weight
    combos: int
    weight: float
    doubt: TwoReadings | None = None


def read_item(hands: Token, weight: float, whole: Token | None = None) -> Item:
    """`whole` is what to quote where the item clashes with another."""
    checkpoint()
    try:
        return Item(whole or hands, hands, combos_of(hands.text), weight)
    except TwoReadings as doubt:
        return Item(whole or hands, hands, doubt.fewer, weight, doubt)
    except InputError as error:
        is_number = AMOUNT.fullmatch(hands.text) and hands.text[-1] != "%"
        hint = f"; a list of weights has exactly {COUNT:,} numbers" if is_number else ""
        hands.refuse(error.cause + hint)


def read_weight(token: Token, text: str, is_percent: bool = False) -> float:
    """The syntax sets the scale, never the size of the number."""
    checkpoint()
    if not (match := AMOUNT.fullmatch(text)):
        token.refuse("a weight is a number from 0 to 1, or a percentage")
    is_percent = is_percent or bool(match[2])
    number = float(match[1])
    if not is_percent and 2 <= number <= 100:
        token.refuse(f"a weight is at most 1; for a percentage write {token.text}%")
    if number > ROUNDED_ONE * (100 if is_percent else 1):
        token.refuse("a weight is at most 1, or 100%")
    return min(float(percent(match[1])) if is_percent else number, 1)


def read_cell_weight(cell: Token, is_percent: bool = False) -> float:
    """In a table, where a comma may be the decimal mark."""
    text = "".join(cell.text.split()).replace(",", ".")
    is_bare = AMOUNT.fullmatch(text) and not (is_percent or text[-1] == "%")
    if is_bare and ROUNDED_ONE < float(text) <= 100:
        cell.refuse(
            f"laid out like this it is a weight, but its scale is unclear: write {text}% or "
            f"{float(text) / 100:g}. For a list of hands, use one line and only commas"
        )
    return read_weight(cell, text, is_percent)
