"""Goals, the time that a call takes unasked, timeouts and progress. No test reads a real clock."""

import itertools
import threading

import numpy as np
import pytest

import fasteval as fe
from fasteval._equity.plan import plan
from fasteval._equity.question import default_goal
from fasteval._equity.sample.splitting import Splitting
from tests.support import equity_by, question, shares_of

FLOP, THREE = "2h7hJc", ["15%", "20%", "AK,QQ-99:0.5"]
CALLS = {
    "equity": lambda **settings: fe.equity([*THREE, "30%"], FLOP, rng=1, **settings),
    "hand_equity": lambda **settings: fe.hand_equity("AhKh", "", THREE, rng=1, **settings),
    "next_card": lambda **settings: fe.next_card(["AhKh", *THREE[:2]], FLOP, rng=1, **settings),
}


@pytest.fixture
def clock(monkeypatch):
    """One that goes on by a millisecond whenever it is read."""
    ticks = itertools.count()
    monkeypatch.setattr("fasteval._base.watch.monotonic", lambda: next(ticks) / 1000)


def test_a_goal_is_met_exactly_where_that_is_quicker():
    spot = ["AhKh", "QsQd"], "2h7hJc9s"
    assert fe.equity(*spot, stderr=0.005) == fe.equity(*spot)
    assert fe.equity(["10%", "30%"], "2h7hJc9s4d", stderr=0.005).exact
    assert not fe.equity(THREE, FLOP, stderr=0.005, rng=1).exact
    assert fe.equity(*spot, trials=1000).trials == 1000
    assert not fe.equity(*spot, method="sample", stderr=0.005).exact


def test_few_omaha_deals_are_counted():
    players = ["AsAhKsKh,QsQhJsJh@0.001", "AsAhKdKc,AsAd2c2d"]
    assert fe.equity(players, variant="plo") == fe.equity(players, method="exact", variant="plo")


@pytest.mark.parametrize("variant", ["holdem", "omaha"])
def test_a_slow_sample_settles_for_less_but_not_for_too_little(variant):
    asked, errors = question(["10%", "20%", "30%", "40%"], FLOP, "", variant, rng=1), []
    for seconds in (1e-9, 0.1):
        goal = default_goal(1e-4)._replace(seconds=seconds)
        errors.append(plan(asked._replace(goal=goal, patience=None)).run(1, None).stderr.max())
    assert 1e-4 < errors[1] < errors[0] <= 0.002


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "board", "variant"),
    [
        (["AAKKds,AA99ds", "AAKQds,KQJJds@30", "KQJTds", "QJT9ds"], "7d6d2d3h", "omaha"),
        (["A23,AA2!3@40", "Kd9d8c7c", "AA2", "A2K$ds"], "7d6c2sKh3h", "omaha_hilo"),
        (["AAAK,AAAQ!K@20", "KKK9,AKKJT!9"], "7d6c2s", "omaha5"),
    ],
)
def test_splitting_knows_its_error(backend, players, board, variant):
    truth = shares_of(fe.equity(players, board, method="exact", variant=variant), variant)
    spot = players, board, "", variant
    found = [equity_by(Splitting, *spot, stderr=0.004, rng=seed) for seed in range(30)]
    scores = np.array([(each.equity - truth[0]) / each.stderr for each in found])
    assert np.abs(scores).max() < 4.5
    assert 0.3 < np.sqrt((scores**2).mean()) < 1.25
    mean = np.mean([shares_of(each, variant) for each in found], axis=0)
    np.testing.assert_allclose(mean, truth, atol=0.004)
    assert equity_by(Splitting, *spot, stderr=0.004, rng=0, workers=3) == found[0]


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["omaha", "omaha6"])
def test_splitting_wide_ranges_agrees_with_rejection(variant):
    players = ["10%", "50%,50%-90%@20", "A", "random"]
    found = equity_by(Splitting, players, FLOP, "", variant, stderr=0.002, rng=1)
    other = fe.equity(players, FLOP, trials=400_000, rng=1, variant=variant)
    assert np.all(abs(found.equity - other.equity) < 4 * np.hypot(found.stderr, other.stderr))


@pytest.mark.slow
@pytest.mark.parametrize("rank", "AQ")
def test_a_rare_hole_that_leaves_every_other_seat_more_room(rank):
    hog, light = "".join(rank + suit for suit in "shdc"), "KsKhJdJc"
    players, board = [f"{hog},{light}@0.00001", *[f"{rank}@100,*@0.5"] * 4], "Kc7d2h9s4c"
    other = fe.equity(players, board, trials=100_000, rng=1, variant="plo")
    found = fe.equity(players, board, stderr=0.01, rng=2, variant="plo")
    assert 0.25 < other.equity[0] < 0.4
    assert abs(found.equity[0] - other.equity[0]) < 4 * np.hypot(found.stderr, other.stderr)[0]


