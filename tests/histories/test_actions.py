"""The table with a row for each action, and the seats' columns in the table of results."""

import csv
import re
import tomllib

import pytest

import fasteval as fe
from fasteval import histories
from fasteval.game import Hand
from tests.histories import plain_count
from tests.histories.samples import FOLDER, SAMPLES, changed
from tests.histories.test_stats import EDGES, QUIRKS, STARS, played, random_hands, rows_of, saved
from tests.support import ROOT, json_lines

EXAMPLE = ROOT / "examples" / "hand.txt"
COLUMNS = [
    *("site", "hand", "street", "player", "position", "action", "amount", "to", "pot"),
    *("all_in", "variant", "hole", "board", "file", "venue"),
]
BETTING = ("street", "position", "action", "amount", "to", "pot", "all_in", "board")
SHOWING = ("street", "position", "action", "amount", "to", "board")
EXAMPLE_BETS = [
    ("preflop", "SB", "post", 0.5, 0.5, 0, False, ""),
    ("preflop", "BB", "post", 1, 1, 0.5, False, ""),
    ("preflop", "BTN", "raise", 3, 3, 1.5, False, ""),
    ("preflop", "SB", "call", 2.5, 3, 4.5, False, ""),
    ("preflop", "BB", "fold", 0, 1, 7, False, ""),
    ("flop", "SB", "bet", 4, 4, 7, False, "2h7hJc"),
    ("flop", "BTN", "raise", 97, 97, 11, True, "2h7hJc"),
    ("flop", "SB", "call", 33, 37, 108, True, "2h7hJc"),
]
EXAMPLE_SHOWS = [("river", place, "show", 0, 0, "2h7hJc3s4d") for place in ("BTN", "SB")]


def picked(columns, *names):
    return list(zip(*(columns[name] for name in names), strict=True))


def test_the_example():
    columns = histories.actions(EXAMPLE)
    assert list(columns) == COLUMNS
    assert {type(column) for column in columns.values()} == {list}
    assert set(picked(columns, "site", "hand", "variant")) == {("pokerstars", "1001", "holdem")}
    seats = {("Bo", "SB", "QsQd"), ("Cy", "BB", None), ("Ann", "BTN", "AhKh")}
    assert set(picked(columns, "player", "position", "hole")) == seats
    assert {type(cell) for name in ("amount", "to", "pot") for cell in columns[name]} == {float}
    assert {type(cell) for cell in columns["all_in"]} == {bool}


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_site_gives_the_same_actions(sample):
    path = next(FOLDER.glob(f"{sample}.*"))
    columns, (hand,) = histories.actions(path), histories.replay(path)
    assert picked(columns, *BETTING)[:8] == EXAMPLE_BETS
    shows = sorted(picked(columns, *SHOWING)[8:])
    if sample == "partypoker-older":  # whose loser "doesn't show"
        assert shows[0][2] == "muck"
        shows[0] = (*shows[0][:2], "show", *shows[0][3:])
    assert shows == EXAMPLE_SHOWS
    assert set(picked(columns, "site", "hand")) == {(hand.site, hand.hand)}
    assert columns["player"][:3] == hand.players
    folded = "9h5c" if sample == "ignition" else None
    assert columns["hole"][:3] in (["QsQd", folded, "AhKh"], ["QsQd", folded, "KhAh"])


def test_rows_agree_with_the_plain_count(tmp_path):
    texts = [text for text, *_ in EDGES.values()] + random_hands()
    for path, text in zip(saved(tmp_path, *texts), texts, strict=True):
        hand, columns = tomllib.loads(text), histories.actions(path)
        (moves, board), places = plain_count.follow(hand), plain_count.positions(hand)
        rows = [move._asdict() | {"position": places[move.seat]} for move in moves]
        bets = [tuple(row[name] for name in BETTING) for row in rows]
        shows = [("river", places[s], "show", 0, 0, board) for s in plain_count.showdown(hand)]
        holes = [action.split()[3] for action in hand["actions"][: len(places)]]
        seats = set(zip(hand["players"], places, holes, strict=True))
        assert picked(columns, *BETTING)[: len(bets)] == bets, text
        assert sorted(picked(columns, *SHOWING)[len(bets) :]) == sorted(shows), text
        assert set(picked(columns, "player", "position", "hole")) <= seats, text


def test_antes_come_first_and_add_nothing_to_the_street(tmp_path):
    text = played("Cy call, Ann fold", (1000, 8, 1000), ante=2)
    assert picked(histories.actions(saved(tmp_path, text)), *BETTING[1:-1])[:7] == [
        ("SB", "post", 2, 0, 0, False),
        ("BB", "post", 2, 0, 2, False),
        ("BTN", "post", 2, 0, 4, False),
        ("SB", "post", 5, 5, 6, False),
        ("BB", "post", 6, 6, 11, True),
        ("BTN", "call", 10, 10, 17, False),
        ("SB", "fold", 0, 5, 27, False),
    ]


