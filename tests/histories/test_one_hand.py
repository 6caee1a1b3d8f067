"""A hand's positions, actions and streets, and the commands that print them."""

import json
import pickle
from decimal import Decimal

import pandas as pd
import pytest

import fasteval as fe
from fasteval import bulk, histories
from fasteval.histories import _workers
from tests.histories.samples import FOLDER, SAMPLES, changed, replayed
from tests.support import ROOT, skip_without_packages_for

EXAMPLE = ROOT / "examples/hand.txt"
QUIRKS = FOLDER.with_name("quirks")
STARS = SAMPLES["pokerstars"]


def unplayed(tmp_path, blinds):
    seats = len(blinds)
    (tmp_path / "hand.phh").write_text(
        f"variant = 'NT'\nantes = {[1] * seats}\nblinds_or_straddles = {blinds}\nmin_bet = 10\n"
        f"starting_stacks = {[100] * seats}\nactions = []\n"
    )
    return next(histories.replay(tmp_path / "hand.phh"))


@pytest.mark.parametrize(
    ("blinds", "positions"),
    [
        ([5, 10], "BB BTN"),
        ([10, 5], "SB BB"),
        ([10, 10, 0], "SB BB BTN"),
        ([5, 10, 20, 0], "SB BB CO BTN"),
        ([10, 0, 0, 0], "BB HJ CO BTN"),
        ([10, -10, 0, 0], "BB HJ CO BTN"),
        ([0, 0, 0, 0, 10], "UTG LJ HJ CO BTN"),
        ([0, 0, 0], "SB BB BTN"),
        ([5, 10, 0, 0, 0, 0, 0, 0], "SB BB UTG UTG+1 LJ HJ CO BTN"),
    ],
)
def test_positions_follow_the_blinds(tmp_path, blinds, positions):
    assert unplayed(tmp_path, blinds).positions == positions.split()


def test_each_street_has_its_pot_and_equities():
    (hand,) = histories.replay(EXAMPLE)
    preflop, *later = streets = hand.streets()
    assert [street.pot for street in streets] == [Decimal("1.5"), 7, 81, 81]
    assert [action for street in streets for action in street.actions] == hand.actions
    for street in later:
        exact = fe.equity(["QsQd", "AhKh"], street.board).equity
        assert street.equity == pytest.approx({"Bo": exact[0], "Ann": exact[1]})
    with_cy = fe.equity(["QsQd", "random", "AhKh"]).equity
    assert preflop.equity == pytest.approx({"Bo": with_cy[0], "Ann": with_cy[2]}, abs=0.003)


def test_a_folded_hand_that_is_known_is_dead():
    (hand,) = histories.replay(FOLDER / "ignition.txt")
    exact = fe.equity(["QsQd", "AhKh"], "2h7hJc", dead="9h5c").equity
    assert list(hand.streets()[1].equity.values()) == pytest.approx(exact)


def test_a_hole_that_only_the_summary_gives_is_a_muck(tmp_path):
    text = changed(
        STARS,
        ("Dealt to Ann [Ah Kh]\n", ""),
        ("Ann: shows [Ah Kh] (high card Ace)", "Ann: mucks hand"),
        ("showed [Ah Kh] and lost with high card Ace", "mucked [Ah Kh]"),
    )
    (hand,) = replayed(tmp_path, text)
    assert hand.holes == ["QsQd", None, "AhKh"]
    assert [(a.player, a.action) for a in hand.actions[-2:]] == [("Bo", "show"), ("Ann", "muck")]


def test_a_pickle_keeps_the_actions_as_plain_data():
    (hand,) = histories.replay(EXAMPLE)
    stored = pickle.dumps(hand)
    assert b"_core" not in stored
    assert pickle.loads(stored).actions == hand.actions != []


def test_read_gives_the_winnings_of_replay():
    for record, hand in zip(histories.read(QUIRKS), histories.replay(QUIRKS), strict=True):
        assert (record.status, record.won) == (hand.status, hand.won)


def test_workers_count_the_same(monkeypatch):
    monkeypatch.setattr(_workers, "_HANDS_BEFORE_WORKERS", 3)
    paths, fractions = [FOLDER, QUIRKS], []
    assert histories.actions(paths, workers=2) == histories.actions(paths)
    found = histories.stats(paths, by="position", workers=2, progress=fractions.append)
    assert found == histories.stats(paths, by="position")
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1


@pytest.mark.parametrize("call", [histories.stats, histories.actions])
def test_a_mistyped_path_is_an_error_even_beside_a_good_one(call, tmp_path):
    with pytest.raises(FileNotFoundError, match="typo"):
        call([EXAMPLE, tmp_path / "typo"])


@pytest.mark.parametrize("call", [histories.table, histories.actions])
def test_the_tables_feed_bulk_jobs(call):
    columns = call([EXAMPLE, QUIRKS / "888poker-walk.txt"])
    frame = pd.DataFrame(bulk.classify(bulk.equity(columns)))
    last = frame[frame["player"] == "Bo"].iloc[-1]
    assert last["equity1"] == pytest.approx(fe.hand_equity("QsQd", "2h7hJc3s4d").equity)
    assert last["made"] == "overpair"
    assert frame["equity1"].isna().tolist() == frame["hole"].isna().tolist()


