"""Every heads-up preflop match-up, counted by the built library's own board counter."""

from itertools import permutations

import numpy as np

from tables.layouts import Table, Tables
from tables.rules import HIGH, RANKINGS, Ranking

COMBOS = np.array([(high, low) for high in range(52) for low in range(high)])


def generate() -> Tables:
    """The counts for one combo of each class, and the relabellings that lead to those."""
    relabelled = np.array([_relabel(suits) for suits in permutations(range(4))])
    stored, classes = np.unique(relabelled.min(axis=0), return_inverse=True)
    return {
        "PREFLOP_SEAT": np.stack([classes, relabelled.argmin(axis=0)], axis=1).astype(np.uint8),
        "PREFLOP_RELABEL": relabelled.astype(np.uint16),
        **{f"{each.name}.preflop_counts": _count(each, stored, relabelled) for each in RANKINGS},
    }


def _count(ranking: Ranking, stored: Table, relabelled: Table) -> Table:
    from fasteval._core.exact import count_heads_up
    from fasteval._model.variant import variant_named

    variant = variant_named("holdem" if ranking == HIGH else ranking.name)
    counts = np.zeros((len(stored), len(COMBOS), 2), np.int32)
    for row, hero in enumerate(stored):
        # Relabellings that leave the hero alone make match-ups equal.
        twins = relabelled[relabelled[:, hero] == hero].min(axis=0)
        for villain in np.unique(twins):
            cards = (*COMBOS[hero], *COMBOS[villain])
            if len(variant.deck.intersection(cards)) == 4:
                counts[row, twins == villain] = count_heads_up([cards[:2], cards[2:]], variant)
    return counts


def _relabel(suits: tuple[int, ...]) -> np.ndarray:
    cards = COMBOS // 4 * 4 + np.array(suits)[COMBOS % 4]
    high, low = cards.max(axis=1), cards.min(axis=1)
    return high * (high - 1) // 2 + low
