"""Random legal play, views and copies."""

import json
import pickle
import runpy

import numpy as np
import pytest

from fasteval.game import Hand, IllegalAction
from tests.support import HOLE_SIZES, ROOT


def random_hand(rng):
    variant = str(rng.choice(list(HOLE_SIZES)))
    stacks = rng.choice([0, 1, 7, 12, 30, 55, 200, 200, 1000], rng.integers(2, 11))
    stacks = stacks if variant == "holdem" else stacks[:7]
    stacks[:2] = np.maximum(stacks[:2], 3)
    blinds = [(5, 10), (5, 10), (5, 10, 20), (10,), ()][rng.integers(5)][: np.count_nonzero(stacks)]
    settings = {
        "ante": rng.choice([0, 0, 2]) if blinds else 2,
        "big_blind_ante": rng.choice([0, 0, 10]),
        "button": rng.choice(np.flatnonzero(stacks)),
        "limit": str(rng.choice(["no", "pot", "fixed"])),
    }
    return Hand(stacks, blinds, **settings, variant=variant, rng=rng), stacks


def options(hand, rng):
    """Actions that `legal` offers, and others."""
    can_check, _, least, most = hand.legal()
    offered = [("fold",), *[("check",) if can_check else ("call",)] * 4]
    refused = [("call",) if can_check else ("check",)]
    everything = hand.stacks[hand.actor] + hand.bets[hand.actor]
    if least is None:
        return offered, [*refused, ("raise_to", everything), ("raise_to", max(hand.bets) + 10)]
    offered += [("raise_to", least), ("raise_to", rng.integers(least, most + 1)), ("raise_pot", 1)]
    (offered if most == everything else refused).append(("all_in",))
    return offered, [*refused, ("raise_to", least - 1), ("raise_to", most + 1)]


def perform(hand, action):
    getattr(hand, action[0])(*action[1:])


def finish(hand, rng):
    while not hand.is_over:
        offered = options(hand, rng)[0]
        perform(hand, offered[rng.integers(len(offered))])
    return hand


@pytest.mark.slow
def test_random_play_keeps_the_rules_and_replays(rng, cli, tmp_path):
    hands = []
    for _ in range(600):
        hand, stacks = random_hand(rng)
        while not hand.is_over:
            assert sum(hand.stacks) + hand.pot == stacks.sum()
            assert len(hand.history) < 200
            offered, refused = options(hand, rng)
            before = pickle.dumps(hand)
            for action in offered:
                perform(hand.copy(), action)
            for action in refused:
                with pytest.raises(IllegalAction):
                    perform(hand, action)
            assert pickle.dumps(hand) == before
            perform(hand, offered[rng.integers(len(offered))])
        assert sum(hand.stacks) == stacks.sum()
        assert min(hand.stacks) >= 0
        hands.append(hand)

    (tmp_path / "all.phhs").write_text(
        "".join(f"[{n}]\n{h.to_phh()}\n" for n, h in enumerate(hands))
    )
    status, output, errors = cli("replay", tmp_path / "all.phhs", "--json")
    assert (status, errors) == (0, "")
    assert [json.loads(line)["status"] for line in output.splitlines()] == ["matched"] * len(hands)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")  # pokerkit warns of a fold where one could check
@pytest.mark.parametrize(
    ("variant", "limit"),
    [("holdem", "no"), ("holdem", "fixed"), ("omaha", "pot"), ("omaha_hilo", "fixed")],
)
def test_pokerkit_plays_what_we_write(rng, variant, limit):
    pokerkit = pytest.importorskip("pokerkit")
    for seats in [2, 3, 6, 9] * 20:
        antes = {"ante": rng.choice([0, 2]), "big_blind_ante": rng.choice([0, 10])}
        hand = Hand([1000] * seats, (5, 10), **antes, variant=variant, limit=limit, rng=rng)
        *_, last = pokerkit.HandHistory.loads(finish(hand, rng).to_phh())
        assert np.allclose(last.stacks, hand.stacks, rtol=0, atol=seats)  # its odd chips differ


def test_views_are_equal_when_they_show_the_same():
    def view(holes, board="2c3c4c5c6d", seat=0, calls=2, stack=500):
        hand = Hand([stack] * 3, holes=holes.split(), board=board)
        for _ in range(calls):
            hand.call()
        hand.check() if hand.legal().can_check else hand.raise_pot(1)
        return hand.view(seat)

    first = view("AhKh QsQd 7h7d")
    same = [view("KhAh JsJd 8h8d", "4c3c2c9s9d"), pickle.loads(pickle.dumps(first))]
    others = [
        view("AhKd QsQd 7h7d"),
        view("AhKh QsQd 7h7d", "2c3c5c4c6d"),
        view("QsQd AhKh 7h7d", seat=1),
        view("AhKh QsQd 7h7d", calls=1),
        view("AhKh QsQd 7h7d", stack=600),
    ]
    assert {first, *same} == {first}
    assert len({first, *others}) == 6


def test_a_view_does_not_depend_on_hidden_cards():
    def view(others, river):
        hand = Hand([500] * 3, holes=["AhKh", *others], board="2c3c4c5c" + river)
        hand.call(), hand.call(), hand.check()
        hand.set_auto(2, "call_any" if river == "9s" else None)
        return hand.view(0)

    assert pickle.dumps(view(["QsQd", "7h7d"], "9s")) == pickle.dumps(view(["JsJd", "8h8d"], "Ts"))


def test_samples_keep_what_the_seat_knows(rng):
    hand = Hand([500] * 3, rng=rng)
    hand.call(), hand.call(), hand.check()
    view, seen = hand.view(1), set()
    for _ in range(200):
        sample = view.sample(rng)
        assert (sample.holes[1], sample.board, sample.history) == (
            hand.holes[1],
            hand.board,
            hand.history,
        )
        seen.update(sample.holes[0])
        assert sum(finish(sample, rng).stacks) == 1500
    assert len(seen) == 47
    assert (view.pot, hand.pot) == (300, 300)


def test_a_view_of_a_finished_hand_names_no_other_cards():
    hand = Hand([100, 100], holes=["AhAd", "KhKd"], board="2c7d9h3s4c")
    hand.call()
    assert "AhAd" in str(hand.result)
    assert "Seat 0 wins 200: Pair." in str(hand.view(1).result)


def test_the_example_bot_plays_to_the_end(capsys):
    assert sorted(runpy.run_path(ROOT / "examples/bot.py")["table"].stacks) == [0, 0, 0, 8000]
