"""The planner gives one question one method, whoever asks."""

import math
import re

import numpy as np
import pytest

import fasteval as fe
from fasteval._equity import costs
from fasteval._equity.exact import known_hands
from fasteval._equity.plan import EXACT, SAMPLERS, plan
from fasteval._equity.sample.metropolis import Metropolis
from fasteval._equity.sample.rejection import Rejection
from fasteval._equity.sample.systematic import Systematic
from fasteval._model.variant import HOLDEM
from tests.support import HOLE_SIZES, ROOT, equity_by, question, thin_spot

OMAHA, FLOP, RIVER = {"variant": "omaha"}, "2h7hJc", "2h7hJc9s4d"
STUCK = ["AA,KK:0.01", "AA,QQ:0.01", "AA,JJ:0.01", "20%", "30%"]
CHOICES = [
    ("KnownHands", ["AhKh", "QsQd", "7c7d"], "", {}),
    ("RankPairs", ["15%", "30%"], FLOP, {}),
    ("ThreeRanges", ["15%", "20%", "30%"], FLOP, {}),
    ("Enumeration", ["AhKh", "QsQd", "20%"], FLOP, {}),
    ("OmahaBitsets", ["JdTd9c8c", "30%"], FLOP, OMAHA),
    ("OmahaSweep", ["15%", "30%"], RIVER, OMAHA),
    ("LastTwo", ["AhKh", "20%", "30%"], RIVER, {}),
    ("Rejection", ["JdTd9c8c", "random"], "", OMAHA),
    ("Splitting", ["5%", "10%", "15%", "20%", "25%"], "", OMAHA),
    ("Tilted", ["AA,KK!AA@1e-9", "AA,QQ!AA@1e-9", "AA,JJ!AA@1e-9"], "", OMAHA),
    ("Metropolis", ["15%", "20%", "30%", "40%"], FLOP, {}),
    ("Systematic", ["QQ+,AK"] * 4 + ["TT+"], "", {}),
]


@pytest.mark.parametrize(("name", "players", "board", "settings"), CHOICES)
def test_what_is_chosen_unasked(name, players, board, settings):
    asked = question(players, board, **settings)._replace(patience=costs.EQUITY_PATIENCE)
    assert type(plan(asked)).__name__ == name


def test_one_hole_against_random_hands_is_a_round_robin():
    asked = question(["AhKh", "random", "random"])._replace(patience=0, hero_only=True)
    assert type(plan(asked)).__name__ == "RoundRobin"
    assert {method.__name__ for method in (*EXACT, *SAMPLERS)} == {
        "RoundRobin",
        *(name for name, *_ in CHOICES),
    }


@pytest.mark.slow
@pytest.mark.parametrize("method", [Rejection, Metropolis, Systematic])
@pytest.mark.parametrize("board", ["", FLOP, RIVER])
def test_every_sampler_agrees_with_counting(backend, method, board):
    players = ["AhKh", "22+,AQ+:0.4", "JJ-22:0.3,QQ+,76s"]
    found = equity_by(method, players, board, stderr=1e-3, rng=1)
    truth = fe.equity(players, board, method="exact")
    assert np.all(abs(found.equity - truth.equity) < 4 * found.stderr)
    assert found.stderr.max() <= 1e-3


@pytest.mark.parametrize("variant", HOLE_SIZES)
@pytest.mark.parametrize("board_size", [0, 3])
def test_known_holes_are_exact_whoever_asks(rng, variant, board_size):
    (hole, *others), board, dead = thin_spot(rng, 3, board_size, 9, variant)
    whole = fe.equity([hole, *others], board, dead, variant=variant)
    one = fe.hand_equity(hole, board, others, dead=dead, variant=variant)
    rows = fe.hand_equity_many([hole], [board], others, dead=[dead], variant=variant)
    assert (one.exact, rows.exact.tolist()) == (True, [True])
    for name in ("equity", "win", "tie", "low"):
        assert getattr(whole, name)[0] == getattr(one, name) == getattr(rows, name)[0]


