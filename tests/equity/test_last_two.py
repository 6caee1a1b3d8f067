"""The sweep of the two widest ranges, which also makes a hand against two opponents exact."""

from itertools import combinations

import numpy as np
import pytest

import fasteval as fe
from fasteval._equity.exact.enumeration import Enumeration
from fasteval._equity.exact.last_two import LastTwo
from fasteval._equity.exact.three_ranges import ThreeRanges
from tests import oracle
from tests.support import SHORT_DECKS, equity_by, question, shares_of, thin_spot


def some_range(rng, cards, size, variant):
    """As the oracle takes it, and as a Range."""
    combos = list(combinations(sorted(cards), 2))
    held = {combos[at]: rng.choice([1, 0.3]) for at in rng.permutation(len(combos))[:size]}
    return held, fe.Range({fe.format_cards(hole): w for hole, w in held.items()}, variant=variant)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["holdem", *SHORT_DECKS])
@pytest.mark.parametrize("board_size", [3, 4, 5])
@pytest.mark.parametrize(("known", "sizes"), [(1, (25, 30)), (2, (20, 20)), (1, (4, 12, 12))])
def test_against_dealing_every_hand(backend, rng, variant, board_size, known, sizes):
    holes, board, dead = thin_spot(rng, known, board_size, 11, variant)
    cards = set(range(4 * oracle.lowest_rank(variant), 52)).difference(dead, board)
    weights, ranges = zip(*(some_range(rng, cards, size, variant) for size in sizes), strict=True)
    expected = oracle.range_equity(
        [*({tuple(hole): 1} for hole in holes), *weights], board, dead, variant
    )
    found = equity_by(LastTwo, [*holes, *ranges], board, dead, variant)
    np.testing.assert_allclose(shares_of(found, variant), expected, atol=1e-12)
    asked = question([*holes, *ranges], board, dead, variant)._replace(hero_only=True)
    for shares in (LastTwo(asked).run(1, None), LastTwo(asked).count(1, None)[0]):
        first = np.array(shares_of(shares, variant) if hasattr(shares, "win") else shares)[:3, 0]
        np.testing.assert_allclose(first, np.array(expected)[:, 0], atol=1e-12)


@pytest.mark.parametrize("board", ["2h7hJc", "5s6s7s", "KcKd2h2s", "AsKsQsJsTs", "2h7hJh9h4d"])
def test_a_hand_against_two_ranges_is_exact_whoever_asks(board):
    holes, against = ["AhKh", "8s9s", "3c3d"], ["22+,AT+,KQ,76s,A2o:0.25", "random"]
    rows = fe.hand_equity_many(holes, board, against, stderr=0.01)
    assert rows.exact.all()
    for row, hole in enumerate(holes):
        one = fe.hand_equity(hole, board, against)
        assert one.to_dict() == {name: column[row] for name, column in rows.to_dict().items()}
        other = equity_by(ThreeRanges, [hole, *against], board)
        assert [one.equity, one.win, one.tie] == pytest.approx(
            [other.equity[0], other.win[0], other.tie[0]], abs=1e-12
        )
    assert not fe.hand_equity(holes[0], board, against, trials=100).exact


@pytest.mark.slow
def test_a_long_job_is_the_same_in_any_parts():
    players, board = ["AK,AQ", "TT+", "99-77,KQs:0.5", "JTs,T9s,A5s"], "2h7hJc"
    found = equity_by(LastTwo, players, board)
    assert LastTwo(question(players, board)).counting() is None
    assert found == equity_by(LastTwo, players, board, workers=3)
    expected = equity_by(Enumeration, players, board)
    np.testing.assert_allclose(shares_of(found, ""), shares_of(expected, ""), atol=1e-12)


@pytest.mark.parametrize("weight", [1e-13, 1e-250])
def test_light_deals_keep_their_digits(weight):
    against, board = [f"AsAd,KK:{weight}", "AsAd"], "2h7hJc9s"
    expected = fe.equity(["AhQh", "KK", "AsAd"], board).equity[0]
    assert fe.hand_equity("AhQh", board, against).equity == pytest.approx(expected, abs=1e-12)
    rows = fe.hand_equity_many(["AhQh"], board, against)
    assert rows.equity[0] == pytest.approx(expected, abs=1e-12)
