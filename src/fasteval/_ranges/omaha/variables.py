"""Gives the letters of a term every value, and makes patterns of its cards.

A pattern is the set of cards that match it, with bit i for card i.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from fasteval._model.cards import RANKS, SUITS
from fasteval._ranges.pacing import paced

Patterns = tuple[int, ...]
Spend = Callable[[int], None]  # hears of so many choices before they are made, and may refuse

ANY = "*"
RANK_VARIABLES, SUIT_VARIABLES = "BEFGILMNOPRUV", "wxyz"
OF_RANK = {rank: 0xF << 4 * at for at, rank in enumerate(RANKS)}
_OF_SUIT = {suit: 0x1111111111111 << at for at, suit in enumerate(SUITS)}
EVERY_CARD = sum(OF_RANK.values())


class Card(NamedTuple):
    rank: str  # a rank, a variable, or ANY
    suit: str
    among: int = EVERY_CARD  # the cards that its brackets list
    braces: int = 0  # which pair of them it is in, from 1


def with_every_value(cards: list[Card], spend: Spend) -> Iterator[Patterns]:
    """Without the cards that may be any."""
    cards = [card for card in cards if card != Card(ANY, ANY)]
    ranks, suits = [card.rank for card in cards], [card.suit for card in cards]
    # Variables whose cards are alike need not be tried in every order.
    alike = defaultdict(list)
    for variable in sorted(set(RANK_VARIABLES).intersection(ranks)):
        alike[tuple(sorted(card[1:] for card in cards if card.rank == variable))].append(variable)
    of_ranks = _Choices(ranks, list(alike.values()), OF_RANK)
    of_suits = _Choices(suits, [[each] for each in SUIT_VARIABLES if each in suits], _OF_SUIT)
    spend(of_ranks.count() * of_suits.count())

    has_braces = any(card.braces for card in cards)
    for by_rank, by_suit in paced(product(of_ranks, of_suits)):
        patterns = [a & b & card.among for a, b, card in zip(by_rank, by_suit, cards, strict=True)]
        yield from _unpaired(patterns, cards, spend) if has_braces else [tuple(sorted(patterns))]


class _Choices:
    """Variables differ from each other, and from the values that are named."""

    def __init__(self, symbols: list[str], groups: list[list[str]], values: dict[str, int]) -> None:
        self._symbols, self._groups, self._known = symbols, groups, {ANY: EVERY_CARD, **values}
        self._free = [cards for value, cards in values.items() if value not in symbols]

    def count(self) -> int:
        sizes = list(map(len, self._groups))
        return math.perm(len(self._free), sum(sizes)) // math.prod(map(math.factorial, sizes))

    def __iter__(self) -> Iterator[list[int]]:
        for chosen in paced(_assignments(self._groups, self._free)):
            yield list(map((self._known | chosen).__getitem__, self._symbols))


def _assignments(groups: Sequence[list[str]], free: list[int]) -> Iterator[dict[str, int]]:
    if not groups:
        yield {}
        return
    for chosen in combinations(free, len(groups[0])):
        for rest in _assignments(groups[1:], [cards for cards in free if cards not in chosen]):
            yield dict(zip(groups[0], chosen, strict=True)) | rest


def _unpaired(patterns: list[int], cards: list[Card], spend: Spend) -> Iterator[Patterns]:
    """Every way to give the cards in each pair of braces ranks of their own."""
    ways: dict[int, set[Patterns]] = defaultdict(lambda: {()})
    for pattern, card in zip(patterns, cards, strict=True):
        spend(len(ways[card.braces]) * len(RANKS))
        choices = OF_RANK.values() if card.braces else [EVERY_CARD]
        ways[card.braces] = {
            tuple(sorted((*way, pattern & rank)))
            for way in paced(ways[card.braces])
            for rank in choices
            if pattern & rank and not (card.braces and sum(way) & rank)
        }
    spend(math.prod(map(len, ways.values())))
    return (tuple(sorted(sum(parts, ()))) for parts in paced(product(*ways.values())))
