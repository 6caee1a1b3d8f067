import pickle
import runpy
import sys

import numpy as np
import pytest

import fasteval as fe
from fasteval.game import HandBatch, pettingzoo_env
from tests.support import ROOT


def play(batch, *actions):
    return [batch.step(action) for action in actions][-1]


def random_step(batch, rng):
    actions, allowed = batch.menu([0.5, 1])
    choices = (rng.random(allowed.shape) * allowed).argmax(axis=1)
    return batch.step(actions[np.arange(len(batch)), choices])


def test_new_stacks_seat_other_players_and_stay():
    batch = HandBatch(2, [100, 100, 0, 0], (5, 10), rng=1)
    batch.reset([True, False], [[50, 0, 70, 80], [-1, 0, 0, 0]])
    assert batch.button.tolist() == [2, 1]
    assert len({*batch.holes[0, [0, 2, 3]].flat}) == 6
    batch.reset(True)
    assert (batch.stacks + batch.bets).tolist() == [[50, 0, 70, 80], [100, 100, 0, 0]]


@pytest.mark.parametrize("stacks", [[9, 0], [9, -1], [9, 1.5], [9] * 3, [[9, 9], [0, 9]]])
def test_bad_stacks_change_nothing(stacks):
    batch = HandBatch(2, [100, 100], (5, 10), rng=1)
    before = pickle.dumps(batch)
    with pytest.raises(fe.InputError):
        batch.reset(True, stacks)
    assert pickle.dumps(batch) == before


@pytest.mark.parametrize("bad", [{"rake": -0.1}, {"rake": 5}, {"rake_cap": -1}, {"rake_cap": 0.5}])
def test_a_bad_rake_is_named(bad):
    with pytest.raises(fe.InputError, match=next(iter(bad))):
        HandBatch(1, [100, 100], **bad)


def test_history_follows_the_usual_columns_with_the_latest_first():
    batch = HandBatch(1, [1000] * 3, (5, 10))
    play(batch, 30, -1, 0, 40)
    seen = batch.observe(history=5)
    assert (seen[:, :127] == batch.observe()).all()
    assert seen[0, 127:].reshape(5, 6).tolist() == [
        [0, 0, 1, 4, 2, 1],
        [0, 1, 0, 3, 2, 0],
        [1, 0, 0, 0.5, 1, 0],
        [0, 0, 1, 3, 0, 0],
        [0] * 6,
    ]


