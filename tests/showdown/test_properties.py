"""Random tables, rich in ties, folds, equal stacks, unseen hands and empty seats."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import fasteval as fe
from tests import oracle


@st.composite
def tables(draw, board_size=5, unseen=True):
    seats = draw(st.integers(2, 10))
    deck = draw(st.permutations(range(20, 52)))  # eight ranks, so that hands often tie
    kinds = ["shown"] * 4 + ["folded", "mucked", "empty"] + ["unseen"] * unseen
    kinds = draw(st.lists(st.sampled_from(kinds), min_size=seats, max_size=seats))
    assume("shown" in kinds)
    chips = st.sampled_from([0, 1, 7, 20, 20, 20, 33, 50])
    table = {
        "holes": [
            deck[2 * s : 2 * s + 2] if k in ("shown", "folded") else None
            for s, k in enumerate(kinds)
        ],
        "board": deck[20 : 20 + board_size],
        "contributions": [0 if kind == "empty" else draw(chips) for kind in kinds],
        "folded": [seat for seat, kind in enumerate(kinds) if kind in ("folded", "mucked")],
        "dead_money": draw(st.sampled_from([0, 0, 5])),
    }
    return table, draw(st.integers(0, seats - 1))


def settled(table, button):
    """The showdown, where there is one; fasteval and the oracle must refuse the same tables."""
    try:
        expected = oracle.settle(**table, button=button)
    except ValueError:
        with pytest.raises(fe.InputError, match="no hand in it is shown"):
            fe.showdown(**table, button=button)
        assume(False)
    result = fe.showdown(**table, button=button)
    assert result.payouts.tolist() == expected
    return result


def as_rows(rows):
    """Tables padded to ten seats, as `_many` takes them."""
    holes, bets = np.full((len(rows), 10, 2), fe.NO_CARD), np.full((len(rows), 10), np.nan)
    folded = np.zeros(bets.shape, bool)
    for row, table in enumerate(rows):
        for seat, hole in enumerate(table["holes"]):
            holes[row, seat], bets[row, seat] = hole or fe.NO_CARD, table["contributions"][seat]
        folded[row, table["folded"]] = True
    boards = [fe.format_cards(table["board"]) for table in rows]
    return (holes, boards, bets), {"folded": folded, "dead_money": [t["dead_money"] for t in rows]}


@pytest.mark.slow
@settings(max_examples=500)
@given(tables())
def test_chips_are_conserved_and_winnings_capped(drawn):
    table, button = drawn
    result, bets = settled(table, button), table["contributions"]
    assert result.payouts.sum() == sum(bets) + table["dead_money"]
    assert all(sum(pot.shares) == pot.amount > 0 for pot in result.pots)
    top = max(bet for seat, bet in enumerate(bets) if seat not in table["folded"])
    for seat, bet in enumerate(bets):
        surrendered = sum(max(other - top, 0) for other in bets) if bet == top else 0
        cap = sum(min(bet, other) for other in bets) + table["dead_money"] + surrendered
        assert result.payouts[seat] <= cap


@given(tables(), st.integers(1, 9))
def test_turning_the_table_turns_the_result(drawn, turn):
    table, button = drawn
    seats = len(table["holes"])
    turned = table | {
        "holes": [table["holes"][(seat - turn) % seats] for seat in range(seats)],
        "contributions": np.roll(table["contributions"], turn),
        "folded": [(seat + turn) % seats for seat in table["folded"]],
    }
    before, after = settled(table, button), fe.showdown(**turned, button=(button + turn) % seats)
    for name in ("scores", "places", "refunds", "payouts"):
        assert np.array_equal(np.roll(getattr(before, name), turn), getattr(after, name))


@given(st.lists(tables(unseen=False), min_size=1, max_size=4))
def test_a_batch_is_its_rows(drawn):
    arguments, keywords = as_rows([table for table, _ in drawn])
    many = fe.showdown_many(*arguments, **keywords, button=[button for _, button in drawn])
    for row, (table, button) in enumerate(drawn):
        single = fe.showdown(**table, button=button)
        for name in ("scores", "places", "payouts"):
            assert np.array_equal(
                np.trim_zeros(getattr(many, name)[row], "b"),
                np.trim_zeros(getattr(single, name), "b"),
            )


@settings(max_examples=150)
@given(st.integers(0, 5).flatmap(lambda size: tables(size, unseen=False)))
def test_all_in_ev_is_the_mean_payout(drawn):
    table, _ = drawn
    known = {card for hole in table["holes"] for card in hole or ()} | set(table["board"])
    dead = sorted(set(range(52)) - known)[:-9]
    result = fe.allin_ev(**table, dead=dead)

    # Counted in 2,520ths of a chip, every pot splits evenly.
    fine = table | {key: np.multiply(table[key], 2520) for key in ("contributions", "dead_money")}
    boards = oracle.full_boards(table["board"], known | set(dead))
    arguments, keywords = as_rows([fine | {"board": board} for board in boards])
    mean = fe.showdown_many(*arguments, **keywords).payouts.mean(axis=0) / 2520
    seats = len(table["holes"])
    assert result.payouts == pytest.approx(mean[:seats], abs=1e-9)
    assert result.net == pytest.approx(mean[:seats] - table["contributions"], abs=1e-9)

    arguments, keywords = as_rows([table])
    many = fe.allin_ev_many(*arguments, **keywords, dead=dead)
    assert many.net[0].tolist() == [*result.net, *[0] * (10 - seats)]


def test_folded_cards_are_out_of_the_deck_preflop():
    result = fe.allin_ev(["AhKh", "AsAd", "QsQd"], "", [50, 0, 50], folded=[1])
    assert result.payouts[[0, 2]] == pytest.approx(
        100 * fe.equity(["AhKh", "QsQd"], dead="AsAd").equity
    )


def test_workers_change_nothing(rng):
    cards, bets = fe.deal(40_000, 11, rng=rng), rng.integers(1, 99, (40_000, 3))
    holes = cards[:, :6].reshape(-1, 3, 2)
    for call, boards in ((fe.showdown_many, cards[:, 6:]), (fe.allin_ev_many, cards[:, 8:])):
        assert np.array_equal(
            call(holes, boards, bets, workers=3).payouts, call(holes, boards, bets).payouts
        )
