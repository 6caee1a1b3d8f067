"""Hands dealt at random, or listed in full."""

from math import comb

import numpy as np

from fasteval._base.arguments import generator, whole_number
from fasteval._base.messages import bad_argument
from fasteval._base.threads import run_chunks
from fasteval._base.types import CardArray, Cards, Seed
from fasteval._core.random_hands import deal_rows
from fasteval._model.cards import optional_cards
from fasteval._model.spots import refuse_missing
from fasteval._model.variant import variant_named

_CHUNK = 1 << 16


def deal(
    n: int, k: int = 7, *, dead: Cards = (), rng: Seed = None, variant: str = "holdem"
) -> CardArray:
    """`n` rows of `k` different cards, uniformly at random from the deck without `dead`."""
    n, k = whole_number(n, "n"), whole_number(k, "k")
    game, gone = variant_named(variant), optional_cards(dead, "dead")
    refuse_missing(gone, game, "dead")
    deck = bytes(sorted(game.deck.difference(gone)))
    if k > len(deck):
        raise bad_argument("k", f"cannot deal {k} cards from a deck of {len(deck)}")
    source = generator(rng).bit_generator
    try:
        hands = np.empty((n, k), np.uint8)
    except ValueError:
        raise bad_argument("n", "n is more hands than any array can hold") from None
    run_chunks(lambda start, stop: deal_rows(hands[start:stop], deck, source), n, _CHUNK)
    return hands


def all_combinations(cards: int, size: int) -> CardArray:
    """Every choice from the lowest so many cards, each ascending; those of low cards come first."""
    rows = np.empty((1, 0), np.uint8)
    for held in range(size):
        tops = range(held, cards)
        rows = np.vstack([np.insert(rows[: comb(top, held)], held, top, axis=1) for top in tops])
    return rows
