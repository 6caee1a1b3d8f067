"""Totals over many hands, their graph, and the table that is written as they pass."""

from decimal import Decimal

import pytest

import fasteval as fe
from fasteval import histories
from tests.histories.samples import SAMPLES, changed, replayed

STARS = SAMPLES["pokerstars"]
NO_HERO = changed(STARS, ("#1001", "#1002"), ("Dealt to Ann", "Ann: shows"))
IN_EUROS = changed(STARS, ("#1001", "#1003")).replace("$", "€").replace("USD", "EUR")
BROKEN = changed(STARS, ("#1001", "#1004"), ("bets $4", "tips $4"))


def test_a_players_totals_keep_currencies_apart(tmp_path):
    hands = replayed(tmp_path, IN_EUROS + STARS + NO_HERO + BROKEN)
    result = histories.winnings(hands, player="Bo")
    assert (result.players, result.currencies) == (["Bo", "Bo"], ["USD", "EUR"])
    assert (result.hands.tolist(), result.seen, result.left_out) == ([2, 1], 4, 1)
    assert result.won == [Decimal("76.00"), Decimal("38.00")]
    assert result.allin_won == pytest.approx([2 * -4.4667, -4.4667], abs=1e-3)
    assert result.to_frame()["won"].tolist() == [76, 38]
    assert "leave out 1 of 4 hands" in str(result)


def test_each_hand_counts_in_its_own_big_blinds():
    def hand(won, big_blind):
        results = {"won": [won], "allin_won": [won / 2], "showdown": [False]}
        return histories.ReplayedHand(players=["Ann"], big_blind=big_blind, **results)

    result = histories.winnings([hand(10, 2), hand(-10, 10)])
    assert (result.won, result.bb_per_100[0], result.allin_bb_per_100[0]) == ([0], 200, 100)


def test_everyone_counts_only_where_there_is_no_hero(tmp_path):
    assert histories.winnings(replayed(tmp_path, NO_HERO)).players == ["Bo", "Cy", "Ann"]
    for text in (NO_HERO + STARS, STARS + NO_HERO):
        result = histories.winnings(replayed(tmp_path, text))
        assert (result.players, result.hands.tolist()) == (["Ann"], [1])


def test_no_hands_give_an_empty_table():
    result = histories.winnings([], player="Ann")
    assert (result.seen, len(result.to_frame()), str(result).split()[0]) == (0, 0, "player")


def test_mistakes(tmp_path):
    hands = replayed(tmp_path, STARS)
    with pytest.raises(fe.InputError, match="has the player 'Zed'"):
        histories.winnings(hands, player="Zed")
    with pytest.raises(TypeError, match="must be a name"):
        histories.winnings(hands, player=0)
    with pytest.raises(TypeError, match="histories.replay, not str"):
        histories.winnings("examples/hand.txt")
    with pytest.raises(TypeError, match="histories.winnings, not list"):
        fe.plot.winnings(hands)
    with pytest.raises(fe.InputError, match="curves=False"):
        fe.plot.winnings(histories.winnings(hands, curves=False))


def test_the_graph_has_a_panel_for_each_currency(tmp_path):
    pyplot = pytest.importorskip("matplotlib.pyplot")
    result = histories.winnings(replayed(tmp_path, IN_EUROS + STARS + NO_HERO), player="Bo")
    panels, own = fe.plot.winnings(result).figure.axes, pyplot.subplots()[1]
    assert fe.plot.winnings(result, ax=own) is own
    pyplot.close("all")
    assert [panel.get_ylabel() for panel in panels] == ["Winnings (USD)", "Winnings (EUR)"]
    assert list(own.lines[0].get_ydata()) == [0, 38, 76]


def test_the_table_is_written_only_if_every_hand_passes(tmp_path):
    hands, target = replayed(tmp_path, STARS + NO_HERO), tmp_path / "rows.csv"
    passing = histories.tee_table(hands, target)
    next(passing)
    passing.close()
    assert [path.name for path in tmp_path.iterdir()] == ["hands.txt"]
    assert list(histories.tee_table(hands, target)) == hands
    assert len(target.read_text().splitlines()) == 1 + 6


def test_wide_letters_keep_the_columns_in_line(tmp_path):
    text = NO_HERO.replace("Cy", "李雷")
    _, narrow, wide, _ = str(histories.winnings(replayed(tmp_path, text))).splitlines()
    assert narrow.index("USD") == wide.index("USD") + 2