@pytest.mark.parametrize(("percent", "cap"), [(5, 30), (29, 10**6), (100, 10**6)])
def test_the_winners_share_the_rake(percent, cap, rng):
    stacks = rng.integers(20, 500, (300, 5))
    settings = {"blinds": (5, 10), "variant": "omaha_hilo", "rng": 1}
    raked = HandBatch(300, stacks, rake=percent / 100, rake_cap=cap, **settings)
    free, totals = HandBatch(300, stacks, **settings), np.zeros_like(stacks)
    while not free.is_over.all():
        actions = free.menu([1])[0][np.arange(300), rng.integers(0, 4, 300)]
        totals = np.where(free.is_over[:, None], totals, stacks - free.stacks)
        for row in np.flatnonzero(~free.is_over):
            seat, call = free.actor[row], free.legal().to_call[row]
            raised = actions[row] - free.bets[row, seat]
            totals[row, seat] += raised if actions[row] > 0 else call * (actions[row] == 0)
        free.step(actions), raked.step(actions)
    called = np.minimum(totals, np.sort(totals)[:, -2:-1])
    won, paid = free.stacks - stacks + called, free.stacks - raked.stacks
    rake = np.minimum(called.sum(axis=1) * percent // 100, cap)
    assert (paid.sum(axis=1) == rake).all()
    assert ((paid >= 0) & (paid <= won)).all()
    assert np.abs(paid - won * (rake / won.sum(axis=1))[:, None]).max() < 1


@pytest.mark.parametrize("rake", [0, 0.1])
def test_an_all_in_is_worth_its_share_of_each_pot(rake):
    batch = HandBatch(1, [500, 0, 300, 200, 900], (5, 10), big_blind_ante=10, rake=rake, rng=3)
    holes = [None if seat == 1 else hole for seat, hole in enumerate(batch.holes[0].tolist())]
    play(batch, 0, 0, 0, 0, 490, -1)
    board = batch.board[0, :3].tolist()
    play(batch, 0, -1)
    bets = [500, 0, 10, 200, 10]
    won = fe.allin_ev(holes, board, bets, folded=[2, 4], dead_money=10).payouts - [300, 0, 0, 0, 0]
    batch.reset(True, [50] * 5)
    assert batch.allin_net[0] == pytest.approx(won * (1 - rake) - [200, 0, 20, 200, 10])
    assert (pickle.loads(pickle.dumps(batch)).allin_net == batch.allin_net).all()


def test_all_in_values_belong_to_the_last_step_and_outlast_a_pickle(rng):
    batch = HandBatch(40, [300] * 4, (5, 10), ante=1, big_blind_ante=7, rake=0.05, rng=1)
    assert not batch.allin_net.any()
    for _ in range(25):
        batch = pickle.loads(pickle.dumps(batch))
        net = random_step(batch, rng)
        is_showdown = batch.is_over & ((~batch.folded).sum(axis=1) > 1)
        batch.reset(batch.is_over, rng.integers(30, 400, (40, 4)))
        assert (batch.allin_net[~is_showdown] == net[~is_showdown]).all()
        assert batch.allin_net.sum(axis=1) == pytest.approx(net.sum(axis=1))


# PettingZoo warns of dict observations unless the game is its own, and of a missing render().
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("stacks", [[200, 200], [300, 0, 150, 80]])
def test_the_environment_passes_pettingzoos_tests(stacks):
    checks = pytest.importorskip("pettingzoo.test")
    checks.api_test(pettingzoo_env(stacks, (5, 10), history=3, rake=0.05), num_cycles=200)
    checks.seed_test(lambda: pettingzoo_env(stacks, (5, 10)))


def test_an_agent_sees_its_own_hole_and_keeps_to_its_mask():
    pytest.importorskip("pettingzoo")
    env = pettingzoo_env([200] * 3, (5, 10))
    env.reset(seed=4)
    stored = pickle.dumps(env)
    assert b"game._" not in stored
    env = pickle.loads(stored)
    for seat, hole in enumerate(HandBatch(1, [200] * 3, (5, 10), rng=4).holes[0]):
        seen = env.observe(f"player_{seat}")
        assert np.flatnonzero(seen["observation"][:104]).tolist() == sorted(hole)
        assert seen["action_mask"].any() == (seat == 2)
    with pytest.raises(fe.InputError, match="mask allows"):
        env.step(5)
    with pytest.raises(fe.InputError, match="able to act"):
        pettingzoo_env([5, 200], (5, 10))


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ModuleNotFoundError, match="extra 'pettingzoo'"):
        pettingzoo_env()


def test_the_example_finds_less_noise_in_expected_values():
    found = runpy.run_path(str(ROOT / "examples/episodes.py"))
    assert np.concatenate(found["expected"]).std() < np.concatenate(found["dealt"]).std()


def test_a_pickle_shares_no_stacks_with_its_batch():
    batch, buffers = HandBatch(1, [100, 100], (5, 10), rng=1), []
    pickled = pickle.dumps(batch, 5, buffer_callback=buffers.append)
    batch.reset(True, [7000, 7000])
    assert pickle.loads(pickled, buffers=buffers).stacks.tolist() == [[90, 95]]


def test_a_copy_of_an_environment_plays_its_own_hand():
    pytest.importorskip("pettingzoo")
    import copy

    env = fe.game.pettingzoo_env([1000, 1000], (5, 10), render_mode=None)
    env.reset(seed=1)
    copy.copy(env).step(4)
    env.step(0)
    assert env.rewards == {"player_0": 5, "player_1": -5}
