"""Each site's format, and the traps in it."""

import re
from datetime import UTC, datetime
from decimal import Decimal

import pokerkit
import pytest

import fasteval as fe
from benchmarks.pokerstars_text import cash_game
from fasteval import histories
from tests.histories.samples import FOLDER, SAMPLES, WON, changed, replayed, winnings
from tests.support import json_lines, outside

WITH_NAMES = [name for name in SAMPLES if name != "ignition"]
WITHOUT_FEES = ("888poker", "ignition", "ipoker", "partypoker-older", "pokernow")
WITHOUT_ZONES = ("888poker", "ggpoker", "ignition", "ipoker", "wpn-older")
CURRENCIES = {"winamax": "EUR", "ipoker": "GBP", "pokernow": None}
each_site = pytest.mark.parametrize("sample", SAMPLES)


@each_site
def test_every_site_gives_the_same_hand(sample):
    (hand,) = histories.replay(next(FOLDER.glob(f"{sample}.*")))
    assert hand.site == sample.removesuffix("-older")
    assert hand.status == ("rake" if sample in WITHOUT_FEES else "matched")
    assert (hand.won, hand.finishing_stacks, hand.rake) == ([38, -1, -40], [81, 59, 60], 3)
    assert (hand.variant, hand.big_blind, hand.hero) == ("holdem", 1, hand.players[2])
    assert (hand.currency, hand.showdown) == (CURRENCIES.get(sample, "USD"), [True, False, True])
    zone = None if sample in WITHOUT_ZONES else UTC
    assert hand.time == datetime(2024, 3, 5, 20, 15, 30, tzinfo=zone)
    dead = "9h5c" if sample == "ignition" else ""
    bo, ann = fe.equity(["QsQd", "AhKh"], "2h7hJc", dead).equity
    assert hand.allin_won == pytest.approx([78 * bo - 40, -1, 78 * ann - 40])


@each_site
def test_a_record_writes_phh_that_gives_the_same_results(sample, tmp_path):
    (hand,), (record,) = replayed(tmp_path, SAMPLES[sample]), histories.read(tmp_path)
    assert (record.starting_stacks, record.cause) == ([40, 60, 100], None)
    assert [action.replace(".00", "") for action in record.actions[3:10]] == [
        *("p3 cbr 3", "p1 cc", "p2 f", "d db 2h7hJc", "p1 cbr 4", "p3 cbr 97", "p1 cc")
    ]
    (again,) = replayed(tmp_path, record.to_phh())
    for field in ("status", "players", "won", "allin_won", "rake", "time", "currency", "hero"):
        assert getattr(again, field) == getattr(hand, field)
    assert list(pokerkit.HandHistory.loads(record.to_phh()))[-1].stacks == [81, 59, 60]


@each_site
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8-sig", " \r\n"), ("utf-16", "\r\n"), ("utf-8", "\r"), ("utf-8", "\r\r\n")],
)
def test_encodings_and_line_ends(sample, encoding, line_end, tmp_path):
    (tmp_path / "h").write_text(SAMPLES[sample].replace("\n", line_end), encoding, newline="")
    assert [hand.won for hand in histories.replay(tmp_path / "h")] == [[38, -1, -40]]


@pytest.mark.parametrize("sample", WITH_NAMES)
@pytest.mark.parametrize(
    "names",
    [
        ("Bo: folds", "Bo", "Bo calls"),
        ("1", "2", "3"),
        ("Seat 1", "Total pot", "Dealt to"),
        ("a (b) [Ah]", "é $5", "x @ y"),
        ("o", "folds", "*** FLOP ***"),
    ],
)
def test_names_stay_names(sample, names, tmp_path):
    new = dict(zip(("Ann", "Bo", "Cy"), names, strict=True))
    text = SAMPLES[sample].replace("Cy: Ann folds\n", "")
    (hand,) = replayed(tmp_path, re.sub(r"\b(Ann|Bo|Cy)\b", lambda name: new[name[0]], text))
    assert winnings(hand) == {new[name]: won for name, won in WON.items()}


@pytest.mark.parametrize(
    "chat",
    ['Cy said, "Bo: bets $40"', 'Zed 9 said, "Ann collected $78 from pot"', "7 is connected"],
)
def test_chat_stays_text(chat, tmp_path):
    (hand,) = replayed(tmp_path, changed("pokerstars", ("Bo: bets", f"{chat}\nBo: bets")))
    assert (hand.status, winnings(hand)) == ("matched", WON)


@pytest.mark.parametrize("sample", [name for name in SAMPLES if name not in ("ipoker", "pokernow")])
def test_a_line_about_money_is_never_passed_over(sample, tmp_path):
    lines = SAMPLES[sample].splitlines(keepends=True)
    for at in (9, len(lines)):
        (hand,) = replayed(tmp_path, "".join([*lines[:at], "Bo tips the dealer $2\n", *lines[at:]]))
        assert hand.status == "unreadable"
        assert hand.cause == f"line {at + 1}: cannot understand 'Bo tips the dealer $2'"