def test_what_stays_exact():
    assert fe.next_card(["30%", "40%", "50%"], "2c3d9h").exact
    assert fe.next_card(["2c2d,2c2h", "20%", "30%"], "Kh7s9d").exact  # though 2c cannot come
    assert fe.hand_equity("AsKsQd2d", "2c3d9h", trials=10, variant="omaha_hilo").exact
    assert fe.hand_equity("AsKs", "2c3d9h", opponents=2).exact
    assert fe.hand_equity("AsKs", "2c3d9h", opponents=2, stderr=1e-4).exact
    assert not fe.hand_equity("AsKs", "2c3d9h", opponents=2, stderr=0.01).exact


@pytest.mark.slow
@pytest.mark.parametrize("timeout", [0.03, 0.15])
@pytest.mark.parametrize(
    ("players", "board", "variant"),
    [(THREE, FLOP, "holdem"), (["AAKK,AAQQ@50", "KKQJ", "KQJT"], "2h7hJh3s4d", "omaha")],
)
def test_a_sample_that_is_cut_short_knows_its_error(clock, players, board, variant, timeout):
    truth = fe.equity(players, board, method="exact", variant=variant).equity
    settings = {"method": "sample", "stderr": 1e-6, "timeout": timeout, "variant": variant}
    found = [fe.equity(players, board, rng=seed, **settings) for seed in range(25)]
    scores = np.array([(each.equity - truth) / each.stderr for each in found])
    assert all(1e-6 < each.stderr.max() <= 0.02 for each in found)
    assert np.abs(scores).max() < 4.5
    assert 0.5 < scores.std() < 1.3


def test_more_time_gives_a_closer_answer(clock):
    brief, longer = (CALLS["equity"](stderr=1e-6, timeout=timeout) for timeout in (0.02, 0.5))
    assert 0 < longer.stderr.max() < brief.stderr.max()
    assert longer.trials > brief.trials


def test_trials_that_were_not_played_are_not_claimed(clock):
    found = CALLS["equity"](trials=10**11, timeout=0.1)
    assert 0 < found.trials < 10**9


def test_an_exact_job_that_does_not_fit_is_sampled_unless_it_is_demanded(clock):
    assert not fe.equity(THREE, FLOP, timeout=0.015).exact
    with pytest.raises(TimeoutError, match=r"no answer within the timeout of 0\.05 s"):
        fe.equity(THREE, method="exact", timeout=0.05)


@pytest.mark.slow
def test_next_card_has_every_card_when_its_time_is_up(clock):
    players = ["AhKh", *THREE, "random"]
    found = fe.next_card(players, FLOP, rng=1, timeout=0.08)
    other = fe.next_card(players, FLOP, rng=2)
    assert np.array_equal(np.isnan(found.equity), np.isnan(other.equity))
    assert np.nanmax(other.stderr) <= min(0.002, np.nanmax(found.stderr) / 2)
    assert np.nanmax(abs(found.equity - other.equity) / np.hypot(found.stderr, other.stderr)) < 5


@pytest.mark.parametrize("name", CALLS)
def test_no_answer_yet(clock, name):
    with pytest.raises(TimeoutError):
        CALLS[name](timeout=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize("name", CALLS)
def test_an_ample_timeout_and_progress_change_nothing(name):
    fractions = []
    assert CALLS[name](timeout=1e4, progress=fractions.append) == CALLS[name]()
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1 > fractions[-2] >= 0


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("error", [KeyError, TimeoutError])
def test_raising_from_progress_cancels(name, error):
    def cancel(fraction):
        raise error("enough")

    workers, threads = {} if name == "hand_equity" else {"workers": 2}, threading.active_count()
    with pytest.raises(error, match="enough"):
        CALLS[name](progress=cancel, timeout=1e4, **workers)
    assert threading.active_count() == threads


def test_progress_may_call_fasteval(clock):
    inner = []
    fe.equity(THREE, FLOP, progress=lambda _: inner.append(fe.equity(THREE[:2], FLOP).exact))
    assert len(inner) > 2
    assert all(inner)


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("timeout", [0, -1, float("nan"), "1", True])
def test_bad_timeouts(name, timeout):
    with pytest.raises((fe.InputError, TypeError), match="timeout must be"):
        CALLS[name](timeout=timeout)


def test_the_command_line(cli, clock):
    status, output, _ = cli("equity", *THREE, "--stderr", "0.000001", "--timeout", "0.1")
    assert (status, "Sampled" in output) == (0, True)
    status, _, errors = cli("equity", *THREE, "--exact", "--timeout", "0.1")
    assert (status, "no answer within the timeout of 0.1 s" in errors) == (2, True)
