"""Equity of ranges in every variant: exact against the oracle, and sampled against exact."""

from functools import partial
from itertools import combinations
from math import comb

import numpy as np
import pytest

import fasteval as fe
from fasteval._core.score import use_backend
from fasteval._equity.exact.omaha_bitsets import OmahaBitsets
from fasteval._equity.exact.omaha_sweep import OmahaSweep
from fasteval._equity.plan import EXACT
from fasteval._equity.sample.rejection import Rejection
from fasteval._equity.sample.systematic import Systematic
from tests import oracle
from tests.support import HOLE_SIZES, OMAHAS, SHORT_DECKS, equity_by, question, shares_of, thin_spot

WITH_RANGES = ["omaha", "omaha_hilo", *SHORT_DECKS]


def as_range(weights, variant):
    found = np.zeros(comb(52, HOLE_SIZES[variant]))
    for hole, weight in weights.items():
        found[sum(comb(card, size) for size, card in enumerate(sorted(hole), 1))] = weight
    return fe.Range(found, variant=variant)


def small_ranges(rng, variant, sizes, board_size):
    """Weighted holes from one thin deck, so that they often clash. The first of each fit."""
    holes, board, dead = thin_spot(rng, len(sizes), board_size, 8 - board_size, variant)
    live = sorted(set(range(4 * oracle.lowest_rank(variant), 52)).difference(dead))
    choices = list(combinations(live, HOLE_SIZES[variant]))
    shared = [choices[at] for at in rng.integers(len(choices), size=3)]
    ranges = []
    for hole, size in zip(holes, sizes, strict=True):
        others = shared + [choices[at] for at in rng.integers(len(choices), size=size)]
        ranges.append(
            {held: rng.choice([1, 0.3]) for held in [tuple(sorted(hole)), *others][:size]}
        )
    return ranges, board, dead


@pytest.mark.slow
@pytest.mark.parametrize("variant", WITH_RANGES)
@pytest.mark.parametrize("sizes", [(1, 30), (30, 1), (14, 18), (5, 1, 6)])
@pytest.mark.parametrize("board_size", [0, 2, 3, 4, 5])
def test_against_dealing_every_hand(backend, rng, variant, sizes, board_size):
    ranges, board, dead = small_ranges(rng, variant, sizes, board_size)
    expected = oracle.range_equity(ranges, board, dead, variant)
    players = [next(iter(held)) if len(held) == 1 else as_range(held, variant) for held in ranges]
    asked = question(players, board, dead, variant)
    results = [method(asked).run(1, None) for method in EXACT if method.applies(asked)]
    for result in [*results, fe.equity(players, board, dead, method="exact", variant=variant)]:
        assert result.exact
        np.testing.assert_allclose(shares_of(result, variant), expected, atol=1e-12)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["omaha", "omaha_hilo"])
@pytest.mark.parametrize("board", ["7d6d2s", "AsKs4s", "5h6h7h8c", "2c2d3d4dAd"])
def test_a_hand_against_a_range_on_a_whole_deck(backend, variant, board):
    hole = "Jd8d3hTh"
    against = fe.Range("AK:xx,(99,53)!AK@25", variant=variant).without(hole + board)
    holes = np.array(sorted(combinations(range(52), 4), key=lambda cards: cards[::-1]), np.uint8)
    held = against.weights > 0
    seats = np.stack(np.broadcast_arrays(np.uint8(fe.parse_cards(hole)), holes[held]), axis=1)
    each = shares_of(fe.equity_many(seats, board, variant=variant), variant)
    expected = np.average(each, axis=1, weights=against.weights[held])
    result = fe.equity([hole, against], board, variant=variant)
    assert result.exact
    np.testing.assert_allclose(shares_of(result, variant), expected, atol=1e-12)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["omaha", "omaha_hilo"])
def test_the_sweep_agrees_with_each_hole(variant):
    players, board = ["A2K,AA3!K@50", "A[2-5],xxyy:88"], "3d4d8sKd"
    swept = equity_by(OmahaSweep, players, board, workers=2, variant=variant)
    assert swept == equity_by(OmahaSweep, players, board, variant=variant)
    by_holes = equity_by(OmahaBitsets, players, board, variant=variant)
    np.testing.assert_allclose(shares_of(swept, variant), shares_of(by_holes, variant), atol=1e-11)