@pytest.mark.parametrize(
    ("sample", "old", "new", "status", "cause"),
    [
        ("pokerstars", "collected $78", "collected $77", "differs", "before fees of 3"),
        ("pokerstars", "Bo collected", "Ann collected", "differs", "the rules give 81"),
        ("pokerstars", "Total pot $81", "Total pot $82", "differs", "the pot comes to 81"),
        ("pokerstars", "($60)", "($59)", "differs", "return 60.00 uncalled"),
        ("pokerstars", "calls $2.50", "calls $2", "illegal", "line 11: 'Bo' cannot call 2.00"),
        ("pokerstars", "$2 to $3", "$0.50 to $1.50", "illegal", "cannot raise to 1.50"),
        ("pokerstars", "Bo: bets", "Ann: bets", "illegal", "the turn of 'Bo'"),
        ("pokerstars", "[4d]", "[Qd]", "illegal", "Qd is dealt twice"),
        ("pokerstars", "[4d]", "[4x]", "unreadable", "line 19: .*4x"),
        ("pokerstars", "bets $4", "bets $0.045", "unreadable", "line 14: .*hundredths"),
        ("pokerstars", "Bo: bets", "Zed: bets", "unreadable", "line 14: cannot understand"),
        ("pokerstars", "2024/03/05 15", "2024/13/05 15", "unreadable", "does not exist"),
        ("pokerstars", "Cy", "Bo", "unreadable", "two seats have the same player"),
        ("pokerstars", "Hold'em No Limit", "Razz Limit", "other_game", "Razz"),
        ("pokerstars", "Hold'em", "Split Hold'em", "other_game", "Split"),
        ("pokerstars", "*** HOLE CARDS ***", "Hand cancelled", "stopped_early", "cancelled"),
        ("ggpoker", "Tax $0", "Tax $0 | Tip $1", "unreadable", "Tip"),
        ("888poker", "[ $78 ]", "[ $50 ]", "differs", "the record has 50"),
        ("888poker", "Bo collected [ $78 ]", "", "stopped_early", "too soon"),
        ("ipoker", 'type="5"', 'type="99"', "unreadable", "line 36: .*type '99'"),
        ("ipoker", "</players>", "", "unreadable", "line 20: broken XML"),
        ("ipoker", "<session", "<!DOCTYPE a [<!ENTITY b 'c'>]><session", "unreadable", "entities"),
        ("pokernow", "bets 4.00", "tips 4.00", "unreadable", "line 11: .*tips"),
    ],
)
def test_what_is_wrong_is_named(sample, old, new, status, cause, tmp_path):
    (hand,) = replayed(tmp_path, changed(sample, (old, new)))
    assert (hand.status, hand.won) == (status, None)
    assert re.search(cause, hand.cause), hand.cause


def test_888_in_swedish(tmp_path):
    text = changed(
        "888poker",
        *(("( $100 )", "( 1\xa0192,48 $ )"), ("$2.50", "2,50 $"), ("[$97]", "[1\xa0189,48 $]")),
        *(("Ah", "Eh"), ("Jc", "Knc"), ("Qs, Qd", "Ds, Dd")),
    )
    (hand,) = replayed(tmp_path, text)
    assert (winnings(hand), hand.finishing_stacks[2]) == (WON, Decimal("1152.48"))


def test_888_may_pay_a_refund_as_a_pot(tmp_path):
    (hand,) = replayed(tmp_path, SAMPLES["888poker"] + "Ann collected [ $60 ]\n")
    assert winnings(hand) == WON


def test_ipoker_may_leave_refunds_out_of_winnings(tmp_path):
    flag = "<uncalled_bet_enabled>true</uncalled_bet_enabled><mode>"
    (hand,) = replayed(tmp_path, changed("ipoker", ("<mode>", flag), ('win="£60"', 'win="£0"')))
    assert winnings(hand) == WON


def test_an_anonymous_seat_may_act_under_another_name(tmp_path):
    text = changed("partypoker-older", ("Bo ( $40", "Player2 ( $40"), ("Bo posts", "Player2 posts"))
    assert winnings(*replayed(tmp_path, text)) == {"Player2": 38, "Cy": -1, "Ann": -40}


def test_pokernow_rows_in_any_order_or_through_a_spreadsheet(tmp_path):
    header, *rows = re.split(r"(?<=\d{15}\n)|(?<=order\n)", SAMPLES["pokernow"])
    assert winnings(*replayed(tmp_path, header + "".join(sorted(rows)))) == WON
    rounded = re.sub(r"\d{15}", "1.70967E+14", SAMPLES["pokernow"])
    assert winnings(*replayed(tmp_path, rounded)) == WON


def test_pokernow_follows_a_login_and_tells_namesakes_apart(tmp_path):
    text = changed("pokernow", ('"Bo @ b-2"" bets', '"Bo @ new"" bets'), ("Cy @", "Ann @"))
    assert winnings(*replayed(tmp_path, text)) == {"Bo": 38, "Ann @ c_3": -1, "Ann @ a1": -40}


