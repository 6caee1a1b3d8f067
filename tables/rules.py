"""The ranking of poker hands: the one place where scores come from."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, combinations_with_replacement

Ranks = tuple[int, ...]  # ascending, 0 for a deuce to 12 for an ace

RANKS = range(13)
DESCENDING = RANKS[::-1]
STRAIGHTS = [(0, 1, 2, 3, 12), *(tuple(range(low, low + 5)) for low in range(9))]


def multisets(size: int) -> list[Ranks]:
    """Every choice of ranks that one deck can supply."""
    return [choice for choice in combinations_with_replacement(RANKS, size) if is_possible(choice)]


def is_possible(ranks: Ranks) -> bool:
    """Whether no rank occurs five times."""
    return all(low != high for low, high in zip(ranks, ranks[4:], strict=False))


def _groups(*shape: tuple[int, int], taken: Ranks = ()) -> Iterator[Ranks]:
    """Hands made of (group size, number of such groups), best first."""
    if not shape:
        yield tuple(sorted(taken))
        return
    size, count = shape[0]
    for chosen in combinations([rank for rank in DESCENDING if rank not in taken], count):
        yield from _groups(*shape[1:], taken=taken + chosen * size)


@cache
def _five_card_scores() -> dict[tuple[Ranks, bool], int]:
    """List the 7,462 distinct hands in order, and number them from the worst."""
    unconnected = [ranks for ranks in _groups((1, 5)) if ranks not in STRAIGHTS]
    best_first = [
        (STRAIGHTS[::-1], True),
        (_groups((4, 1), (1, 1)), False),
        (_groups((3, 1), (2, 1)), False),
        (unconnected, True),
        (STRAIGHTS[::-1], False),
        (_groups((3, 1), (1, 2)), False),
        (_groups((2, 2), (1, 1)), False),
        (_groups((2, 1), (1, 3)), False),
        (unconnected, False),
    ]
    hands = [(ranks, suited) for category, suited in best_first for ranks in category]
    return {hand: score for score, hand in enumerate(reversed(hands), start=1)}


@cache
def score(ranks: Ranks, suited: bool = False) -> int:
    """The score of the best five of these ranks, or 0 if they make no hand."""
    if not 5 <= len(ranks) <= 7 or not is_possible(ranks):
        return 0
    if len(ranks) == 5:
        return _five_card_scores()[ranks, suited]
    return max(score(ranks[:drop] + ranks[drop + 1 :], suited) for drop in range(len(ranks)))
