"""Nothing is guessed from the number of cards, and a call that a variant lacks says so."""

import pickle

import numpy as np
import pytest

import fasteval as fe
from fasteval._model.variant import VARIANTS, variant_named

TWOS, FOURS, BOARD = ["AhKh", "QsQd"], ["AsAhKsKh", "JdTd9c8c"], "7d6cTs9h8h"
SUGGESTS_OMAHA = "variant='omaha'"


def spot_calls(holes, board, variant):
    """Every call that takes holes and a board."""
    bets, options = [5] * len(holes), {"variant": variant}
    return [
        lambda: fe.evaluate(holes[0], board, **options),
        lambda: fe.describe(holes[0], board, **options),
        lambda: fe.evaluate_many([holes[0]] * 300, board, **options),
        lambda: fe.evaluate_many(fe.parse_many(holes[:1] * 300), [board] * 300, **options),
        lambda: fe.evaluate_many(fe.parse_many(holes[:1] * 300), board, blocked="zero", **options),
        lambda: fe.equity(holes, board, **options),
        lambda: fe.equity_many([holes], board, **options),
        lambda: fe.equity_many(fe.parse_many(holes)[None], board, **options),
        lambda: fe.hand_equity(holes[0], board, **options),
        lambda: fe.hand_equity_many(holes[:1], board, **options),
        lambda: fe.next_card(holes, board[:8], **options),
        lambda: fe.outs(holes, board[:8], **options),
        lambda: fe.showdown(holes, board, **options),
        lambda: fe.showdown_many([holes], board, **options),
        lambda: fe.allin_ev(holes, board, bets, **options),
        lambda: fe.allin_ev_many([holes], board, [bets], **options),
    ]


@pytest.mark.parametrize(
    ("holes", "board", "variant", "cause"),
    [
        (FOURS, BOARD, "holdem", SUGGESTS_OMAHA),
        (FOURS, BOARD, "short_deck", SUGGESTS_OMAHA),
        (FOURS, BOARD, "omaha5", SUGGESTS_OMAHA),
        (["AsAhKsKh2c", "JdTd9c8c2d"], BOARD, "plo8", "variant='omaha5_hilo'"),
        (TWOS, BOARD, "omaha", r"four cards, not 2|shape \(rows, seats, 4\)"),
        (["Ah5h", "QsQd"], BOARD, "short_deck", "5h is not in the deck|no 5 in the deck"),
        (TWOS, "7d6c5s9h8h", "short_deck_trips", "5s is not in the deck"),
        (FOURS, BOARD, "stud", "no variant 'stud': they are holdem, omaha, "),
    ],
)
def test_every_call_names_the_cause(holes, board, variant, cause):
    for call in spot_calls(holes, board, variant):
        with pytest.raises(fe.InputError, match=cause):
            call()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fe.evaluate(FOURS[0], "2c3c", variant="plo"), "three cards from the board"),
        (lambda: fe.evaluate(FOURS[0] + BOARD, variant="plo"), "hole and the board apart"),
        (lambda: fe.evaluate_many(fe.deal(99, 9), variant="plo"), "hole and the board apart"),
        (lambda: fe.evaluate_many(FOURS, [BOARD, "2c"], variant="plo"), "row 1.*three cards"),
        (lambda: fe.evaluate(FOURS[0], BOARD + "2c", variant="plo"), "at most 5 cards"),
        (lambda: fe.evaluate_low(FOURS[0], "As2c3c"), "both in the hand and on the board"),
        (lambda: fe.evaluate_low(TWOS[0], BOARD, variant="holdem"), "holdem has no low"),
        (lambda: fe.evaluate_low_many(FOURS, BOARD, variant="plo"), "omaha has no low"),
        (lambda: fe.equity([FOURS[1], "AsAh"], variant="plo"), r"write AsAh\*\*"),
        (lambda: fe.equity([FOURS[1], fe.Range("AA")], variant="plo"), "for holdem, not omaha"),
        (lambda: fe.equity(["AhKh", fe.Range("AA", variant="6+")]), "for short_deck, not holdem"),
        (lambda: fe.Range("AA") | fe.Range("AA", variant="6+"), "for short_deck, not holdem"),
        (lambda: fe.Range(fe.Range("AA", variant="6+").to_dict()), "short_deck.*not holdem"),
        (lambda: (fe.Range("AA", variant="plo5") * 0.5).to_dict(), "no text of its own"),
        (lambda: fe.Range("AA", variant="plo").grid(), "omaha has no grid"),
        (lambda: "AsAh" in fe.Range("AA", variant="plo"), "four cards, not 2"),
        (lambda: fe.combo_equity("AA", "KK", variant="plo5"), "omaha5 has no equity by combo"),
        (lambda: fe.equity(["A", "K"], method="exact", variant="plo6"), "are sampled"),
        (lambda: fe.equity(["A", "K"], method="exact", variant="plo"), "limit is an hour"),
        (lambda: fe.equity(["*"] * 12, variant="plo"), "2 to 11 players"),
        (lambda: fe.equity(["*"] * 8, variant="plo6"), "2 to 7 players"),
        (lambda: fe.equity(["*"] * 16, variant="6+"), "2 to 15 players"),
        (lambda: fe.equity_many(np.arange(48).reshape(1, 8, 6), variant="plo6"), "2 to 7 players"),
        (lambda: fe.hand_equity(FOURS[0], opponents=11, variant="plo"), "1 to 10"),
        (lambda: fe.hand_equity("AhKh", against=[0, 51], variant="6+"), "2c is not in the deck"),
        (lambda: fe.deal(1, 37, variant="6+"), "deck of 36"),
    ],
)
def test_other_causes(call, cause):
    with pytest.raises(fe.InputError, match=cause):
        call()


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("NLHE", "holdem"),
        ("plo4", "omaha"),
        ("Big O", "omaha5_hilo"),
        ("Omaha Hi/Lo", "omaha_hilo"),
        ("Hold'em", "holdem"),
        ("short-deck", "short_deck"),
    ],
)
def test_other_names(typed, name):
    assert variant_named(typed).name == name


def test_a_variant_pickles_by_name():
    assert pickle.loads(pickle.dumps(VARIANTS)) == VARIANTS


def test_a_variant_is_a_name():
    with pytest.raises(TypeError, match="variant must be a name"):
        fe.evaluate("AhKh", BOARD, variant=None)
