import itertools
import json
import math
import pickle

import numpy as np
import pytest

import fasteval as fe
from fasteval._equity.by_combo import plan
from fasteval._equity.by_combo.common_trials import CommonTrials
from fasteval._equity.by_combo.hole_by_hole import HoleByHole
from fasteval._equity.by_combo.omaha_sweep import OmahaSweep
from fasteval._equity.by_combo.rank_pairs import RankPairs
from fasteval._equity.by_combo.three_ranges import ThreeRanges
from fasteval._ranges.holes import hole_index
from tests import oracle
from tests.support import HOLE_SIZES, thin_spot

FLOP, TURN, RIVER = "7d6d2s", "7d6d2sKh", "7d6d2sKh3d"


@pytest.fixture
def use_way(monkeypatch):
    """Names the way for the whole question. The holes that it leaves are planned as usual."""
    choose = plan.choose

    def use(way):
        first = iter([lambda question, _: way(question)])
        monkeypatch.setattr(plan, "choose", lambda *asked: next(first, choose)(*asked))

    return use


@pytest.fixture
def out_of_time(monkeypatch):
    """Gives a `progress` that lets the clock, which stands still, run out past some fraction."""
    clock = [0]
    monkeypatch.setattr("fasteval._base.watch.monotonic", lambda: clock[0])

    def past(fraction):
        clock[0] = 0
        return lambda done: clock.insert(0, 1e9 * (done > fraction))

    return past


def thin_ranges(rng, opponents, board_size, variant):
    """Weighted ranges that share cards and holes, from a deck that the oracle can go through."""
    size = HOLE_SIZES[variant]
    holes, board, dead = thin_spot(rng, 1 + opponents, board_size, 5 - board_size + size, variant)
    cards = [card for card in range(52) if card not in board + dead]
    cards = cards[-(size * (2 + opponents) + 5 - board_size) :]
    pool = [tuple(sorted(rng.choice(cards, size, replace=False).tolist())) for _ in range(5)]
    ranges = [
        {held: rng.uniform(0.2, 1) for held in (tuple(sorted(hole)), *pool[seat : seat + 3])}
        for seat, hole in enumerate(holes)
    ]
    return ranges, board, dead


def as_players(ranges, variant):
    named = ({fe.format_cards(hole): weight for hole, weight in held.items()} for held in ranges)
    return [fe.Range(held, variant=variant) for held in named]


def weight_of_deals(hole, opponents):
    deals = itertools.product(*(held.items() for held in opponents))
    return sum(
        math.prod(weight for _, weight in deal)
        for deal in deals
        if len(set(cards := sum((held for held, _ in deal), hole))) == len(cards)
    )


def deviations(found, exact):
    is_known = ~np.isnan(found.equity)
    assert not np.isnan(exact.equity[is_known]).any()
    return (found.equity - exact.equity)[is_known] / found.stderr[is_known]


@pytest.mark.parametrize(
    ("way", "variant", "opponents"),
    [
        (RankPairs, "holdem", 1),
        (ThreeRanges, "holdem", 2),
        (ThreeRanges, "short_deck", 2),
        (OmahaSweep, "omaha", 1),
        (OmahaSweep, "omaha_hilo", 1),
        (HoleByHole, "holdem", 3),
        (HoleByHole, "omaha", 2),
        (HoleByHole, "omaha_hilo", 1),
        (CommonTrials, "holdem", 3),
        (CommonTrials, "short_deck", 2),
        (CommonTrials, "short_deck_trips", 1),
        (CommonTrials, "omaha", 1),
        (CommonTrials, "omaha_hilo", 2),
    ],
)
@pytest.mark.parametrize("board_size", [3, 4, 5])
def test_each_way_against_the_oracle(backend, rng, use_way, way, variant, opponents, board_size):
    ranges, board, dead = thin_ranges(rng, opponents, board_size, variant)
    hero, *others = as_players(ranges, variant)
    use_way(way)
    found = fe.combo_equity(hero, others, board, dead, rng=1, timeout=1e6, variant=variant)
    assert found.exact or way is CommonTrials
    weights = {hole: w * weight_of_deals(hole, ranges[1:]) for hole, w in ranges[0].items()}
    unit = 1 if opponents == 1 else sum(weights.values())
    for hole, weight in weights.items():
        at = hole_index(hole)
        assert found.weight[at] == pytest.approx(weight / unit, 1e-9 if found.exact else 0.05)
        expected = math.nan
        if weight:
            expected = oracle.range_equity([{hole: 1}, *ranges[1:]], board, dead, variant)[0][0]
        margin = 4 * np.nan_to_num(found.stderr[at]) + 1e-12
        assert found[hole] == pytest.approx(expected, abs=margin, nan_ok=True)


