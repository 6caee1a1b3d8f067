import gzip
import json
import random
import re
import tomllib
from collections import Counter
from datetime import UTC, datetime

import pokerkit
import pytest

import fasteval as fe
from tests.histories.samples import SAMPLES, changed, replayed
from tests.support import outside

FIELDS = {
    "variant": "'NT'",
    "antes": [0, 0, 0],
    "blinds_or_straddles": "[0.05, 0.10, 0]",
    "min_bet": "0.10",
    "starting_stacks": "[10, 4.10, 10]",
    "players": ["[bold]Ann", "Bo", "Cy"],
}
DEAL = "d dh p1 AhKh, d dh p2 QsQd, d dh p3 ????, "
ALL_IN = DEAL + "p3 f # tight, , p1 cbr 10, p2 cc, p1 sm -, d db 2h7hJc, d db 3s, d db 4d"


def phh(actions=ALL_IN, **changes):
    fields = FIELDS | {"actions": [action.strip() for action in actions.split(",")]} | changes
    return "".join(f"{name} = {value}\n" for name, value in fields.items() if value is not None)


@pytest.fixture
def replay(cli, tmp_path):
    def run(*hands):
        text = "".join(f"[{number}]\n{hand}" for number, hand in enumerate(hands, start=1))
        (tmp_path / "h.phhs").write_text(text)
        status, output, errors = cli("replay", tmp_path / "h.phhs", "--json")
        return status, [json.loads(line) for line in output.splitlines()], errors

    return run


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "expected", "exit_status"),
    [
        ("pluribus.phhs.gz", {"matched": 9992, "odd_chip": 8}, 0),
        ("online.phhs", {"matched": 308, "rake": 1063}, 0),
        ("online_2009.phhs", {"matched": 5, "rake": 7, "no_record": 7, "stopped_early": 1}, 0),
        ("live/*.phh", {"matched": 11, "no_record": 2, "other_game": 1, "illegal": 1}, 1),
    ],
)
def test_real_histories(cli, files, expected, exit_status):
    status, output, errors = cli("replay", *outside("phh").glob(files), "--json")
    assert Counter(json.loads(line)["status"] for line in output.splitlines()) == expected
    assert (status, "00-01-07.phh" in errors) == (exit_status, bool(exit_status))


def test_results_and_all_in_ev(replay):
    (hand,) = replay(phh(finishing_stacks="[5.90, 8.20, 10]"))[1]
    assert (hand["status"], hand["finishing_stacks"]) == ("matched", [5.9, 8.2, 10])
    equity = fe.equity(["AhKh", "QsQd"]).equity
    assert hand["allin_won"] == pytest.approx([8.2 * equity[0] - 4.1, 8.2 * equity[1] - 4.1, 0])


def test_a_missing_or_damaged_header_loses_no_other_hand(cli, tmp_path):
    (tmp_path / "h.phhs").write_text(f"{phh()}[notes]\n[2\n{phh()}[3]\n{phh()}")
    lines = cli("replay", tmp_path / "h.phhs", "--json")[1].splitlines()
    assert [json.loads(line)["status"] for line in lines] == [
        "no_record",
        "unreadable",
        "no_record",
    ]


def test_the_summary(cli, tmp_path):
    (tmp_path / "h.phh.gz").write_bytes(
        gzip.compress(phh().replace("\n", "\r\n").encode("utf-8-sig"))
    )
    status, output, _ = cli("replay", tmp_path / "h.phh.gz", tmp_path / "h.phh.gz")
    lines = [line.split() for line in output.splitlines()]
    assert status == 0
    assert ["[bold]Ann", "unstated", "1", "-4.10", "-0.31", "-4,100.0"] in [
        line[:6] for line in lines
    ]
    assert ["Had", "no", "result", "to", "check", "1"] in lines


@pytest.mark.parametrize(
    ("recorded", "status"),
    [
        ("5.9, 7.8, 10", "rake"),
        ("5.9, 4, 10", "differs"),
        ("5.8, 8.2, 10", "differs"),
        ("14.1, 0, 10", "differs"),
    ],
)
def test_only_a_plausible_cut_from_the_winners_is_rake(replay, recorded, status):
    exit_status, (hand,), _ = replay(phh(finishing_stacks=f"[{recorded}]"))
    assert (hand["status"], exit_status) == (status, status == "differs")