def test_light_deals_keep_their_digits():
    light, board = "AsAhA,KKQ!A@1e-13", "2c7d9hJs3d"
    found = fe.equity(["AsAh**", light], board, variant="omaha").equity
    expected = fe.equity(["AsAh**", "KKQ!A"], board, variant="omaha").equity
    assert found == pytest.approx(expected, abs=1e-12)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "board", "variant", "is_exact"),
    [
        (["JdTd9c8c", "AA"], "7d6c2s", "omaha", True),
        (["JdTd9c8c", "AA"], "", "omaha", True),
        (["JdTd9c8c", "30%"], "", "omaha", False),
        (["KK", "AA"], "7d6c2sKh", "omaha_hilo", True),
        (["K", "A"], "7d6c2s", "omaha", False),
        (["JdTd9c8c", "QsQhJsJh", "AA"], "7d6c2s", "omaha", True),
        (["JdTd9c8c", "QQ", "AA"], "7d6c2sKh", "omaha", False),
        (["JdTd9c8c2h", "AAA"], "7d6c2sKh3h", "omaha5", True),
        (["JdTd9c8c2h", "random"], "7d6c2sKh3h", "omaha5", True),
        (["30%", "random"], "", "short_deck", True),
        (["30%", "66+", "Ax"], "7d6cTs", "short_deck_trips", True),
    ],
)
def test_what_is_exact_unasked(players, board, variant, is_exact):
    assert fe.equity(players, board, workers=2, variant=variant).exact == is_exact


@pytest.mark.parametrize("seed", [625, 654])
def test_a_seed_whose_first_trials_all_lose_is_exact_too(seed):
    assert fe.equity(["JdTd9c8c2h", "random"], "7d6c2sKh3h", rng=seed, variant="omaha5").exact


SAMPLE = partial(fe.equity, method="sample")


def errors_out(players, board, dead, variant, truth, equity=SAMPLE, runs=40, **goal):
    """Each run's error over its standard error, and the mean results."""
    found = [equity(players, board, dead, **goal, rng=run, variant=variant) for run in range(runs)]
    scores = np.array([(each.equity - truth[0]) / each.stderr for each in found])
    mean = np.mean([shares_of(each, variant) for each in found], axis=0)
    assert np.abs(scores).max() < 4.5
    np.testing.assert_allclose(mean, truth, atol=7 * found[0].stderr.max() / runs**0.5)
    return np.sqrt((scores**2).mean())


@pytest.mark.parametrize("variant", [*OMAHAS, *SHORT_DECKS])
@pytest.mark.parametrize("board_size", [0, 3, 4])
def test_sampled_known_hands(backend, rng, variant, board_size):
    spot = thin_spot(rng, 3, board_size, 11, variant)
    truth = shares_of(fe.equity(*spot, variant=variant), variant)
    errors_out(*spot, variant, truth, runs=8, trials=30_000)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "board", "variant"),
    [
        (["JdTd9c8c", "AAK@20,AAQ!K"], "", "omaha"),
        (["random", "Ad2d3c9c"], "7d6c2s", "omaha_hilo"),
        (["A2,KK!A2@10", "!22@50,22"], "7d6c2sKh", "omaha_hilo"),
        (["AA", "AA:xx"], "7d6c2sKh3h", "omaha"),  # equal ranges would be pooled to a half each
        (["AhKh", "20%", "66+"], "7d6cTs", "short_deck"),
    ],
)
@pytest.mark.parametrize("goal", [{"trials": 300}, {"stderr": 0.004}])
def test_samples_know_their_error(players, board, variant, goal):
    truth = shares_of(fe.equity(players, board, method="exact", variant=variant), variant)
    assert 0.6 < errors_out(players, board, "", variant, truth, **goal) < 1.3