@pytest.mark.parametrize("variant", ["omaha", "omaha_hilo"])
@pytest.mark.parametrize("board", ["Ad5d4d", "7d7c7s", "8h7h2s2d", "9s8s7s6s5s", "AcAdAhAs3c"])
def test_wide_omaha_ranges_agree_with_single_holes(rng, board, variant):
    hero, villain = fe.Range("KK,A24,JT98", variant=variant), "QQ,A23,(654!QQ)@50"
    found = fe.combo_equity(hero, villain, board, "Tc", workers=2, variant=variant)
    assert found.exact
    assert np.array_equal(found.weight > 0, hero.without(board + "Tc").weights > 0)
    assert np.array_equal(found.weight > 0, found.stderr == 0)
    for hole in rng.choice(list(hero.without(board + "Tc")), 20):
        alone = fe.hand_equity(str(hole), board, villain, dead="Tc", variant=variant)
        assert found[str(hole)] == pytest.approx(alone.equity, abs=1e-12)


@pytest.mark.parametrize("board", [FLOP, RIVER])
def test_two_opponents_agree_with_equity(board):
    players = ["TT+,AQs+,A5s:0.5", "20%", "QQ+,AK:0.25,7s6s"]
    found = fe.combo_equity(players[0], players[1:], board, "Ac")
    assert found.exact
    assert found.weight.sum() == pytest.approx(1)
    assert found.overall == pytest.approx(fe.equity(players, board, "Ac").equity[0], abs=1e-12)
    outside = fe.equity(["9d8d", *players[1:]], board, "Ac").equity[0]
    assert found["9d8d"] == pytest.approx(outside, abs=1e-12)


@pytest.mark.parametrize(
    ("villain", "board", "variant"),
    [
        ("22+,AT+,76s:0.3", "", "holdem"),
        (["20%", "random"], "Td9d8d", "holdem"),
        (["20%", "random"], "Td9d8d7d", "short_deck"),
        (["random", "random"], "Td9d8d7d2d", "holdem"),
        ("30%", "9d8d7d9s", "omaha"),
        ("30%", "7d6d2sKh", "omaha_hilo"),
    ],
)
def test_errors_are_honest(use_way, villain, board, variant):
    hero = "3%" if variant.startswith("omaha") else "15%"
    exact, found = fe.combo_equity(hero, villain, board, variant=variant), []
    for seed in range(4):
        use_way(CommonTrials)
        sample = fe.combo_equity(hero, villain, board, rng=seed, timeout=1e6, variant=variant)
        assert np.nanmax(sample.stderr) <= 0.001
        assert np.array_equal(np.isnan(sample.equity), np.isnan(exact.equity))
        assert sample.overall == pytest.approx(exact.overall, abs=0.003)
        assert np.allclose(sample.weight, exact.weight, rtol=0.03)
        found.extend(deviations(sample, exact))
    assert 0.4 < np.sqrt(np.mean(np.square(found))) < 1.4
    assert np.abs(found).max() < 5


@pytest.mark.parametrize(
    ("hero", "villain", "variant"),
    [
        ("AA,AK,QQ", ["AsAh,AsKs,55:1e-12", "AdAc,JJ"], "holdem"),
        ("AK", ["AsAh,AsAd,AsAc", "AhAd,AhAc,AdAc,JJ:1e-12"], "holdem"),
        ("AAKK,AAQQ,KKQQ", ["AsAh**,JJTT@1e-12"], "omaha"),
    ],
)
def test_a_sweep_loses_no_digits(use_way, hero, villain, variant):
    use_way(ThreeRanges if variant == "holdem" else OmahaSweep)
    found = fe.combo_equity(hero, villain, TURN, variant=variant)
    use_way(HoleByHole)
    expected = fe.combo_equity(hero, villain, TURN, variant=variant)
    assert found.exact
    assert np.allclose(found.equity, expected.equity, 0, 1e-12, equal_nan=True)
    assert np.allclose(found.weight, expected.weight, 1e-9, 0)