@pytest.mark.parametrize(
    ("hand", "finishing"),
    [
        (phh(ALL_IN + ", p2 sm"), [14.1, 0, 10]),
        (phh(ALL_IN.replace("AhKh", "????") + ", p2 sm"), [14.1, 0, 10]),
        (phh(DEAL + "p1 f, p2 f", blinds_or_straddles="[0.05, 0.10, 0.20]"), [9.95, 4, 10.15]),
        (
            phh(DEAL + "p3 cc, p1 f, p2 f", blinds_or_straddles="[0.05, 0.10, -0.10]"),
            [9.95, 4, 10.15],
        ),
        (phh(DEAL + "p3 f, p1 f", starting_stacks="[inf, 4, 4]", antes=[0, 1, 0]), [None, 4.05, 4]),
        (phh(DEAL + "p3 cbr 10, p1 f, p2 f"), [9.95, 4, 10.15]),
    ],
)
def test_what_only_histories_have(replay, hand, finishing):
    assert replay(hand)[1][0]["finishing_stacks"] == finishing


@pytest.mark.parametrize(
    ("hand", "status", "cause"),
    [
        (phh() + "oops", "unreadable", "broken TOML: .* line 9"),
        (phh(venue="'''x"), "unreadable", "broken TOML"),
        (phh(min_bet="0x" + "f" * 5000), "unreadable", "min_bet holds"),
        (phh(min_bet=None), "unreadable", "missing min_bet"),
        (phh(antes=[0, 0]), "unreadable", "antes has 2 entries, but starting_stacks has 3"),
        (phh(antes="[0, nan, 0]"), "unreadable", "antes holds 'NaN'"),
        (phh(DEAL + "p4 f"), "unreadable", "p1 to p3"),
        (phh(DEAL + "p3 jumps"), "unreadable", "action 4, 'p3 jumps'"),
        (phh(ALL_IN.replace("4d", "Qd")), "illegal", "Qd is dealt twice"),
        (phh(ALL_IN + ", p2 sm 9c9d"), "illegal", "not the cards"),
        (phh(DEAL + "p1 f"), "illegal", "the turn of p3"),
        (phh(DEAL + "d db 2c3c4c"), "illegal", "the turn of p3"),
        (phh(DEAL + "p3 cbr 0.15"), "illegal", "cannot raise to 0.15; .* raise to 0.20 up to 10"),
    ],
)
def test_a_bad_hand_is_named_and_does_not_stop_the_rest(replay, hand, status, cause):
    exit_status, outcomes, errors = replay(hand + "\n", phh())
    assert [outcome["status"] for outcome in outcomes] == [status, "no_record"]
    assert exit_status == (1 if status == "illegal" else 2)
    assert re.search(f"h.phhs, hand 1: {status}: .*{cause}", errors), errors


@pytest.mark.parametrize(("total", "status"), [("0.40", "no_record"), ("0.60", "illegal")])
def test_a_recorded_pot_limit_may_count_the_blinds_as_whole(replay, total, status):
    hand = phh(f"p3 cbr {total}, p1 f, p2 f", variant="'PO'")
    assert replay(hand)[1][0]["status"] == status


def test_the_call_behind_the_command(cli, tmp_path):
    hand = fe.game.Hand([500, 500], rng=1)
    hand.fold()
    paths = [tmp_path / "a.phh", tmp_path / "missing.phh"]
    paths[0].write_text(hand.to_phh())
    found = list(fe.histories.replay(paths))
    assert [(hand.status, hand.won) for hand in found] == [
        ("matched", [50, -50]),
        ("unreadable", None),
    ]
    assert list(fe.histories.replay(paths[0])) == found[:1]
    printed = cli("replay", *paths, "--json")[1].splitlines()
    assert list(map(json.loads, printed)) == [hand.to_dict() for hand in found]


def test_a_replayed_hand_with_decimals_is_ready_for_json(tmp_path):
    (tmp_path / "a.phh").write_text(phh())
    (hand,) = fe.histories.replay(tmp_path / "a.phh")
    assert json.loads(json.dumps(hand.to_dict()))["finishing_stacks"] == [5.9, 8.2, 10]


