"""A test for each sentence of the betting rules in docs/rules.md."""

import pickle

import pytest

from fasteval import InputError, parse_cards
from fasteval.game import Hand, IllegalAction
from tests.support import cases

DEEP = [10_000] * 4


def play(actions, stacks=DEEP, *blinds, **settings):
    """c checks or calls, f folds, rN raises to N."""
    hand = Hand(stacks, *blinds, **{"rng": 1} | settings)
    for action in actions.split():
        if action == "c":
            hand.check() if hand.legal().can_check else hand.call()
        else:
            hand.fold() if action == "f" else hand.raise_to(int(action[1:]))
    return hand


def actors(hand):
    return [action.seat for action in hand.history]


@pytest.mark.parametrize("case", cases("betting"), ids=lambda case: case["about"])
def test_verified_cases(case):
    hand = play(" ".join(case["actions"]), case["stacks"], case["blinds"])
    assert (hand.actor, *hand.legal()[1:3]) == (
        case["actor"],
        case["to_call"],
        case["min_raise_to"],
    )


def test_blinds_and_order_of_action():
    assert play("", button=1).bets == (0, 0, 50, 100)
    assert actors(play("c " * 8, button=1)) == [0, 1, 2, 3, 2, 3, 0, 1]
    assert play("c c c").legal() == (True, 0, 200, 10_000)


def test_heads_up_the_button_is_the_small_blind():
    assert play("", [500, 0, 500]).bets == (100, 0, 50)
    assert actors(play("c c c c", [500, 0, 500])) == [2, 0, 0, 2]


@pytest.mark.parametrize(
    ("actions", "attempt"),
    [
        ("", Hand.check),
        ("", lambda hand: hand.bet(300)),
        ("", lambda hand: hand.bet_pot(1)),
        ("", lambda hand: hand.raise_to(199)),
        ("", lambda hand: hand.raise_to(200.5)),
        ("", lambda hand: hand.raise_to(10_001)),
        ("", lambda hand: hand.raise_times(float("nan"))),
        ("c c c c", Hand.call),
        ("c c c c", lambda hand: hand.bet(99)),
        ("c c c c", lambda hand: hand.raise_times(2)),
    ],
)
def test_an_illegal_action_says_what_is_legal_and_changes_nothing(actions, attempt):
    hand = play(actions)
    before = pickle.dumps(hand)
    with pytest.raises(
        IllegalAction, match="it may fold, (check or bet|call 100 or raise to) .* 9?,?[0-9]+"
    ):
        attempt(hand)
    assert pickle.dumps(hand) == before


def test_folding_is_always_allowed_and_the_last_player_wins_unseen():
    hand = play("c c c c f f f")
    assert (hand.is_over, len(hand.board), hand.stacks) == (True, 3, (9900, 9900, 9900, 10_300))
    assert not hand.result.scores.any()
    with pytest.raises(IllegalAction, match="over"):
        hand.fold()


def test_a_round_ends_when_all_have_acted_and_matched():
    assert (play("c c r300 c c").street, play("c c r300 c c c").street) == ("preflop", "flop")


def test_the_last_player_with_chips_owes_only_the_largest_bet():
    hand = play("", [70, 1000])
    assert hand.legal() == (False, 20, None, None)
    hand.call()
    assert (hand.is_over, len(hand.board), hand.effective_bet(1)) == (True, 5, 70)
    assert play("", [30, 1000]).is_over


def test_the_smallest_bet_and_raise():
    assert play("c c c c").legal().min_raise_to == 100
    assert play("r350").legal().min_raise_to == 600
    assert play("r350 c c c c r100").legal().min_raise_to == 200
    assert play("c c c c r30", [130, *DEEP[1:]]).legal()[1:3] == (30, 130)


def test_all_in_for_less_and_a_call_for_more_than_the_stack():
    assert play("r300", [*DEEP[:3], 400]).legal() == (False, 300, 400, 400)
    hand = play("r300", [*DEEP[:3], 250])
    assert hand.legal() == (False, 250, None, None)
    hand.all_in()
    assert (hand.history[-1].kind, hand.stacks[3]) == ("call", 0)


def test_a_short_all_in_does_not_reopen_the_betting():
    hand = play("r300 r400 f c", [*DEEP[:3], 400])
    with pytest.raises(IllegalAction, match="fold or call 100$"):
        hand.all_in()
    assert play("c c c c c r30 c c", [9000, 130, 9000, 9000]).legal().min_raise_to is None


def test_antes_come_before_blinds_and_count_for_pots_but_not_calls():
    hand = play("", [1000, 60, 1000], ante=25)
    assert (hand.bets, hand.pot, hand.legal().to_call) == ((50, 35, 0), 160, 100)
    hand = play(
        "c c" + " c" * 6,
        [1000, 10, 1000],
        ante=25,
        holes=["2c7d", "AhAd", "3c8d"],
        board="AsKdQc4h9s",
    )
    assert hand.stacks[1] == 30


def test_a_big_blind_ante_is_dead_and_comes_after_the_blind():
    hand = play("", [1000, 130, 1000], big_blind_ante=100)
    assert (hand.bets, hand.pot) == ((50, 100, 0), 180)
    assert play("f f", [1000, 130, 1000], big_blind_ante=100).result.pots[0].amount == 130


@pytest.mark.parametrize(
    ("multiple", "total"), [(2.3, 230), (2.999, 299), (1.1, 200), (1e300, 10_000)]
)
def test_raise_times(multiple, total):
    hand = play("")
    hand.raise_times(multiple)
    assert hand.bets[2] == total


