import copy
import pickle
import runpy
from fractions import Fraction

import numpy as np
import pytest

import fasteval as fe
from fasteval.game import Hand, HandBatch, IllegalAction
from tests.game.betting_oracle import Betting
from tests.support import HOLE_SIZES, ROOT

BY_HAND = ["actor", "button", "street", "pot", "board", "is_over"]
READINGS = [*BY_HAND, "stacks", "bets", "holes", "folded"]
STREETS = ["preflop", "flop", "turn", "river"]
FORCED_BETS = [
    ((5, 10), 0, 0),
    ((5, 10), 2, 10),
    ((10, 10), 0, 10),
    ((5, 10, 20), 1, 0),
    ((10,), 5, 0),
    ((), 6, 0),
    ((), 0, 10),
]


def readings(batch):
    found = [getattr(batch, name) for name in READINGS]
    return [array.tolist() for array in (*found, *batch.legal(), batch.observe())]


def random_actions(batch, rng):
    """Mostly calls, so that hands reach the river."""
    _, _, least, most = batch.legal()
    choices = [-1, 0, least, most, rng.integers(least, most + 1)]
    return np.choose(rng.choice(5, len(batch), p=[0.1, 0.5, 0.25, 0.05, 0.1]), choices)


def perform(hand, action):
    if action == 0:
        hand.check() if hand.legal().can_check else hand.call()
    else:
        hand.fold() if action == -1 else hand.raise_to(action)


def check_state(batch, hands, oracles):
    state = dict(zip(READINGS, readings(batch), strict=False))
    legals, (menu, allowed) = np.transpose(batch.legal()), batch.menu([0.3, 1])
    for row, (hand, oracle) in enumerate(zip(hands, oracles, strict=True)):
        assert STREETS[state["street"][row]] == hand.street == STREETS[oracle.street]
        assert tuple(np.flatnonzero(state["folded"][row])) == hand.folded
        assert hand.folded == tuple(sorted(oracle.folded))
        assert state["board"][row] == [*hand.board, *[fe.NO_CARD] * 5][:5]
        assert state["is_over"][row] == hand.is_over == (oracle.actor is None)
        for name in ("stacks", "bets", "pot"):
            assert np.array_equal(state[name][row], getattr(hand, name))
            assert hand.is_over or np.array_equal(getattr(hand, name), getattr(oracle, name))
        if hand.is_over:
            continue
        assert state["actor"][row] == hand.actor == oracle.actor
        _, to_call, least, most = oracle.legal()
        assert hand.legal() == oracle.legal()
        assert legals[row].tolist() == [field or 0 for field in oracle.legal()]
        assert allowed[row].tolist() == [to_call > 0, True, *[least is not None] * 3]
        if least:
            sizes = np.clip([oracle.pot_raise(Fraction(3, 10)), oracle.pot_raise(1)], least, most)
            assert menu[row].tolist() == [-1, 0, *sizes, most]


@pytest.mark.slow
@pytest.mark.parametrize("limit", ["no", "pot", "fixed"])
@pytest.mark.parametrize("variant", HOLE_SIZES)
def test_the_batch_a_hand_and_the_oracle_play_alike(variant, limit, rng):
    for blinds, ante, big_blind_ante in FORCED_BETS:
        fewest = max(2, len(blinds))
        stacks = rng.choice([0, 1, 7, 13, 26, 33, 55, 200, 200], (12, rng.integers(fewest, 8)))
        stacks[:, :fewest] = np.maximum(stacks[:, :fewest], 3)
        stacks = rng.permuted(stacks, axis=1)
        settings = {"ante": ante, "big_blind_ante": big_blind_ante, "limit": limit}
        batch = HandBatch(len(stacks), stacks, blinds, **settings, variant=variant, rng=rng)
        batch.reset(rng.random(len(batch)) < 0.5)
        hands = [batch.hand(row) for row in range(len(batch))]
        oracles = [
            Betting(row, button, blinds, **settings)
            for row, button in zip(stacks.tolist(), batch.button.tolist(), strict=True)
        ]
        net = 0
        while True:
            check_state(batch, hands, oracles)
            actions, were_over = random_actions(batch, rng), batch.is_over
            net += batch.step(actions)
            if were_over.all():
                break
            for row in np.flatnonzero(~were_over):
                perform(hands[row], actions[row])
                oracles[row].act(int(actions[row]))
        for hand, oracle, won, start in zip(hands, oracles, net, stacks, strict=True):
            expected = oracle.final_stacks(hand.holes, hand.board, variant)
            assert list(hand.stacks) == (start + won).tolist() == expected
            assert (hand.result.payouts + oracle.stacks).tolist() == expected


