"""Cards and scores of other evaluators, converted without importing them.

One value gives one value, a list or tuple gives a list, and an array gives an array.
"""

from typing import Any

import numpy as np

from fasteval._base.arrays import first_of, regular_array
from fasteval._base.messages import bad_argument
from fasteval._base.types import Array, Rows
from fasteval._core.cards import parse_cards, parse_cell
from fasteval._model.cards import NO_CARD
from fasteval._model.rankings import HIGH_HAND
from fasteval._scoring.categories import checked_scores

__all__ = ["from_cactus_rank", "from_eval7", "from_treys", "to_cactus_rank", "to_treys"]

_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
# | a bit per rank | a bit per suit, spades lowest | the rank | its prime |
_TREYS = np.array(
    [
        1 << (16 + rank) | 0x8000 >> suit | rank << 8 | _PRIMES[rank]
        for rank in range(13)
        for suit in range(4)
    ],
    np.int32,
)
_BY_TREYS = np.argsort(_TREYS).astype(np.uint8)


def from_treys(cards: Rows) -> Any:
    """Our cards for those of treys, or of deuces.

    >>> format_cards(from_treys([268446761, 134228773]))
    'AhKh'
    """
    numbers = _integers(cards)
    ours = _BY_TREYS[np.searchsorted(_TREYS[_BY_TREYS], numbers).clip(max=51)]
    if np.any(wrong := _TREYS[ours] != numbers):
        value, row = first_of(numbers, wrong)
        raise bad_argument("cards", f"{value} is not a treys card", row)
    return _like(cards, ours)


def to_treys(cards: Rows) -> Any:
    """The cards of treys for ours, which may be text. It has nothing to match NO_CARD.

    >>> to_treys("AhKh")
    [268446761, 134228773]
    """
    is_text = isinstance(cards, str) or (
        isinstance(cards, list | tuple) and any(isinstance(card, str) for card in cards)
    )
    numbers = _integers(listed := parse_cards(cards) if is_text else cards)
    if np.any(wrong := (numbers < 0) | (numbers > 51)):
        value, row = first_of(numbers, wrong)
        cause = "treys has no NO_CARD" if value == NO_CARD else "cards are 0 to 51"
        raise bad_argument("cards", f"{value} is not a card: {cause}", row)
    return _like(listed, _TREYS[numbers])


def from_eval7(cards: Rows) -> Any:
    """Our cards for eval7's Card objects.

    >>> import eval7
    >>> from_eval7([eval7.Card("Ah"), eval7.Card("Tc")])
    [50, 32]
    """

    def convert(card: Any) -> int:
        if not (hasattr(card, "rank") and hasattr(card, "suit")):
            raise TypeError(f"expected an eval7 Card, not {type(card).__name__}")
        return parse_cell(str(card))[0]

    objects = np.array(cards, object)
    return _like(cards, np.array(list(map(convert, objects.flat)), np.uint8).reshape(objects.shape))


def from_cactus_rank(rank: Rows) -> Any:
    """Our score for a Cactus Kev rank, 1 being best, as treys and phevaluator return.

    >>> from_cactus_rank(1)
    7462
    """
    return _like(rank, _from_other_end(rank, "Cactus Kev rank"))


def to_cactus_rank(score: Rows) -> Any:
    """The Cactus Kev rank for our score.

    >>> to_cactus_rank(evaluate("AsKsQsJsTs"))
    1
    """
    return _like(score, _from_other_end(score, "score"))


def _from_other_end(values: Rows, name: str) -> Array:
    return HIGH_HAND.best_score + 1 - checked_scores(values, HIGH_HAND, name).astype(np.int16)


def _integers(cards: Rows) -> Array:
    numbers = regular_array(cards, "cards")
    if numbers.size and numbers.dtype.kind not in "iu":
        raise TypeError(f"cards must be integers, not {numbers.dtype}")
    return numbers if numbers.size else numbers.astype(int)


def _like(given: Rows, converted: Any) -> Any:
    return (
        converted.tolist() if isinstance(given, list | tuple) or not converted.ndim else converted
    )