@pytest.mark.parametrize(("fraction", "total"), [(0.29, 116), (0.333, 133), (0, 100), (99, 9900)])
def test_bet_pot(fraction, total):
    hand = play("c c c c")
    hand.bet_pot(fraction)
    assert hand.bets[0] == total


def test_no_raise_is_offered_that_nobody_could_call():
    assert play("r500", [400, 500, 500, 9000]).legal() == (False, 500, None, None)


def test_standing_instructions():
    hand = play("c c c", [9000, 9000, 9000, 300])
    for seat, instruction in ((2, "check_fold"), (3, "call_any"), (1, "check")):
        hand.set_auto(seat, instruction)
    hand.check()
    assert (hand.street, hand.actor) == ("turn", 0)
    hand.bet(500)
    assert hand.actor == 1
    hand.call()
    assert [action[1:] for action in hand.history[-2:]] == [(2, "fold", 0), (3, "call", 200)]
    hand.set_auto(1, "call_any")
    hand.set_auto(1, None)
    hand.check()
    assert (hand.street, hand.actor) == ("river", 1)


@pytest.mark.parametrize(("fraction", "total"), [(0.5, 22), (1, 35), (0, 20), (1e300, 10_000)])
def test_raise_pot(fraction, total):
    hand = play("", DEEP, (5, 10))
    hand.raise_pot(fraction)
    assert hand.bets[2] == total


def test_bet_pot_facing_a_bet_points_to_raise_pot():
    with pytest.raises(IllegalAction, match="raise_pot"):
        play("").bet_pot(1)


def test_pot_limit():
    assert play("", limit="pot").legal()[2:] == (200, 350)
    assert play("r350", limit="pot").legal()[2:] == (600, 1200)
    assert play("c c c c", limit="pot", ante=10).legal()[2:] == (100, 440)
    with pytest.raises(IllegalAction, match="raise to 200 up to 350"):
        play("", limit="pot").all_in()


def test_fixed_limit_has_small_bets_big_bets_and_a_cap():
    sizes = [play("c " * 4 * street, limit="fixed").legal()[2:] for street in range(4)]
    assert sizes == [(200, 200), (100, 100), (200, 200), (200, 200)]
    assert play("r200 r300 r400", limit="fixed").legal() == (False, 300, None, None)
    assert play("c c c c r100 r200 r300", limit="fixed").legal().max_raise_to == 400


@pytest.mark.parametrize(("all_in", "next_raise", "is_reopened"), [(149, 200, 0), (150, 250, 1)])
def test_in_fixed_limit_half_a_bet_counts_as_one(all_in, next_raise, is_reopened):
    stacks, actions = [9000, 100 + all_in, 9000, 9000], f"c c c c r100 r{all_in}"
    assert play(actions, stacks, limit="fixed").legal().min_raise_to == next_raise
    assert bool(play(actions + " c c", stacks, limit="fixed").legal().min_raise_to) == is_reopened


def test_a_straddle_is_a_new_big_blind_before_the_flop():
    hand = play("", DEEP, (50, 100, 200))
    assert (hand.bets, hand.actor, hand.legal().min_raise_to) == ((50, 100, 200, 0), 3, 400)
    assert play("c c c", DEEP, (50, 100, 200)).legal().can_check
    assert play("c c c c", DEEP, (50, 100, 200)).legal().min_raise_to == 100


def test_a_button_blind():
    hand = play("", DEEP, (0, 0, 0, 20), ante=20)
    assert (hand.bets, hand.actor, hand.legal()[1:3]) == ((0, 0, 0, 20), 0, (20, 40))
    assert play("", DEEP, (0, 0, 0, 20), big_blind_ante=7).stacks == (*DEEP[:3], 9973)


@pytest.mark.parametrize("blinds", [{5: 1, 10: 2}, {5, 10}, "12", 10])
def test_blinds_are_amounts_in_order(blinds):
    with pytest.raises(TypeError, match="blinds must be amounts"):
        Hand(DEEP, blinds)


@pytest.mark.parametrize("blinds", [(), (0, 0)])
def test_antes_alone(blinds):
    hand = play("", DEEP, blinds, ante=25)
    assert (hand.pot, hand.actor, hand.legal()) == (100, 0, (True, 0, 25, 9975))


@pytest.mark.parametrize("seats", [2, 4])
def test_one_blind_is_left_of_the_button(seats):
    hand = play("", DEEP[:seats], (100,))
    assert (hand.bets[:2], hand.actor) == ((100, 0), 1)


def test_given_cards_are_used():
    hand = play("c c", [500, 500], holes=[None, "AhAd"], board="2c3c4c5c")
    assert (hand.holes[1], hand.board) == (parse_cards("AhAd"), parse_cards("2c3c4c"))


@pytest.mark.parametrize(
    "settings",
    [
        {"stacks": [100, 0]},
        {"stacks": [100, -1, 100]},
        {"stacks": [100, 100, 0], "button": 2},
        {"stacks": [100, 100], "blinds": (2, 1)},
        {"stacks": [100, 100], "blinds": ()},
        {"stacks": [100, 100], "blinds": (1, 2, 4)},
        {"stacks": [100, 100], "limit": "spread"},
        {"stacks": [100, 100], "variant": "omaha", "holes": ["AhKh", None]},
        {"stacks": [100, 100], "variant": "short_deck", "board": "2h"},
        {"stacks": [100, 100], "holes": ["AhKh"]},
        {"stacks": [100, 100], "holes": ["AhKh", None], "board": "Ah"},
    ],
)
def test_bad_settings(settings):
    with pytest.raises(InputError):
        Hand(**settings)
