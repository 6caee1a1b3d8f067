"""Scores of every variant, against the oracle."""

from itertools import combinations

import numpy as np
import pytest

import fasteval as fe
from tests import oracle
from tests.support import HOLE_SIZES, OMAHAS, OTHER_VARIANTS, SHORT_DECKS, thin_spot


def hands(rng, variant, count, board_sizes=(3, 4, 5)):
    """Holes and padded boards, rich in flushes, straights and lows."""
    spots = [thin_spot(rng, 1, rng.choice(board_sizes), 4, variant) for _ in range(count)]
    boards = [board + [fe.NO_CARD] * (max(board_sizes) - len(board)) for _, board, _ in spots]
    return np.array([holes[0] for holes, *_ in spots], np.uint8), np.array(boards, np.uint8)


def assert_same_order(scores, strengths):
    pairs = sorted(set(zip(strengths, scores.tolist(), strict=True)))
    assert len(pairs) == len(set(strengths)) > 20
    assert (np.diff([score for _, score in pairs]) > 0).all()


@pytest.mark.slow
@pytest.mark.parametrize("variant", OTHER_VARIANTS)
def test_scores_are_in_the_oracles_order(backend, rng, variant):
    holes, boards = hands(rng, variant, 700)
    scores = fe.evaluate_many(holes, boards, variant=variant)
    rows = [(fe.parse_cards(h), fe.parse_cards(b)) for h, b in zip(holes, boards, strict=True)]
    assert_same_order(scores, [oracle.high(*row, variant) for row in rows])
    assert scores.tolist() == [fe.evaluate(*row, variant=variant) for row in rows]
    if variant.endswith("hilo"):
        lows = fe.evaluate_low_many(holes, boards, variant=variant)
        expected = [oracle.low(*row) for row in rows]
        assert_same_order(lows, expected)
        assert (lows > 0).tolist() == list(map(bool, expected))
        assert lows.tolist() == [fe.evaluate_low(*row, variant=variant) for row in rows]


@pytest.mark.parametrize("variant", OTHER_VARIANTS)
def test_a_description_has_the_five_cards_that_play(rng, variant):
    for hole, board in zip(*hands(rng, variant, 150, [5]), strict=True):
        hand, held = fe.describe(hole, board, variant=variant), hole.tolist()
        strength = oracle.high(held, board.tolist(), variant)
        assert oracle.strength_of_five(hand.best_five, variant) == strength
        assert hand.category == oracle.SWAPS.get(variant, {}).get(strength[0], strength[0])
        assert variant in SHORT_DECKS or len(set(held) & set(hand.best_five)) == 2


@pytest.mark.parametrize("variant", SHORT_DECKS)
def test_short_deck_has_1404_scores(variant):
    fives = np.array(list(combinations(range(16, 52), 5)))
    scores, firsts = np.unique(fe.evaluate_many(fives, variant=variant), return_index=True)
    assert scores.tolist() == list(range(1, 1405))
    strengths = [oracle.strength_of_five(five, variant) for five in fives[firsts].tolist()]
    assert_same_order(scores, strengths)
    kinds = [oracle.SWAPS[variant].get(kind, kind) for kind, *_ in strengths]
    assert fe.category(scores, variant=variant).tolist() == kinds
    with pytest.raises(fe.InputError, match="1 to 1404"):
        fe.category(1405, variant=variant)


def test_the_ace_plays_under_the_six():
    assert repr(fe.describe("As6d", "7h8c9s", variant="6+")).startswith(
        "<Straight, nine high: 9s8c7h6dAs"
    )


def test_the_ends_of_the_lows():
    assert fe.evaluate_low("As2sKdKh", "3c4c5d") == 56
    assert fe.evaluate_low("8s7sKdKh", "6c4c5d") == 1
    assert fe.evaluate_low("As2s3d4h", "5c6c9dTdJd") == 0
    assert fe.evaluate_low("AsKsKdQh", "2c3c4d5d6d") == 0


@pytest.mark.parametrize("variant", [*OMAHAS, "short_deck"])
@pytest.mark.parametrize("board_size", [3, 4, 5])
def test_every_shape_of_batch_agrees(backend, rng, variant, board_size):
    holes, boards = hands(rng, variant, 300, [board_size])
    expected = [fe.evaluate(*row, variant=variant) for row in zip(holes, boards, strict=True)]
    texts = [list(map(fe.format_cards, part)) for part in (holes, boards)]
    for given in ((holes, boards), (holes.astype(int), np.asfortranarray(boards)), texts):
        assert fe.evaluate_many(*given, variant=variant).tolist() == expected

    every_hole = np.broadcast_to(holes, (3, *holes.shape))
    scores = fe.evaluate_many(every_hole, boards[:3], blocked="zero", variant=variant)
    for board, row in zip(boards[:3], scores, strict=True):
        is_free = ~np.isin(holes, board).any(axis=1)
        assert not row[~is_free].any()
        assert (row[is_free] == fe.evaluate_many(holes[is_free], board, variant=variant)).all()


@pytest.mark.parametrize("variant", ["omaha", "omaha6_hilo", "short_deck"])
def test_a_bad_byte_anywhere_is_found(backend, rng, variant):
    holes, boards = hands(rng, variant, 200, [5])
    size, score = HOLE_SIZES[variant], fe.evaluate_many
    for column in range(size + 5):
        for wrong in (52, 130, "repeat", *[15] * (variant == "short_deck")):
            cards, row = np.hstack([holes, boards]), int(rng.integers(200))
            cards[row, column] = cards[row, column - 1] if wrong == "repeat" else wrong
            with pytest.raises(fe.InputError) as caught:
                score(cards[:, :size].copy(), cards[:, size:].copy(), variant=variant)
            assert caught.value.row == row


@pytest.mark.parametrize("variant", OTHER_VARIANTS)
def test_deal_uses_the_variants_deck(variant):
    cards = fe.deal(500, 9, dead="As", rng=1, variant=variant)
    assert set(cards.flat) == set(range(4 * oracle.lowest_rank(variant), 51))
