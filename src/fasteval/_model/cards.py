"""Cards as text and as numbers."""

import re

from fasteval._base.errors import InputError, about, quote
from fasteval._base.messages import fault
from fasteval._base.types import Cards
from fasteval._core.cards import card_name, parse_cards

RANKS = "23456789TJQKA"
SUITS = "cdhs"
CARDS = 52  # that have numbers, whether or not a variant's deck holds them
FLOP_SIZE, BOARD_SIZE = 3, 5
POSTFLOP = ("flop", "turn", "river")
NO_CARD = 255
_RANGE_LIKE = r"(?i)\b(?:random|any|[2-9TJQKA][2-9TJQKAX][so]?)\b|[0-9]%|:\s*[0-9.]|^\*+$"


def format_cards(cards: Cards) -> str:
    """The cards as text, which `parse_cards` reads back.

    >>> format_cards([50, 32])
    'AhTc'
    """
    return "".join(map(card_name, parse_cards(cards)))


def optional_cards(cards: Cards | None, name: str) -> tuple[int, ...]:
    """A board or dead cards, where None means no cards."""
    try:
        return () if cards is None else parse_cards(cards)
    except (InputError, TypeError):
        with about(name):  # entered only now, as it costs more than the parsing
            raise


def refuse_range(hole: object) -> None:
    """Explains a hole that could not be read, if it looks like a range."""
    if hasattr(type(hole), "weights") or (isinstance(hole, str) and re.search(_RANGE_LIKE, hole)):
        raise fault("range_for_hole", text=quote(str(hole))) from None
