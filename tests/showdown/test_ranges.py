"""`allin_ev` and `allin_icm` with ranges."""

import json
import pickle
from itertools import product
from math import prod

import numpy as np
import pytest

import fasteval as fe
from fasteval._core.pots import OutcomeCounts
from fasteval._showdown import ranged
from fasteval._showdown.allin import read_allin
from tests import oracle
from tests.study import study_oracle
from tests.support import HOLE_SIZES, ROOT, thin_spot

PRIZES = [50, 30, 20]
WIDE = ["10%", "20%", "30%"], "", [100, 200, 300]


def thin_ranges(rng, seats, board_size, variant):
    """Each seat's weights by hole, with holes that clash; and the board and the dead cards."""
    holes, board, dead = thin_spot(rng, seats + 1, board_size, 5 - board_size, variant)
    spare, ranges = holes.pop(), []
    for seat, hole in enumerate(holes):
        others = [(*hole[1:], card) for card in spare[:2]] if seat or rng.random() < 0.5 else []
        ranges.append({held: rng.choice([0.25, 0.5, 1]) for held in (tuple(hole), *others)})
    return ranges, board, dead


def as_player(held, variant):
    if len(held) == 1:
        return next(iter(held))
    mark = ":" if HOLE_SIZES[variant] == 2 else "@"
    scale = 1 if mark == ":" else 100
    items = (f"{fe.format_cards(hole)}{mark}{weight * scale:g}" for hole, weight in held.items())
    return fe.Range(",".join(items), variant=variant)


def mean_over_deals(ranges, value):
    deals = [holes for holes in product(*ranges) if np.unique(holes).size == np.size(holes)]
    weights = [prod(map(dict.get, ranges, holes)) for holes in deals]
    return np.average([value(holes) for holes in deals], axis=0, weights=weights)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["holdem", "short_deck", "omaha", "omaha_hilo"])
@pytest.mark.parametrize(
    ("board_size", "bets", "folded"),
    [
        (0, [24, 48], []),
        (3, [24, 24, 24], []),
        (4, [48, 24, 72], []),
        (2, [24, 48, 48], [1]),
        (3, [24, 48, 48], [0]),
        (4, [72, 24, 48, 72], []),
        (5, [24, 24, 24, 24], []),
    ],
)
def test_against_the_oracle(backend, rng, variant, board_size, bets, folded):
    ranges, board, dead = thin_ranges(rng, len(bets), board_size, variant)
    players, behind = [as_player(held, variant) for held in ranges], [0] * len(bets) + [50]
    options = {"folded": folded, "dead": dead, "variant": variant}

    def payouts(holes):
        boards = oracle.full_boards(board, {*dead, *np.ravel(holes)}, variant)
        paid = [oracle.settle(holes, full, bets, folded, None, 24, variant) for full in boards]
        return np.mean(paid, axis=0)

    def prizes(holes):
        return study_oracle.allin_icm(holes, board, bets, behind, PRIZES, dead, folded, variant)

    ev = fe.allin_ev(players, board, bets, dead_money=24, **options)
    icm = fe.allin_icm(players, board, bets, behind, PRIZES, **options)
    assert (ev.exact, icm.exact, ev.stderr.any(), icm.stderr.any()) == (True, True, False, False)
    assert ev.payouts == pytest.approx(expected := mean_over_deals(ranges, payouts))
    assert icm.equity == pytest.approx(mean_over_deals(ranges, prizes))

    allin = read_allin(players, board, bets, folded, dead, 24, variant)
    sampled = ranged.sample(allin, allin.start(OutcomeCounts), lambda paid: paid, 0.5, 1)
    assert (abs(sampled.mean - expected) <= 4.5 * sampled.stderr + 1e-9).all()


def test_one_pot_is_its_equity():
    players = ["15%", "30%", "AK,QQ+"]
    found = fe.allin_ev([None, *players, "7c7d"], "2h7hJc", [None, 9, 9, 9, 3], folded=[4])
    expected = fe.equity(players, "2h7hJc", dead="7c7d").equity
    assert found.exact
    assert found.payouts == pytest.approx([0, *(30 * expected), 0])
    assert found.pots[0].equity == pytest.approx([0, *expected, 0])


def test_a_range_outside_a_pot_removes_cards():
    """The short stack holds the other two kings, so that kings cannot make a set."""
    for folded in ([], [0]):
        found = fe.allin_ev(["KK", "KK", "AcAd"], "", [0, 10, 10], folded=folded)
        pairs = [("KhKs", "KcKd"), ("KcKd", "KhKs"), *[("KcKh", "KdKs")] * 4]
        expected = np.mean([fe.equity([held, "AcAd"], dead=gone).equity for held, gone in pairs], 0)
        assert found.payouts[1:] == pytest.approx(20 * expected)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "board", "bets", "stderr"),
    [
        (["AhKh", "QQ+,AK", "15%"], "2h7hJc", [100, 200, 300], 1),
        (["QQ+,AK"] * 4, "2h7hJcTs", [100, 200, 300, 300], 2),
        (["AA,22:0.00002", "KK", "QQ"], "2h2d7c8s3d", [100, 200, 200], 2),
        (["AA:0.00002,33", "KK", "QQ"], "2h2d7c8s9d", [100, 200, 200], 2),
    ],
)
def test_sampled_errors_are_honest(players, board, bets, stderr):
    allin = read_allin(players, board, bets, (), "", 0, "holdem")
    truth = fe.allin_ev(players, board, bets)
    assert truth.exact
    runs = [
        ranged.sample(allin, allin.start(OutcomeCounts), lambda paid: paid, stderr, seed)
        for seed in range(100)
    ]
    misses = np.array([run.mean - truth.payouts for run in runs])
    errors = np.array([run.stderr for run in runs])
    assert errors.max() <= stderr
    scores = misses / errors
    assert abs(scores).max() < 4.5
    assert abs(misses.mean(axis=0) / errors.mean(axis=0)).max() < 0.4
    spread = np.sqrt((scores**2).mean(axis=0))
    assert spread.max() < 1.25
    assert spread.min() > 0.75 or len(board) == 10  # the allowance for rare deals overstates those


