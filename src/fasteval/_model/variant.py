"""What differs between games. A variant is passed, never guessed from the number of cards."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fasteval._model.cards import CARDS
from fasteval._model.rankings import HIGH_HAND, Ranking


@dataclass(frozen=True, eq=False, repr=False)
class Variant:
    name: str
    deck: frozenset[int]
    hole_size: int
    hole_cards_played: int | None  # exactly so many, or None for any
    rankings: tuple[Ranking, ...]  # each wins an equal part of every pot

    @cached_property
    def missing(self) -> tuple[int, ...]:
        """The cards that are not in the deck."""
        return tuple(card for card in range(CARDS) if card not in self.deck)

    def __reduce__(self) -> tuple[Any, ...]:
        return variant_named, (self.name,)


HOLDEM = Variant(
    "holdem", frozenset(range(CARDS)), 2, hole_cards_played=None, rankings=(HIGH_HAND,)
)
_VARIANTS = {variant.name: variant for variant in (HOLDEM,)}


def variant_named(name: str) -> Variant:
    return _VARIANTS[name]