def test_redrawn_deals_are_fair():
    players, board = ["AAKKds,AA99ds", "AAKQds,KQJJds@30", "KQJTds", "QJT9ds"], "7d6d2d3h"
    assert Rejection(question(players, board, "", "omaha", trials=200_000)).sampler.uses_gibbs
    truth = shares_of(fe.equity(players, board, method="exact", variant="omaha"), "omaha")
    errors_out(players, board, "", "omaha", truth, runs=4, trials=200_000)


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "size"), [("omaha5", 5), ("omaha6_hilo", 6)])
@pytest.mark.parametrize("text", ["AA", "A@25,!A", "KK!A@50,A"])
def test_larger_holes_against_every_hole(variant, size, text):
    hole, board = fe.parse_cards("JdTd9c3c2h8h")[:size], fe.parse_cards("7d6c2sKh")
    live = fe.parse_cards("AsAhAd KsKd Qd Th 9d 8s 5c 4d 4s 3d")
    dead = sorted(set(range(52)).difference(hole, board, live))
    holes = np.array(list(combinations(live, size)))
    aces, kings = ((holes // 4 == rank).sum(axis=1) for rank in (12, 11))
    weights = {"AA": aces > 1, "A@25,!A": np.where(aces, 0.25, 1)}.get(
        text, np.where(aces, 1, 0.5 * (kings > 1))
    )
    seats = np.stack(np.broadcast_arrays(hole, holes), axis=1)
    each = shares_of(fe.equity_many(seats, board, dead, variant=variant), variant)
    truth = np.average(each, axis=1, weights=weights)
    errors_out([hole, text], board, dead, variant, truth, runs=6, trials=20_000)
    counted = equity_by(OmahaBitsets, [hole, text], board, dead, variant)
    np.testing.assert_allclose(shares_of(counted, variant), truth, atol=1e-12)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["omaha5", "omaha5_hilo", "omaha6", "omaha6_hilo"])
@pytest.mark.parametrize("board_size", [3, 4, 5])
def test_larger_holes_against_dealing_every_hand(backend, rng, variant, board_size):
    (ours, theirs), board, dead = small_ranges(rng, variant, (2, 12), board_size)
    expected = oracle.range_equity([theirs, ours], board, dead, variant)
    players = [
        fe.Range({fe.format_cards(hole): w for hole, w in held.items()}, variant=variant)
        for held in (theirs, ours)
    ]
    found = equity_by(OmahaBitsets, players, board, dead, variant)
    np.testing.assert_allclose(shares_of(found, variant), expected, atol=1e-12)


def test_a_seed_gives_the_same_bits_on_any_back_end_and_threads(backend):
    call = {"players": ["A2", "30%", "random"], "trials": 200_000, "rng": 1, "variant": "plo8"}
    found = fe.equity(**call, workers=2)
    use_backend("scalar")
    assert fe.equity(**call) == found


@pytest.mark.parametrize("variant", ["omaha_hilo", "omaha5", "short_deck"])
def test_hand_equity(variant):
    size = HOLE_SIZES[variant]
    cards = fe.deal(6, size + 5, rng=3, variant=variant)
    holes, boards = cards[:, :size], [row[size : size + at] for at, row in enumerate(cards)]
    counts, options = [1, 3, 1, 1, 2, 1], {"stderr": 0.004, "rng": 1, "variant": variant}
    rows = fe.hand_equity_many(holes, boards, "40%", opponents=counts, workers=2, **options)
    for row, (hole, board, count) in enumerate(zip(holes, boards, counts, strict=True)):
        one = fe.hand_equity(hole, board, "40%", opponents=count, **options)
        assert one.to_dict() == {name: column[row] for name, column in rows.to_dict().items()}
        is_counted = count == 1 if row < 3 else count <= (2 if size == 2 else 1)
        assert one.exact == (is_counted and (size == 2 or (size == 4 and row >= 3)))
        whole = fe.equity([hole, *["40%"] * count], board, stderr=0.001, rng=2, variant=variant)
        assert [one.equity, one.low] == pytest.approx([whole.equity[0], whole.low[0]], abs=0.016)


@pytest.mark.parametrize("method", [Rejection, Systematic])
def test_long_samples_of_a_full_short_deck_table(method):
    holes = fe.deal(1, 18, rng=1, variant="6+").reshape(9, 2).tolist()
    players = [*holes, "random", "top 50%,Ax"]
    truth = shares_of(fe.equity(players, method="exact", variant="6+"), "short_deck")
    errors_out(
        players, "", "", "short_deck", truth, partial(equity_by, method), runs=3, trials=400_000
    )


@pytest.mark.parametrize("variant", OMAHAS)
def test_a_sampled_river_of_known_hands_is_its_showdown(backend, rng, variant):
    for _ in range(10):
        spot = thin_spot(rng, 4, 5, 0, variant)
        found = shares_of(fe.equity(*spot, trials=10_000, variant=variant), variant)
        np.testing.assert_allclose(found, oracle.equity(*spot, variant), atol=1e-12)


def test_a_full_short_deck_table_shares_evenly():
    equities = fe.hand_equity_many(
        fe.COMBOS[fe.COMBOS.min(axis=1) >= 16], opponents=14, stderr=0.005, rng=1, variant="6+"
    ).equity
    assert equities.mean() == pytest.approx(1 / 15, abs=0.001)


@pytest.mark.parametrize(
    ("players", "board", "code"),
    [
        (["AsAhAdKs", "AA"], "", "range_blocked"),
        (["AA", "AsAhAdKs"], "2c3c4c", "range_blocked"),
        (["AA", "AA", "AA"], "", "no_deal_found"),
        (["As***", "As***"], "2c3c4c5c", "no_deal"),
        (["AA!A", "KK"], "", "empty_range"),
    ],
)
def test_ranges_that_cannot_be_dealt(players, board, code):
    with pytest.raises(fe.InputError) as caught:
        fe.equity(players, board, variant="omaha")
    assert caught.value.code == code


def test_an_exact_count_that_finds_no_deal():
    with pytest.raises(fe.InputError, match="two seats share a card"):
        fe.equity(["AA22", "AA33", "AA44"], method="exact", variant="omaha")