@pytest.fixture
def midway(rng):
    batch = HandBatch(40, [300, 0, 1000, 70, 500], (5, 10), ante=1, rng=1)
    for _ in range(7):
        batch.step(random_actions(batch, rng))
    assert 0 < batch.is_over.sum() < len(batch)
    return batch


@pytest.mark.parametrize("action", [19, 1001, -2, 20.5, np.nan, np.inf, np.uint64(2**64 - 1)])
def test_an_illegal_action_names_its_row_and_changes_no_hand(action):
    batch = HandBatch(3, [1000] * 3, (5, 10), rng=1)
    before = readings(batch)
    with pytest.raises(IllegalAction, match="row 2.* raise to 20 up to 1000") as caught:
        batch.step(np.array([0, 20, action], type(action)))
    assert (caught.value.row, readings(batch)) == (2, before)


def test_a_finished_hand_ignores_its_action_and_is_reported_once():
    batch = HandBatch(2, [1000, 1000], (5, 10))
    assert batch.step(np.array([-1, 0], object)).tolist() == [[5, -5], [0, 0]]
    assert batch.step([np.nan, -1]).tolist() == [[0, 0], [-10, 10]]
    assert not batch.step([7, -9]).any()
    assert batch.menu([1])[1].tolist() == [[False, True, False, False]] * 2


def test_a_hand_that_the_blinds_end_is_reported_by_the_next_step():
    batch = HandBatch(50, [5, 5], (5, 10), rng=1)
    assert batch.is_over.all()
    assert set(batch.step(0).ravel()) == {-5, 0, 5}


def test_a_reset_deals_the_chosen_hands_afresh_and_moves_their_buttons(midway):
    chosen, before = np.arange(len(midway)) % 2 == 0, copy.copy(midway)
    midway.reset(chosen)
    for now, was in zip(readings(midway), readings(before), strict=True):
        assert now[1::2] == was[1::2]
    assert (midway.holes != before.holes).any(axis=(1, 2))[chosen].all()
    fresh = Hand([300, 0, 1000, 70, 500], (5, 10), ante=1, button=0)
    assert (midway.stacks[chosen] == fresh.stacks).all()
    midway.reset(chosen)
    assert midway.button[:2].tolist() == [2, 4]


@pytest.mark.parametrize("twin_of", [copy.copy, lambda batch: pickle.loads(pickle.dumps(batch))])
def test_a_copy_or_a_pickle_plays_and_deals_alike(midway, twin_of, rng):
    midway.note = "kept"
    twin = twin_of(midway)
    assert twin.note == "kept"
    for _ in range(20):
        actions = random_actions(midway, rng)
        assert (twin.step(actions) == midway.step(actions)).all()
        twin.reset(twin.is_over)
        midway.reset(midway.is_over)
        assert readings(twin) == readings(midway)


def test_a_hand_from_the_batch_is_in_its_state_and_independent(midway):
    before = readings(midway)
    for row in range(len(midway)):
        hand = midway.hand(row)
        assert hand.stacks == tuple(midway.stacks[row])
        assert [list(hole or [fe.NO_CARD] * 2) for hole in hand.holes] == midway.holes[row].tolist()
        while not hand.is_over:
            hand.fold()
    assert readings(midway) == before


