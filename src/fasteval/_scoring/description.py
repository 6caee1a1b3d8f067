"""A hand's best five cards, and its name."""

from itertools import combinations
from typing import Any

from fasteval._base.results import Result
from fasteval._base.types import Cards
from fasteval._core.cards import parse_cards
from fasteval._model.cards import format_cards
from fasteval._model.rankings import Category
from fasteval._model.variant import variant_named
from fasteval._scoring.categories import category
from fasteval._scoring.single import evaluate

_RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
# {0} to {4} are the ranks of the best five, and {5} to {9} their plurals.
_PHRASES = (
    "High card, {0}",
    "Pair of {5}",
    "Two pair, {5} and {7}",
    "Three of a kind, {5}",
    "Straight, {0} high",
    "Flush, {0} high",
    "Full house, {5} full of {8}",
    "Four of a kind, {5}",
    "Straight flush, {0} high",
    "Royal flush",
)


class Description(Result):
    """The result of `describe`: a `score`, a `category`, and the `best_five`, most telling first.

    >>> hand = describe("KhKd", "Kc7s7d2c")
    >>> str(hand), format_cards(hand.best_five)
    ('Full house, kings full of sevens', 'KhKdKc7s7d')
    """

    score: int
    category: Category
    best_five: tuple[int, ...]

    def __str__(self) -> str:
        names = [_RANK_NAMES[card // 4] for card in self.best_five]
        plurals = [name + ("es" if name == "six" else "s") for name in names]
        return _PHRASES[self.category].format(*names, *plurals)

    def __repr__(self) -> str:
        return f"<{self}: {format_cards(self.best_five)}, score {self.score}>"

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"category": int(self.category), "description": str(self)}


def describe(cards: Cards, board: Cards | None = None, *, variant: str = "holdem") -> Description:
    """The best five of the cards that `evaluate` takes, and what they are called.

    >>> describe("KhKd", "Kc7s7d2c")
    <Full house, kings full of sevens: KhKdKc7s7d, score 7278>
    """
    held, shared = parse_cards(cards), () if board is None else parse_cards(board)
    score = evaluate(held, shared, variant=variant)
    fives = combinations(sorted(held + shared, reverse=True), 5)
    if (game := variant_named(variant)).is_omaha:
        playable = (five for five in fives if len(set(five).intersection(held)) == 2)
        five = next(five for five in playable if evaluate(five) == score)
    else:
        five = next(five for five in fives if evaluate(five, variant=game.name) == score)
    kind, ranks = category(score, variant=variant), [card // 4 for card in five]
    if kind in (Category.STRAIGHT, Category.STRAIGHT_FLUSH) and ranks[0] > ranks[1] + 1:
        five = (*five[1:], five[0])  # the ace plays low
    return Description(score, kind, tuple(sorted(five, key=lambda card: -ranks.count(card // 4))))