def test_tournaments_are_totalled_and_drawn_in_big_blinds(tmp_path):
    pytest.importorskip("matplotlib")
    early = (QUIRKS / "pokerstars-raise-after-short-all-in.txt").read_text()
    hands = [
        *replayed(tmp_path, early),
        *histories.replay(QUIRKS / "888poker-tournament-no-date.txt"),
    ]
    assert all(hand.tournament.isdigit() for hand in hands)
    assert hands[0].big_blind != hands[1].big_blind
    blinds = sum(float(hand.won[hand.players.index("Orla")] / hand.big_blind) for hand in hands)
    total = histories.winnings(hands, player=["Orla", "Orla"])
    assert (total.currencies, total.won) == (["bb"], [pytest.approx(blinds)])
    assert fe.plot.winnings(total).lines[0].get_ydata()[-1] == pytest.approx(blinds)


def test_winnings_keep_sites_apart_and_pool_no_anonymous_seats(tmp_path):
    bo = histories.winnings(histories.replay(FOLDER), player="Bo")
    assert sorted(zip(bo.sites, bo.hands, strict=True))[:2] == [("888poker", 1), ("ggpoker", 1)]
    (tmp_path / "a.txt").write_text(changed("ignition", (" [ME]", "")))
    nobody = histories.winnings(histories.replay(tmp_path / "a.txt"))
    assert (nobody.players, nobody.anonymous) == ([], 3)


def test_the_command_prints_one_hand(cli):
    status, output, _ = cli("replay", FOLDER / "ipoker.xml", EXAMPLE, "--hand", "#1001")
    assert status == 0
    assert "Flop 2h7hJc, pot 7.00\n  Equity: Bo 45.6%, Ann 54.4%\n  Bo bets 4.00\n" in output
    assert "Ann raises to 97.00 and is all-in" in output
    streets = json.loads(cli("replay", EXAMPLE, "--hand", 1001, "--json")[1])["streets"]
    assert (streets[1]["pot"], streets[1]["actions"][0]["action"]) == (7, "bet")
    status, _, errors = cli("replay", EXAMPLE, "--hand", 7)
    assert (status, errors) == (2, "fasteval: no hand has the number '7'\n")


def test_the_command_writes_both_tables(cli, tmp_path):
    pytest.importorskip("pyarrow")
    files = tmp_path / "players.csv", tmp_path / "actions.parquet"
    assert cli("replay", EXAMPLE, "-o", files[0], "--actions", files[1])[0] == 0
    assert pd.read_csv(files[0])["position"].tolist() == ["SB", "BB", "BTN"]
    assert pd.read_parquet(files[1])["pot"].tolist() == histories.actions(EXAMPLE)["pot"]
    assert cli("replay", EXAMPLE, "-o", files[0], "--actions", files[0])[0] == 2


@pytest.mark.parametrize("ending", ["csv", "jsonl", "parquet", "xlsx"])
def test_the_command_prints_and_writes_stats(cli, tmp_path, ending):
    skip_without_packages_for(ending)
    target = tmp_path / f"stats.{ending}"
    flags = "--player", "Ann", "--player", "Hero", "--by", "position,players", "-o", target
    status, output, _ = cli("stats", FOLDER, *flags)
    assert status == 0
    assert "Ann + Hero USD BTN 3 100.0% of 8 100.0% of 8 - - 100.0% of 8" in " ".join(
        output.split()
    )
    assert target.stat().st_size
    columns = json.loads(cli("stats", EXAMPLE, "--json")[1])["columns"]
    assert (columns["player"], columns["cbet"]) == (["Ann", "Bo", "Cy"], [None] * 3)


def test_a_hand_in_phh_is_found_by_its_sites_number(cli, tmp_path):
    (tmp_path / "saved.phh").write_text(next(histories.read(EXAMPLE)).to_phh())
    assert "Hand 1001 in" in cli("replay", tmp_path, "--hand", 1001)[1]


def test_a_raise_that_nobody_can_answer_is_a_call(tmp_path):
    play = "Bo: raises $37 to $40 and is all-in\nCy: folds\nAnn: raises $60 to $100 and is all-in\n"
    start, _, rest = STARS.partition("Bo: calls $2.50")
    end = rest[rest.index("Uncalled") :].replace("*** TURN", "*** FLOP *** [2h 7h Jc]\n*** TURN")
    text = start.replace("raises $2 to $3", "calls $1") + play + end
    assert replayed(tmp_path, text)[0].status == "matched"
    ann = histories.stats(tmp_path, players="Ann").to_frame().iloc[0]
    assert (ann["vpip"], ann["pfr"], ann["three_bet_chances"]) == (1, 0, 0)


def test_the_heroes_totals_say_how_many_hands_have_none(tmp_path):
    nobodys = changed(STARS, ("#1001", "#1002"), ("Dealt to Ann [Ah Kh]\n", ""))
    assert "1 hand with no hero" in str(histories.winnings(replayed(tmp_path, nobodys + STARS)))


def test_an_event_with_no_currency_is_a_tournament(tmp_path):
    text = next(histories.read(EXAMPLE)).to_phh().replace('currency = "USD"', 'event = "Main"')
    assert replayed(tmp_path, text)[0].tournament == "Main"