def test_a_row_may_not_hold_a_known_opponents_card():
    with pytest.raises(fe.InputError, match="row 1: .*Qs"):
        fe.hand_equity_many(["AhKh", "QsJs"], against=["QsQd", "20%"], rng=1)


@pytest.mark.parametrize(
    ("against", "opponents"),
    [("QsQd", 2), ("QsQd", [1, 2]), (["QsQd", "QsJs"], 2), (["QsQd", "20%", "QdJd"], 3)],
)
def test_known_opponents_may_not_share_a_card(against, opponents):
    with pytest.raises(fe.InputError) as caught:
        fe.hand_equity_many(["AhKh", "7c7d"], FLOP[:2], against, opponents=opponents)
    assert caught.value.code == "card_in_two_holes"


def test_rows_that_differ_only_in_which_cards_are_dead():
    holes, dead = ["AsAhKsKh", "AsAh2c3d"], ["2c3d", "KsKh"]
    settings = {"against": "random", "opponents": 2, "stderr": 0.01, "rng": 1, **OMAHA}
    each = [
        fe.hand_equity(hole, dead=gone, **settings) for hole, gone in zip(holes, dead, strict=True)
    ]
    assert fe.hand_equity_many(holes, dead=dead, **settings).equity.tolist() == [
        found.equity for found in each
    ]


@pytest.mark.parametrize(
    ("players", "board", "settings"),
    [(STUCK, "As7d2c", {}), (["JdTd9c8c", "AAK"], "", {"stderr": 2e-4, **OMAHA})],
)
def test_the_seed_has_no_say_in_whether_an_answer_is_exact(players, board, settings):
    asked = [question(players, board, rng=seed, **settings) for seed in range(3)]
    weighed = [Rejection(each._replace(patience=0)).seconds for each in asked]
    assert len(set(weighed)) == 1


def test_gibbs_sampling_is_not_trusted_where_seats_may_stick():
    for seed in range(40):
        assert Rejection(question(STUCK, "As7d2c", rng=seed)).seconds > 600


def test_the_widest_omaha_ranges_are_exact_on_a_turn():
    asked = question(["random", "random"], "2c3d4h5s", **OMAHA)
    assert isinstance(plan(asked._replace(patience=costs.EQUITY_PATIENCE)), EXACT)


def test_a_generator_gives_a_row_what_it_gives_the_single_call():
    spot = {"against": "15%", "opponents": 2, "stderr": 5e-4}
    one = fe.hand_equity("AhKh", FLOP, **spot, rng=np.random.default_rng(1))
    rows = fe.hand_equity_many(["AhKh"], FLOP, **spot, rng=np.random.default_rng(1))
    assert rows.equity.tolist() == [one.equity]


def test_the_smallest_weights_sample_as_large_ones_do():
    wide = fe.Range("random") - fe.Range("12%") * 0.5
    small, large = (
        fe.equity([r] * 6 + ["QsQh"], trials=2000, rng=1) for r in (wide * 1e-323, wide)
    )
    assert small == large


def test_the_method_that_the_design_page_adds(monkeypatch):
    source = re.search(r"```python\n(.*?)```", (ROOT / "docs/design.md").read_text(), re.S)[1]
    names = vars(known_hands) | {"HOLDEM": HOLDEM, "evaluate": fe.evaluate}
    exec(source, names)
    monkeypatch.setattr("fasteval._equity.plan.EXACT", (names["RoyalBoard"], *EXACT))
    asked = question(["2c2d", "3c3d"], "AsKsQsJsTs")._replace(patience=0)
    assert type(method := plan(asked)) is names["RoyalBoard"]
    assert method.run(1, None) == known_hands.KnownHands(asked).run(1, None)


def test_an_exact_answer_can_be_demanded():
    asked = question(["15%", "20%", "30%"])._replace(patience=math.inf)
    assert isinstance(plan(asked), EXACT)