@pytest.mark.parametrize("hero", ["AsKs,AhQh:0.5", "AsKs,9c9h:1e-9", "random"])
def test_combos_that_a_sample_hardly_leaves_free(hero):
    others = ["AsAh,QQ-TT:1e-9", "40%", "random"]
    found = fe.combo_equity(hero, others, TURN, rng=1)
    assert np.nanmax(found.stderr) <= 0.002
    assert found["AsKs"] == pytest.approx(fe.hand_equity("AsKs", TURN, others).equity, abs=0.01)
    whole = fe.equity([hero, *others], TURN, stderr=5e-4, rng=1)
    assert found.overall == pytest.approx(whole.equity[0], abs=0.006)
    assert found.weight[fe.combo_index("AsKs")] > 0


def test_holes_that_only_the_opponents_together_block():
    found = fe.combo_equity("KKQ", ["AA", "AA"], TURN, rng=1, variant="omaha")
    assert np.isnan([found["AsKsKdQs"], found["AKKQ"]]).all()
    assert 0 < found["KsKdQs3c"] < 1


def test_a_few_holes_against_many_opponents():
    hero = fe.Range("AsAhKsKh,9c8c5d4d@50,QcQhJcTc", variant="omaha")
    found = fe.combo_equity(hero, ["****"] * 6, FLOP, rng=1, variant="omaha")
    assert found.weight[found.weight > 0] == pytest.approx([0.2, 0.4, 0.4], abs=0.01)
    for hole in hero:
        alone = fe.hand_equity(hole, FLOP, "****", opponents=6, rng=1, variant="omaha")
        assert found[hole] == pytest.approx(alone.equity, abs=0.008)


def test_known_opponents_are_exact_before_the_flop():
    found = fe.combo_equity("random", ["AhKh", "QsQd", "8c7c"])
    assert found.exact
    assert found["JdTd"] == fe.equity(["JdTd", "AhKh", "QsQd", "8c7c"]).equity[0]
    assert np.isnan(found["AhQh"])


SLOW_CALLS = [
    ("15%", "30%", "2c3d", "holdem"),
    ("15%", ["20%", "30%"], FLOP, "holdem"),
    ("AA", "QQ", TURN, "omaha_hilo"),
    ("AsAhK", "30%", FLOP, "omaha"),
]


@pytest.mark.parametrize(
    ("hero", "villain", "board", "variant"), [*SLOW_CALLS, ("15%", ["30%"] * 3, "", "holdem")]
)
def test_workers_and_an_ample_timeout_change_nothing(hero, villain, board, variant):
    plain = fe.combo_equity(hero, villain, board, rng=1, variant=variant)
    other = fe.combo_equity(hero, villain, board, rng=1, workers=3, timeout=1e6, variant=variant)
    for name in ("equity", "stderr", "weight"):
        assert np.array_equal(getattr(plain, name), getattr(other, name), equal_nan=True)


@pytest.mark.parametrize(("hero", "villain", "board", "variant"), SLOW_CALLS)
@pytest.mark.parametrize("timeout", [0.001, 1e6], ids=["sampled at once", "count cut short"])
def test_a_timeout_gives_the_best_so_far(out_of_time, hero, villain, board, variant, timeout):
    exact, found = fe.combo_equity(hero, villain, board, variant=variant), []
    for seed in range(4):
        limits = {"progress": out_of_time(0), "timeout": timeout}
        rough = fe.combo_equity(hero, villain, board, rng=seed, variant=variant, **limits)
        assert not rough.exact
        assert rough.overall == pytest.approx(exact.overall, abs=4 * np.nanmax(rough.stderr))
        found.extend(deviations(rough, exact))
    assert 0.4 < np.sqrt(np.mean(np.square(found))) < 1.5
    assert np.abs(found).max() < 5


