"""Hands dealt at random, or listed in full."""

from math import comb

import numpy as np

from fasteval._base.arguments import generator, is_int, whole_number
from fasteval._base.errors import about, explaining_row
from fasteval._base.messages import bad_argument
from fasteval._base.threads import run_chunks
from fasteval._base.types import CardArray, Rows, Seed
from fasteval._core.cards import deal_rows, skip_dead
from fasteval._model.card_rows import CardRows
from fasteval._model.cards import CARDS, optional_cards
from fasteval._model.spots import refuse_missing
from fasteval._model.variant import Variant, variant_named

_CHUNK = 1 << 16


def deal(
    n: int, k: int = 7, *, dead: Rows = (), rng: Seed = None, variant: str = "holdem"
) -> CardArray:
    """`n` rows of `k` different cards, uniformly at random from the deck without `dead`.

    `dead` is the cards that no row gets, or is (n, d) and has each row's own.

    >>> hands = deal(1000, 7, dead="AhKh", rng=1)
    >>> hands.shape, hands.dtype
    ((1000, 7), dtype('uint8'))
    """
    n, k, game = whole_number(n, "n"), whole_number(k, "k"), variant_named(variant)
    by_row = CardRows.beside(dead, "dead", CARDS, n) if _has_rows(dead) else None
    deck = _deck_without(() if by_row else optional_cards(dead, "dead"), k, game)
    source = generator(rng).bit_generator
    try:
        hands = np.empty((n, k), np.uint8)
    except ValueError:
        raise bad_argument("n", "n is more hands than any array can hold") from None
    if by_row is None:
        run_chunks(lambda start, stop: deal_rows(hands[start:stop], deck, source), n, _CHUNK)
        return hands

    def deal_around_dead(start: int, stop: int) -> None:
        """With a spare card for each dead one, enough are left."""
        dealt = np.empty((stop - start, min(k + by_row.width, len(deck))), np.uint8)
        deal_rows(dealt, deck, source)
        if (bad := skip_dead(dealt, by_row.read(start, stop), hands[start:stop], game)) >= 0:
            with explaining_row(start + bad), about("dead"):
                _deck_without(by_row.cards(start + bad), k, game)

    by_row.fit_text()
    run_chunks(deal_around_dead, n, _CHUNK)
    return hands


def _has_rows(dead: Rows) -> bool:
    """A flat list, even of text like ["AhKh", "QsQd"], is one set of cards."""
    if isinstance(dead, list | tuple):
        return bool(dead) and isinstance(dead[0], list | tuple | np.ndarray) and not is_int(dead[0])
    return len(getattr(dead, "shape", ())) > 1


def _deck_without(dead: tuple[int, ...], wanted: int, variant: Variant) -> bytes:
    refuse_missing(dead, variant, "dead")
    deck = bytes(sorted(variant.deck.difference(dead)))
    if wanted > len(deck):
        raise bad_argument("k", f"cannot deal {wanted} cards from a deck of {len(deck)}")
    return deck


def all_combinations(cards: int, size: int) -> CardArray:
    """Every choice from the lowest so many cards, each ascending; those of low cards come first."""
    rows = np.empty((1, 0), np.uint8)
    for held in range(size):
        tops = range(held, cards)
        rows = np.vstack([np.insert(rows[: comb(top, held)], held, top, axis=1) for top in tops])
    return rows
