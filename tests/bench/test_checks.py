"""How a peer's answers are compared with ours, and how the two are timed."""

import re

import numpy as np
import pytest

import fasteval as fe
from fasteval._bench import timing
from fasteval._bench.answers import WrongAnswer, agree, same_order
from fasteval._bench.hands import hands_to_check
from fasteval._bench.timing import Job, Pace, best_times, duration, race, times

HANDS = hands_to_check()
SCORES = fe.evaluate_many(HANDS)
WHEEL, STEEL_WHEEL = fe.evaluate("Ah2c3c4c5c"), fe.evaluate("Ac2c3c4c5c")


def test_the_hands_have_every_score_that_seven_cards_can_make():
    assert len(np.unique(SCORES)) == 4824


def test_rare_hands_come_first():
    first = set(SCORES[:100].tolist())
    assert first >= {*range(WHEEL, WHEEL + 10), *range(STEEL_WHEEL, STEEL_WHEEL + 10)}
    assert set(fe.category(SCORES[:10])) == set(fe.Category)


@pytest.mark.parametrize(
    ("scale", "better"),
    [
        (lambda score: score, "higher"),
        (lambda score: -score / 7, "lower"),
        (lambda score: score << 70, "higher"),
        (lambda score: divmod(score, 100), "higher"),
        (lambda score: f"{9999 - score}", "lower"),
    ],
)
def test_any_scale_with_the_same_order_passes(scale, better):
    assert same_order(HANDS, SCORES, list(map(scale, SCORES[:5000].tolist()))) == better


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("mistake", "blamed"),
    [
        (np.where(SCORES == WHEEL, 1000.5, SCORES), "straight, five"),
        (np.where(SCORES == STEEL_WHEEL, 7461.5, SCORES), "straight flush, five"),
        (np.where(SCORES >= STEEL_WHEEL, SCORES - 1000.5, SCORES), "straight flush"),
        (np.where(fe.category(SCORES) == fe.Category.FOUR_OF_A_KIND, 7400, SCORES), "four"),
        (SCORES + (SCORES == WHEEL) * HANDS.sum(axis=1) / 1000, "straight, five"),
    ],
    ids=["no wheel", "ace high", "no straight flush", "no kicker", "no ties"],
)
def test_the_hand_that_is_shown_is_a_wrong_one(mistake, blamed, sign):
    with pytest.raises(WrongAnswer) as caught:
        same_order(HANDS, SCORES, (sign * mistake).tolist())
    message = str(caught.value)
    (first, name), (second, _) = re.findall(r"(\w{14}) \((.*?)\)", message)
    assert name.startswith(blamed)
    truth = ["ties with", "beats", "loses to"][np.sign(fe.evaluate(first) - fe.evaluate(second))]
    assert f"In fact it {truth}" in message
    assert message.count(truth) == 1


@pytest.mark.parametrize("value", [None, 0, float("nan"), np.zeros(2)])
def test_values_that_order_nothing_fail(value):
    with pytest.raises(WrongAnswer):
        same_order(HANDS, SCORES, [value] * 100)


def test_a_nan_is_blamed_on_its_own_hand():
    with pytest.raises(WrongAnswer, match=r"NaN for \w{14} \(straight, five high\)"):
        same_order(HANDS, SCORES, np.where(SCORES == WHEEL, np.nan, SCORES).tolist())


def test_numbers_are_compared_as_far_as_the_peer_went():
    agree([0.5, 0.25], [0.501], tolerance=0.01)
    for theirs in ([0.52], [np.nan], [], [0.5, 0.25, 0.25]):
        with pytest.raises(WrongAnswer):
            agree([0.5, 0.25], theirs, tolerance=0.01)


@pytest.fixture
def lasting(monkeypatch):
    """Makes works that move a fake clock, and log their runs."""
    log = []
    monkeypatch.setattr(timing.time, "perf_counter", lambda: sum(log))
    return log, lambda seconds: lambda: log.append(seconds) or [1]


def test_works_take_turns_until_one_has_had_long_enough(lasting):
    log, work = lasting
    assert best_times(work(1), work(50), pace=Pace(rounds=3, turn=2, patience=60)) == [1, 50]
    assert log == [1, 1, 50, 1, 1, 50, 1, 1]


def test_a_race_is_per_item_and_needs_the_same_answers(lasting):
    log, work = lasting
    assert race(Job("", 0, work(1), work(8), our_items=4, peer_items=2)) == (0.25, 4)
    log.clear()
    with pytest.raises(WrongAnswer, match="gives 2, not 1"):
        race(Job("", 0, work(1), lambda: [2]))
    assert log == [1]


def test_figures_in_words():
    assert list(map(duration, [1.234e-9, 0.9999e-3, 3571])) == ["1.23 ns", "1 ms", "3,570 s"]
    assert list(map(times, [0.5, 2, 12345])) == ["0.50x", "2.0x", "12,000x"]