@pytest.mark.parametrize(
    ("fields", "status", "won"),
    [
        ({"winnings": "[0, 8.20, 0]"}, "matched", [-4.1, 4.1, 0]),
        ({"winnings": "[5.90, 8, 0]"}, "rake", [-4.1, 3.9, 0]),
        ({"winnings": "[8.20, 0, 0]"}, "differs", None),
        ({"winnings": "[0, 0, 0]"}, "no_record", [-4.1, 4.1, 0]),
        ({"winnings": "[0, 9, 0]", "finishing_stacks": "[5.9, 8.2, 10]"}, "differs", None),
    ],
)
def test_winnings_are_compared(replay, fields, status, won):
    (hand,) = replay(phh(**fields))[1]
    assert (hand["status"], hand["won"]) == (status, won)


def test_a_needless_check_is_accepted(replay):
    actions = DEAL + "p3 f, p1 cc, p2 cc, d db 2h7hJc, d db 3s, d db 4d"
    stakes = {"blinds_or_straddles": [1, 2, 0], "min_bet": 2, "starting_stacks": [2, 100, 100]}
    (hand,) = replay(phh(actions, **stakes))[1]
    assert (hand["status"], hand["finishing_stacks"]) == ("no_record", [0, 102, 100])


@pytest.mark.parametrize("value", ["[\n[2],\n[3]\n]", "'''\n[3]\nvariant = 'NT'\n[4]\n'''"])
def test_a_line_of_a_value_is_no_header(replay, value, tmp_path):
    assert [hand["hand"] for hand in replay(phh(_notes=value), phh())[1]] == ["1", "2"]
    assert [hand.status for hand in replayed(tmp_path, phh(_notes=value))] == ["no_record"]


@pytest.mark.filterwarnings("ignore")
def test_floats_that_pokerkit_wrote(replay):
    rng, hands = random.Random(1), []
    game = pokerkit.NoLimitTexasHoldem(tuple(pokerkit.Automation), True, 0, (0.05, 0.1), 0.1)
    for _ in range(40):
        state = game([0.1 * rng.randrange(30, 120) for _ in range(3)], 3)
        while state.status:
            least = state.min_completion_betting_or_raising_to_amount
            if least and rng.random() < 0.4:
                state.complete_bet_or_raise_to(least)
            else:
                state.check_or_call()
        history = pokerkit.HandHistory.from_game_state(game, state, finishing_stacks=state.stacks)
        hands.append(history.dumps() + "\n")
    assert sum("00000000" in hand for hand in hands) > 20
    assert {hand["status"] for hand in replay(*hands)[1]} <= {"matched", "odd_chip"}


def test_a_time_with_no_zone_is_utc_and_a_sign_stays_as_it_is(tmp_path):
    text = phh(time="14:16:30", day=5, month=3, year=2024, currency_symbol="'¥'")
    (hand,) = replayed(tmp_path, text)
    assert (hand.time, hand.currency) == (datetime(2024, 3, 5, 14, 16, 30, tzinfo=UTC), "¥")
    assert replayed(tmp_path, text + "currency = 'JPY'\n")[0].currency == "JPY"


@pytest.mark.parametrize(("sign", "currency"), [("$", "USD"), ("€", "EUR"), ("R$", "BRL")])
def test_a_sign_by_itself_gives_the_currency(sign, currency, tmp_path):
    assert replayed(tmp_path, phh(currency_symbol=f"'{sign}'"))[0].currency == currency


@pytest.mark.parametrize(
    "source", [phh(hand=7, venue="'Club'", table="'Two'", _note="'é'"), SAMPLES["pokerstars"]]
)
def test_a_written_copy_of_a_hand_is_a_repeat(source, tmp_path):
    (hand,), (record,) = replayed(tmp_path, source), fe.histories.read(tmp_path)
    (tmp_path / "written.phh").write_text(record.to_phh(), "utf-8")
    assert list(fe.histories.replay(tmp_path)) == [hand]
    if hand.site == "phh":
        assert tomllib.loads(record.to_phh()) == tomllib.loads(source)


def test_a_muck_is_written_after_the_board(tmp_path):
    text = changed("pokerstars", ("Ann: shows [Ah Kh] (high card Ace)", "Ann: mucks hand"))
    replayed(tmp_path, text.partition("Board [")[0])
    (record,) = fe.histories.read(tmp_path)
    assert record.actions[-2:] == ["d db 4d", "p3 sm"]
    assert list(pokerkit.HandHistory.loads(record.to_phh()))[-1].stacks == [81, 59, 60]