def test_a_hand_may_have_any_number_of_raises():
    batch = HandBatch(2, [10_000] * 2, (1, 2), rng=1)
    for _ in range(300):
        batch.step(batch.legal().min_raise_to)
    assert (len(batch.hand(-1).history), batch.hand(-1).bets) == (300, (602, 600))


def test_an_observation_is_laid_out_as_documented(midway):
    for row, features in enumerate(midway.observe()):
        hand, expected = midway.hand(row), np.zeros(112 + 5 * 5)
        if not hand.is_over:
            cards = [*hand.holes[hand.actor], *(52 + card for card in hand.board)]
            expected[[*cards, 104 + STREETS.index(hand.street)]] = 1
            expected[108:112] = [(chips or 0) / 10 for chips in (hand.pot, *hand.legal()[1:])]
            seats, starts = np.arange(5), np.array([300, 0, 1000, 70, 500])
            amounts = np.array([hand.stacks, hand.bets, starts - hand.stacks]) / 10
            flags = [(starts > 0) & ~np.isin(seats, hand.folded), seats == hand.button]
            expected[112:] = np.roll([*amounts, *flags], -hand.actor, axis=1).T.ravel()
        np.testing.assert_allclose(features, expected, rtol=1e-6)


@pytest.mark.parametrize("order", "CF")
def test_observing_into_an_array(midway, order):
    out = np.full((40, 137), np.nan, np.float32, order)
    assert midway.observe(out) is out
    assert (out == midway.observe()).all()


def test_a_seed_gives_the_deals_of_deal_which_no_back_end_changes():
    batch = HandBatch(100, [100, 100], rng=5)
    batch.step(0)
    cards = np.hstack([batch.board, batch.holes.reshape(100, 4)])
    assert (cards == fe.deal(100, 9, rng=5)).all()


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda _: HandBatch(0, [9, 9]), "n must be"),
        (lambda _: HandBatch(2, [[9, 9]]), r"shape \(seats,\) or \(2, seats\)"),
        (lambda _: HandBatch(3, [[9, 9], [9, 0], [9, 9]]), "row 1.*two seats with chips"),
        (lambda _: HandBatch(3, [[9, 9], [9, 9], [9, -1]]), "row 2.*a stack"),
        (lambda _: HandBatch(2, [[9, 9], [9, 9.5]]), "row 1.*a stack"),
        (lambda _: HandBatch(2, [[9, 9], [9, 2**62]]), "row 1.*stack"),
        (lambda _: HandBatch(2, [[9, 9, 9], [9, 9, 0]], (1, 2, 4)), "row 1.*3 blinds"),
        (lambda _: HandBatch(2, [np.array([9, 9]), [True, 9]]), "not bool"),
        (lambda _: HandBatch(1, [9] * 8, variant="omaha6"), "7"),
        (lambda batch: batch.step([0]), r"shape \(2,\)"),
        (lambda batch: batch.step([True, 0]), "not bool"),
        (lambda batch: batch.step(["f", "c"]), "must be numbers"),
        (lambda batch: batch.reset([0, 1]), "must be booleans"),
        (lambda batch: batch.menu([-1]), "not negative"),
        (lambda batch: batch.menu(0.5), "must be a list"),
        (lambda batch: batch.hand(2), "no hand 2"),
        (lambda batch: batch.observe(np.zeros((2, 122))), "float32"),
    ],
)
def test_bad_arguments(attempt, cause):
    with pytest.raises((fe.InputError, TypeError), match=cause):
        attempt(HandBatch(2, [500, 500]))


def test_the_example_policy_beats_a_random_one():
    results = runpy.run_path(ROOT / "examples/self_play.py")["play"](hands=4000, tables=500)
    assert results.mean() > 3 * results.std() / len(results) ** 0.5