@pytest.mark.parametrize(
    ("game", "variant", "code"),
    [
        ("Hold'em Limit ($1/$2 USD)", "holdem", "FT"),
        ("8-Game (Omaha Hi/Lo Limit, $1/$2 USD)", "omaha_hilo", "FO/8"),
        ("5 Card Omaha Hi/Lo Pot Limit ($0.50/$1)", "omaha5_hilo", "PO5/8"),
        ("6 Card Omaha No Limit ($0.50/$1)", "omaha6", "NO6"),
        ("PLO-5 ($0.5/$1)", "omaha5", "PO5"),
        ("6+ Hold'em No Limit (Button Blind $1 - Ante $1 USD)", "short_deck", "NS"),
        ("ShortDeck No Limit ($1)", "short_deck", "NS"),
        ("Tournament #5, Omaha PLO Razz $5 Hold'em No Limit - Level2(250/500(60))", "holdem", "NT"),
    ],
)
def test_the_names_of_games(game, variant, code, tmp_path):
    seats = SAMPLES["ggpoker"].splitlines()[1:7]
    end = "Ann: folds\nBo: folds\nCy collected $1.5 from pot\nTotal pot $1.5"
    text = "\n".join([f"Poker Hand #1: {game} - 2024/03/05 20:15:30", *seats, end])
    (hand,), (record,) = replayed(tmp_path, text), histories.read(tmp_path)
    assert (hand.status, hand.variant) == ("matched", variant)
    assert record.to_phh().startswith(f'variant = "{code}"')


def test_random_play_comes_back_as_it_was_played(tmp_path):
    texts, results = zip(*cash_game(400, seed=5), strict=True)
    hands = replayed(tmp_path, "".join(texts))
    assert {hand.status for hand in hands} == {"matched"}
    found = [dict(zip(h.players, (100 * won for won in h.won), strict=True)) for h in hands]
    assert found == list(results)


# Each of these has one hand, which its source altered or cut short, or which was never played.
UNSETTLED = {
    "888poker/cash-invalid-hand-1.txt": ("illegal", "the flop is not complete"),
    "888poker/cash-river.txt": ("differs", "the record has 0.00, 4.28"),  # to the worse hand
    "ggpoker/cash-multiple-posts.txt": ("differs", "the pot comes to 14.30"),
    "ipoker/cash-full-ring-10-handed.xml": ("unreadable", "'Player90' is not in the hand"),
    "ipoker/cash-hmexport-1.xml": ("differs", "the record has 238.00, 238.00"),  # with no tie
    "ipoker/cash-invalid-hand-1.xml": ("unreadable", "'Player109' is not seated"),
    "ipoker/cash-posting-dead.xml": ("illegal", "not the cards that 'Player48' was dealt"),
    "partypoker/cash-limit6.txt": ("stopped_early", "ends too soon"),
    "partypoker/cash-with-anonomous.txt": ("illegal", "not the cards that 'Player98' was dealt"),
    "pokerstars/cash-ante-table.txt": ("differs", "the pot comes to 0.90"),
    "pokerstars/cash-cancelled-hand.txt": ("stopped_early", "cancelled"),
    "pokerstars/cash-invalid-hand-1.txt": ("stopped_early", "ends too soon"),
    "pokerstars/cash-river.txt": ("illegal", "5d is dealt twice"),
    "pokerstars/cash-uncontested-winner-flash.txt": ("differs", "the pot comes to 0.25"),
    "pokerstars/cash-with-sitting-out.txt": ("unreadable", "Player218: posts"),  # with no seat
    "winamax/cash-posting-dead.txt": ("illegal", "'Player15' cannot call 0.50"),
    "wpn/cash-cancelled-hand.txt": ("stopped_early", "cancelled"),
    "wpn/cash-invalid-hand-1.txt": ("stopped_early", "ends too soon"),
    "wpn/cash-uncalled-bet-player.txt": ("stopped_early", "cancelled"),
}


@pytest.mark.slow
def test_real_files():
    folder, unsettled, settled, with_fees = outside("sites"), [], 0, 0
    for file in json_lines(folder / "expected.jsonl"):
        hands = list(histories.replay(folder / file["file"]))
        assert {hand.site for hand in hands} == {file["site"]}
        unsettled += [(file["file"], hand) for hand in hands if hand.won is None]
        settled += sum(hand.won is not None for hand in hands)
        if "rake_total" in file and len(hands) == file["hands"]:  # the others repeat hands
            fees = Decimal(file["rake_total"]) + Decimal(file.get("other_fees_total", 0))
            assert sum(hand.rake or 0 for hand in hands) == fees, file
            with_fees += 1
    assert sorted(name for name, _ in unsettled) == list(UNSETTLED)
    for name, hand in unsettled:
        status, cause = UNSETTLED[name]
        assert (hand.status, cause in hand.cause) == (status, True), name
    assert (settled, with_fees) == (2363, 144)


def test_real_hands_write_phh_that_pokerkit_plays():
    (record,) = histories.read(outside("sites") / "pokerstars/cash-limit5.txt")
    *_, end = pokerkit.HandHistory.loads(record.to_phh())
    assert not end.status
