from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest

import fasteval as fe
from fasteval._equity.exact.enumeration import Enumeration
from fasteval._equity.exact.rank_pairs import RankPairs
from fasteval._equity.exact.three_ranges import ThreeRanges
from tests.study import study_oracle
from tests.support import question

straight_high = cache(study_oracle.straight_high)


@pytest.mark.parametrize(
    ("players", "flops"),
    [
        (["AA,KK:0.5", "AK,QQ:0.1"], 1755),
        (["AhKh", "20%"], 5252),
        (["QQ,AKs", "AhKh"], 5252),
        (["AhKd", "QsQd", "2c3h"], 22100),
        (["AA:0.5", "KK:0.2,AA:0.1", "AKs:0.3"], 1755),
    ],
)
def test_the_weighted_mean_is_the_preflop_equity(players, flops):
    report = fe.flop_report(players)
    expected = pytest.approx(fe.equity(players, method="exact").equity, abs=1e-12)
    assert (len(report.boards), report.weight.sum()) == (flops, pytest.approx(1))
    assert np.average(report.equity, axis=0, weights=report.weight) == expected
    assert (groups := report.by("high")).weight @ groups.equity == expected
    for at in np.flatnonzero(report.weight)[::500]:
        assert report.equity[at] == pytest.approx(fe.equity(players, report.boards[at]).equity)


@pytest.mark.parametrize(("method", "seats"), [(RankPairs, 2), (ThreeRanges, 3)])
def test_flops_weigh_the_same_by_any_exact_method(method, seats):
    asked = question(["AA,KK-TT:0.5", "99+:0.9,AK:0.3", "77+"][:seats], "AhAd2c", "As")
    assert method(asked).count(1, None)[1] == pytest.approx(Enumeration(asked).count(1, None)[1])


def test_a_flop_on_which_the_ranges_cannot_meet():
    report = fe.flop_report(["AA", "AKs"], workers=2, progress=(seen := []).append)
    aces = (report.boards // 4 == 12).sum(axis=1)
    assert not report.weight[aces > 1].any()
    assert report.weight[aces < 2].all()
    assert report.to_frame()["equity_0"].isna().sum() == (aces > 1).sum()
    assert seen[-1] == 1


def suit_free(flop):
    return tuple(sorted(tuple(sorted(c // 4 for c in flop if c % 4 == suit)) for suit in range(4)))


def test_textures_have_their_known_frequencies():
    report = fe.flop_report(["AA", "22"])
    copies = Counter(map(suit_free, combinations(range(52), 3)))
    report = replace(
        report, weight=np.array([copies[suit_free(f)] for f in report.boards.tolist()])
    )
    assert report.by("suits").weight == pytest.approx([8788, 12168, 1144])
    assert report.by("pairing").weight == pytest.approx([18304, 3744, 52])
    holes, kinds = list(combinations(range(13), 2)), {}
    for ranks in (flops := Counter(tuple(c // 4 for c in f) for f in combinations(range(52), 3))):
        hands = [frozenset(ranks + hole) for hole in holes]
        if any(straight_high(hand) >= 0 for hand in hands):
            kinds[ranks] = "straight"
        else:
            outs = (sum(straight_high(hand | {r}) >= 0 for r in range(13)) for hand in hands)
            kinds[ranks] = "open-ended" if any(count > 1 for count in outs) else "neither"
    groups = report.by("connection")
    expected = [sum(n for f, n in flops.items() if kinds[f] == kind) for kind in groups.groups]
    assert groups.weight == pytest.approx(expected)


@pytest.mark.parametrize(
    ("players", "message"),
    [(["AA"] * 3, "no possible deal"), (["random"] * 4, "limit is an hour"), (["AA"], "2 to 10")],
)
def test_refusals(players, message):
    with pytest.raises(fe.InputError, match=message):
        fe.flop_report(players)