def test_a_big_blind_ante_comes_before_the_blinds(tmp_path):
    text = played("Cy fold, Ann fold", big_blind_ante=10)
    assert picked(histories.actions(saved(tmp_path, text)), *BETTING[1:-2])[:3] == [
        ("BB", "post", 10, 0, 0),
        ("SB", "post", 5, 5, 10),
        ("BB", "post", 10, 10, 15),
    ]


@pytest.mark.parametrize(("dealt", "hole"), [("KsKh", "KsKh"), ("Ks??", None), ("????", None)])
def test_a_muck_has_a_row_and_a_hole_is_whole_or_missing(tmp_path, dealt, hole):
    text = changed(
        played("Bo call, Ann check" + " / Ann check, Bo check" * 3, (99, 99)),
        *(("p2 sm KsKh", "p2 sm"), ("dh p2 KsKh", f"dh p2 {dealt}"), ("dh p1 AsAh", "dh p1 ????")),
    )
    rows = picked(histories.actions(saved(tmp_path, text)), "player", "action", "street", "hole")
    assert sorted(rows[10:]) == [("Ann", "show", "river", "AsAh"), ("Bo", "muck", "river", hole)]
    assert {(row[0], row[3]) for row in rows} == {("Ann", "AsAh"), ("Bo", hole)}


@pytest.mark.parametrize("damage", [("bets $4", "tips $4"), ("bets $4", "bets $0.25")])
def test_a_hand_that_cannot_be_played_has_no_rows(tmp_path, damage, caplog):
    paths = saved(tmp_path, changed(STARS, ("#1001", "#1002"), damage), STARS, STARS)
    with pytest.raises(fe.InputError, match="hand 1002: line 14"):
        histories.actions(paths[0])
    assert histories.actions(paths) == histories.actions(paths[1])
    assert re.search("left out .*hand 1002: line 14", caplog.text)


def test_an_encoding_is_passed_on(tmp_path):
    (tmp_path / "hand.txt").write_text(changed(STARS, ("Cy", "Юля")), "koi8-r")
    assert histories.actions(tmp_path / "hand.txt", encoding="koi8-r")["player"][1] == "Юля"


def written(target):
    paths = [EXAMPLE, QUIRKS / "ipoker-five-card-omaha.xml"]
    histories.write_table(histories.replay(paths), target, rows="actions")
    return histories.actions(paths)


def test_actions_stream_to_json_lines(tmp_path):
    columns = written(tmp_path / "actions.jsonl")
    assert json_lines(tmp_path / "actions.jsonl") == rows_of(columns)
    assert set(columns["variant"]) == {"holdem", "omaha5"}


def test_actions_stream_to_parquet(tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    columns = written(tmp_path / "actions.parquet")
    assert parquet.read_table(tmp_path / "actions.parquet").to_pydict() == columns


def test_actions_stream_to_csv(tmp_path):
    columns = written(tmp_path / "actions.csv")
    header, *lines = csv.reader((tmp_path / "actions.csv").read_text("utf-8").splitlines())
    assert header == COLUMNS
    found = [(line[3], line[5], float(line[6]), line[12]) for line in lines]
    assert found == picked(columns, "player", "action", "amount", "board")


def test_the_table_of_results_describes_each_seat():
    columns = histories.table(EXAMPLE)
    assert picked(columns, "player", "position", "stack", "hole", "board", "tournament") == [
        ("Bo", "SB", 40, "QsQd", "2h7hJc3s4d", None),
        ("Cy", "BB", 60, None, "2h7hJc3s4d", None),
        ("Ann", "BTN", 100, "AhKh", "2h7hJc3s4d", None),
    ]


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_site_gives_the_same_seats(sample):
    columns = histories.table(next(FOLDER.glob(f"{sample}.*")))
    assert picked(columns, "position", "stack") == [("SB", 40), ("BB", 60), ("BTN", 100)]
    assert set(picked(columns, "board", "tournament")) == {("2h7hJc3s4d", None)}


@pytest.mark.parametrize(
    ("blinds", "expected"),
    [
        ((5, 10), "BB BTN"),
        ((5, 10), "SB BB CO BTN"),
        ((5, 10), "SB BB LJ HJ CO BTN"),
        ((5, 10), "SB BB UTG LJ HJ CO BTN"),
        ((5, 10, 20), "SB BB UTG UTG+1 UTG+2 UTG+3 LJ HJ CO BTN"),
        ((10,), "BB CO BTN"),
        ((10,), "BB UTG LJ HJ CO BTN"),
    ],
)
def test_positions(tmp_path, blinds, expected):
    hand = Hand([100] * len(expected.split()), blinds, rng=1)
    while not hand.is_over:
        hand.fold()
    assert histories.table(saved(tmp_path, hand.to_phh()))["position"] == expected.split()
    assert plain_count.positions(tomllib.loads(hand.to_phh())) == expected.split()


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("pokerstars-raise-after-short-all-in", "3700100200"),
        ("ignition-all-in-blind", "50100200"),
        ("888poker-tournament-no-date", "160200300"),
        ("partypoker-summary-header", "53100200"),
    ],
)
def test_a_tournament_has_its_number(name, number):
    assert histories.table(QUIRKS / f"{name}.txt")["tournament"] == [number] * 3
