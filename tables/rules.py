"""The rankings of poker hands: the one place where scores come from."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

Ranks = tuple[int, ...]  # ascending, 0 for a deuce to 12 for an ace

RANKS = range(13)
ACE = RANKS[-1]


class Ranking(NamedTuple):
    name: str
    lowest_rank: int
    middle_categories: tuple[str, ...]  # those between quads and two pair, best first

    @property
    def ranks(self) -> range:
        return RANKS[self.lowest_rank :]

    @property
    def straights(self) -> list[Ranks]:
        """Worst first. The ace also plays under the lowest rank."""
        runs = [tuple(range(low, low + 5)) for low in self.ranks[:-4]]
        return [(*self.ranks[:4], ACE), *runs]


HIGH = Ranking("HIGH", 0, ("full house", "flush", "straight", "trips"))
SHORT_DECK = Ranking("SHORT_DECK", 4, ("flush", "full house", "straight", "trips"))
SHORT_DECK_TRIPS = Ranking("SHORT_DECK_TRIPS", 4, ("flush", "full house", "trips", "straight"))
RANKINGS = (HIGH, SHORT_DECK, SHORT_DECK_TRIPS)


def multisets(size: int) -> list[Ranks]:
    """Every choice of ranks that one deck can supply."""
    return [choice for choice in combinations_with_replacement(RANKS, size) if is_possible(choice)]


def is_possible(ranks: Ranks) -> bool:
    """Whether no rank occurs five times."""
    return all(low != high for low, high in zip(ranks, ranks[4:], strict=False))


def _groups(ranks: range, *shape: tuple[int, int], taken: Ranks = ()) -> Iterator[Ranks]:
    """Hands made of (group size, number of such groups), best first."""
    if not shape:
        yield tuple(sorted(taken))
        return
    size, count = shape[0]
    for chosen in combinations([rank for rank in ranks[::-1] if rank not in taken], count):
        yield from _groups(ranks, *shape[1:], taken=taken + chosen * size)


@cache
def five_card_scores(ranking: Ranking) -> dict[tuple[Ranks, bool], int]:
    """Every distinct hand, as its ranks and whether it is suited, numbered from the worst."""
    ranks, straights = ranking.ranks, ranking.straights[::-1]
    unconnected = [hand for hand in _groups(ranks, (1, 5)) if hand not in straights]
    middle = {
        "full house": (_groups(ranks, (3, 1), (2, 1)), False),
        "flush": (unconnected, True),
        "straight": (straights, False),
        "trips": (_groups(ranks, (3, 1), (1, 2)), False),
    }
    best_first = [
        (straights, True),
        (_groups(ranks, (4, 1), (1, 1)), False),
        *(middle[category] for category in ranking.middle_categories),
        (_groups(ranks, (2, 2), (1, 1)), False),
        (_groups(ranks, (2, 1), (1, 3)), False),
        (unconnected, False),
    ]
    hands = [(hand, suited) for category, suited in best_first for hand in category]
    return {hand: score for score, hand in enumerate(reversed(hands), start=1)}


@cache
def score(ranks: Ranks, suited: bool = False, ranking: Ranking = HIGH) -> int:
    """The score of the best five of these ranks, or 0 if they make no hand."""
    if not 5 <= len(ranks) <= 7 or not is_possible(ranks) or ranks[0] < ranking.lowest_rank:
        return 0
    if len(ranks) == 5:
        return five_card_scores(ranking)[ranks, suited]
    fewer = (ranks[:drop] + ranks[drop + 1 :] for drop in range(len(ranks)))
    return max(score(rest, suited, ranking) for rest in fewer)


def flush_bounds(ranking: Ranking) -> tuple[int, int]:
    """The score of the worst flush, and of the worst hand that beats every plain flush."""
    flushes = [
        value
        for (ranks, suited), value in five_card_scores(ranking).items()
        if suited and ranks not in ranking.straights
    ]
    return min(flushes), max(flushes) + 1


def low_scores() -> dict[Ranks, int]:
    """The 56 lows, from 1 for the worst. Here the ace is 0, and the eight is 7."""
    lows = sorted(combinations(range(8), 5), key=lambda ranks: ranks[::-1], reverse=True)
    return {ranks: value for value, ranks in enumerate(lows, start=1)}