def test_sampled_prizes_have_honest_errors():
    runs = [
        fe.allin_icm(*WIDE, [0, 0, 0, 200], PRIZES, stderr=0.1, rng=seed) for seed in range(100)
    ]
    spread = np.std([run.equity for run in runs], axis=0, ddof=1)
    assert spread / np.mean([run.stderr for run in runs], axis=0) == pytest.approx(1, abs=0.25)
    assert not any(run.exact or run.stderr.max() > 0.1 for run in runs)


@pytest.mark.parametrize("bets", [[100, 200, 300, 300], [300] * 4])
def test_a_sample_repeats_with_its_seed_and_adds_up(bets):
    def sampled(seed):
        table = [*WIDE[0], "40%", None], "", [*bets, 7]
        return fe.allin_ev(*table, folded=[4], stderr=0.8, rng=seed)

    found = sampled(1)
    assert found == sampled(1) == pickle.loads(pickle.dumps(found)) != sampled(2)
    assert (found.exact, found.stderr[4]) == (False, 0)
    assert 0 < found.stderr[:4].min() <= found.stderr.max() <= 0.8
    assert found.net.sum() == pytest.approx(0, abs=1e-6)
    assert found.payouts == pytest.approx(sum(p.amount * np.array(p.equity) for p in found.pots))
    assert not any(each.flags.writeable for each in (found.payouts, found.net, found.stderr))
    assert all(word in str(found) for word in ("Sampled", "(10%)", "standard error"))
    assert "stderr" in found.to_frame()


def test_equal_prizes_leave_nothing_to_chance():
    found = fe.allin_icm(*WIDE, [0, 0, 0], [5, 5, 5], stderr=0.01)
    assert (found.equity, found.stderr) == (pytest.approx(5), pytest.approx(0))


def test_an_uncontested_pot_needs_no_deal():
    found = fe.allin_ev(["30%", "random", ""], "", [5, 3, 1], folded=[1, 2])
    assert (found.net.tolist(), found.exact) == ([4, -3, -1], True)


def test_omaha_text_is_read_as_equity_reads_it():
    players, options = ["AsAh,KsKh", "JdTd9c8c"], {"board": "7d6c2s", "variant": "plo"}
    found = fe.allin_ev(players, contributions=[1, 1], **options)
    assert found.payouts == pytest.approx(2 * fe.equity(players, **options).equity)


@pytest.mark.parametrize("name", ["format_1/allin_ev", "format_2/allin_ev", "format_2/allin_icm"])
def test_released_results_are_exact(name):
    stored = pickle.loads((ROOT / "tests" / "released" / f"{name}.pickle").read_bytes())
    assert (stored.exact, stored.stderr.tolist()) == (True, [0] * len(stored.to_frame()))


@pytest.mark.parametrize(
    ("holes", "code", "seats"),
    [
        ([None, "AA", "AA", "AA"], "too_few_holes", (1, 2, 3)),
        ([None, "AA", "AA", "AA", "*", "*"], "too_few_holes", (1, 2, 3)),
        ([None, "AhAs", "AhAd,AsAc"], "range_blocked", (2,)),
        ([None, "AA", "KQx"], "bad_range", (2,)),
        ([None, "AA", fe.Range("")], "empty_range", (2,)),
        ([None, "AA", None], "unseen_contender", (2,)),
        ([None, "AA", fe.Range("AA", variant="plo")], "other_variant", (2,)),
    ],
)
def test_errors_name_the_seats_of_the_table(holes, code, seats):
    table = holes, "", list(range(len(holes)))
    for call in (lambda: fe.allin_ev(*table), lambda: fe.allin_icm(*table, [1] * 9, PRIZES)):
        with pytest.raises(fe.InputError) as caught:
            call()
        error = caught.value
        assert (error.code, error.argument, error.seats) == (code, "holes", seats)


@pytest.mark.parametrize(
    ("stderr", "kind", "message"),
    [
        (0, fe.InputError, "above 0"),
        (np.nan, fe.InputError, "above 0"),
        (0.0001, fe.InputError, "an amount, and not a share"),
        ("1", TypeError, "must be a number"),
    ],
)
def test_bad_stderr(stderr, kind, message):
    with pytest.raises(kind, match=message):
        fe.allin_ev(*WIDE, stderr=stderr)


def test_command_line(cli):
    words = "showdown", *WIDE[0], "--bets", 1, 2, "3.00", "--chip", 0.01, "--seed", 1
    found = json.loads(cli(*words, "--stderr", 0.02, "--json")[1])
    expected = fe.allin_ev(*WIDE, stderr=2, rng=1)
    assert found["payouts"] == pytest.approx(expected.payouts / 100)
    assert (found["stderr"], found["exact"]) == (pytest.approx(expected.stderr / 100), False)
    assert "Sampled." in cli(*words, "--stderr", 0.02)[1]
    assert "Board 2h7hJcTs3d. Exact." in cli(*words, "--board", "2h7hJcTs3d")[1]
    assert "of ranges needs --bets" in cli("showdown", "AA", "KK")[2]