def test_more_time_gives_a_smaller_error(out_of_time):
    errors = [
        np.nanmax(fe.combo_equity("15%", ["20%"] * 3, progress=out_of_time(at), timeout=1).stderr)
        for at in (0, 0.2, 1)
    ]
    assert errors[0] > errors[1] > 0.001 >= errors[2]


def test_a_timeout_before_any_answer(monkeypatch):
    monkeypatch.setattr("fasteval._base.watch.monotonic", itertools.count().__next__)
    with pytest.raises(TimeoutError, match="no answer within"):
        fe.combo_equity("15%", ["20%"] * 3, timeout=0.5)


def test_progress_rises_and_can_cancel():
    seen = []
    fe.combo_equity("15%", ["20%"] * 3, progress=seen.append)
    assert seen == sorted(seen)
    assert len(set(seen)) > 3
    assert seen.index(1) == len(seen) - 1

    def cancel(fraction):
        raise TimeoutError("my own")

    with pytest.raises(TimeoutError, match="my own"):
        fe.combo_equity("15%", ["20%"] * 3, progress=cancel, timeout=1e6)


def test_a_list_of_cards_is_one_opponent():
    assert fe.combo_equity("QQ", ["Ah", "Kh"]) == fe.combo_equity("QQ", ["AhKh"])


@pytest.mark.parametrize(
    ("players", "board", "variant", "code", "argument", "seats"),
    [
        (["AA", ["KK", "zz"]], "", "holdem", "bad_range", "villain", (2,)),
        (["AA", []], "", "holdem", "bad_argument", "villain", ()),
        (["AA", ["KK", "77"]], "7c7d7h", "holdem", "range_blocked", "villain", (2,)),
        (["77", ["KK", "AA"]], "7c7d7h", "holdem", "range_blocked", "hero", (0,)),
        (["KK", ["AA"] * 3], "", "holdem", "too_few_holes", "villain", (1, 2, 3)),
        (["AA", ["AA"] * 2], FLOP, "holdem", "too_few_holes", "villain", (0, 1, 2)),
        (["AAA", "AA"], FLOP, "omaha", "no_deal", "villain", ()),
        (["AA", "KK"], "", "omaha", "bad_argument", "board", ()),
        (["AA", "KK"], FLOP, "omaha5", "not_in_variant", "variant", ()),
    ],
)
def test_bad_input(players, board, variant, code, argument, seats):
    with pytest.raises(fe.InputError) as raised:
        fe.combo_equity(*players, board, variant=variant)
    assert (raised.value.code, raised.value.argument, raised.value.seats) == (code, argument, seats)


def test_the_result_in_omaha():
    found = fe.combo_equity("AAKK,QQJJ", "30%", TURN, variant="omaha")
    frame = found.to_frame()
    assert list(frame.index) == list(fe.Range("AAKK,QQJJ", variant="omaha").without(TURN))
    assert frame["equity"]["AsAhKsKd"] == found["Kd Ks Ah As"]
    aces = fe.equity(["AAKK", "30%"], TURN, variant="omaha").equity[0]
    assert found["AA"] == pytest.approx(aces)
    assert np.isnan(found["9s8s5s4s"])
    assert "AAKK,QQJJ vs 30% on 7d6d2sKh: overall" in str(found)
    assert "<td>" in found._repr_html_()
    assert pickle.loads(pickle.dumps(found))["AsAhKsKd"] == found["AsAhKsKd"]
    for refused in (found.grid, found.hits, lambda: found[50, 46]):
        with pytest.raises(fe.InputError, match=r"omaha has no|four cards"):
            refused()


def test_a_sampled_result_shows_its_error():
    found = fe.combo_equity("15%", ["20%"] * 3, FLOP, rng=1)
    assert "sampled: standard error up to" in str(found)
    assert list(found.to_frame()) == ["equity", "weight", "stderr"]
    assert json.loads(json.dumps(found.to_dict(), allow_nan=False))["exact"] is False
    assert found.hits().equity["set"] > 0.5


def test_a_result_from_before_errors_is_exact():
    found = fe.combo_equity("AK", "QQ", FLOP)
    assert fe.ComboEquity(found.equity, found.weight, found.overall) == found
