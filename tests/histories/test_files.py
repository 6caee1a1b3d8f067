"""Files, folders and zips; the table; and the command's summary and graph."""

import gzip
import json
import pickle
import re
import subprocess
import sys
import zipfile

import pandas as pd
import pytest

import fasteval as fe
from benchmarks.pokerstars_text import cash_game
from fasteval import histories
from fasteval.histories import _workers
from tests.histories.samples import FOLDER, SAMPLES, changed, replayed
from tests.support import skip_without_packages_for

STARS = SAMPLES["pokerstars"]
NEXT = changed(STARS, ("#1001", "#1002"))


def statuses(hands):
    return [hand.status for hand in hands]


def test_folders_and_zips_hold_anything(tmp_path, caplog):
    (tmp_path / "a/b").mkdir(parents=True)
    if sys.platform != "win32":  # where a link needs a privilege
        (tmp_path / "a/b/loop").symlink_to(tmp_path)
    (tmp_path / "a/b/euro.txt").write_bytes(SAMPLES["winamax"].encode("cp1252"))
    (tmp_path / "a/packed.gz").write_bytes(gzip.compress(SAMPLES["ipoker"].encode()))
    (tmp_path / "a/summary.txt").write_text("PokerStars Tournament #5, No Limit Hold'em")
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\0\0\xff")
    with zipfile.ZipFile(tmp_path / "z.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("x/one.txt", STARS)
        archive.writestr("x/copy.txt", STARS)
        archive.writestr("__MACOSX/._one.txt", b"\0\5")
    fractions = []
    hands = list(histories.replay(tmp_path, progress=fractions.append))
    assert [hand.site for hand in hands] == ["winamax", "ipoker", "pokerstars"]
    assert hands[2].file == f"{tmp_path / 'z.zip'}/x/copy.txt"
    assert (fractions, fractions[-1]) == (sorted(fractions), 1)
    assert "summary.txt" in caplog.text
    assert "known site" in next(histories.replay(tmp_path / "a/summary.txt")).cause


def test_one_file_may_mix_sites_and_notes(tmp_path):
    text = f"Sent on 5 March\n{STARS}\nWhat a $40 cooler\n\n{SAMPLES['winamax']}".rstrip()
    hands = replayed(tmp_path, f"{text}\ufeff{SAMPLES['ggpoker']}{SAMPLES['wpn']}")
    assert statuses(hands) == ["matched"] * 4


def test_a_hand_met_twice_counts_once_and_a_cut_copy_hides_no_whole_one(tmp_path):
    cut = STARS[: STARS.index("*** TURN")]
    assert statuses(replayed(tmp_path, cut + STARS + cut + STARS)) == ["stopped_early", "matched"]
    assert len(list(histories.read(tmp_path))) == 2


def test_a_hand_without_its_header_spoils_no_other(tmp_path):
    headless = STARS.replace("PokerStars Hand", "kerStars Hand")
    hands = replayed(tmp_path, f"{headless}\n{STARS}\n{headless}\n{NEXT}")
    assert statuses(hands) == ["unreadable", "matched", "unreadable", "matched"]
    assert hands[2].cause == "line 61: a hand has no known header"


@pytest.mark.parametrize("filler", ["Bo: sits out\n" * 200_000, "x" * 3_000_000 + "\n"], ids=len)
def test_a_hand_over_the_limit_spoils_no_other(filler, tmp_path):
    hands = replayed(tmp_path, STARS + filler + changed(NEXT, ("bets $4", "bets 4 tokens")))
    assert hands[0].cause == "the hand at line 1 is over the limit of 1 MB"
    assert hands[1].cause.startswith(f"line {(STARS + filler).count(chr(10)) + 14}: cannot")


def test_bad_zips_are_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("swells.txt", STARS + "\n" * 60_000_000)
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr("1.zip", b"")
        archive.writestr("2.txt", STARS, zipfile.ZIP_BZIP2)
        archive.writestr("3.txt", NEXT)
    (tmp_path / "c.zip").write_bytes((tmp_path / "b.zip").read_bytes()[:300])
    causes = [hand.cause or hand.status for hand in histories.replay(tmp_path)]
    expected = ("swells to 60 MB", "inside a zip", "unusual method", "matched", "damaged")
    assert [words in cause for words, cause in zip(expected, causes, strict=True)] == [True] * 5


def test_a_record_that_cannot_be_played_says_why(tmp_path):
    replayed(tmp_path, changed(STARS, ("calls $2.50", "calls $2")) + NEXT)
    bad, good = histories.read(tmp_path)
    with pytest.raises(fe.InputError, match="hand 1001: line 11: 'Bo' cannot call"):
        bad.to_phh()
    assert pickle.loads(pickle.dumps(good)).to_phh() == good.to_phh()


def test_workers_give_the_same_hands_in_the_same_order(tmp_path, monkeypatch):
    monkeypatch.setattr(_workers, "_HANDS_BEFORE_WORKERS", 10)
    monkeypatch.setattr(_workers, "_WORKERS_BATCH", 50_000)
    alone = replayed(tmp_path, "".join(text for text, _ in cash_game(300)) * 2)
    assert len(alone) == 300
    assert list(histories.replay(tmp_path, workers=2)) == alone


def test_workers_without_a_main_guard_say_what_to_do(tmp_path):
    (tmp_path / "hands.txt").write_text("".join(text for text, _ in cash_game(20)))
    (tmp_path / "script.py").write_text(
        "from fasteval import histories\n"
        "histories._workers._HANDS_BEFORE_WORKERS = 0\n"
        "list(histories.replay('hands.txt', workers=2))\n"
    )
    run = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert 'put the call under `if __name__ == "__main__":`' in run.stderr


def test_the_table_shares_out_the_rake(tmp_path):
    replayed(tmp_path, STARS)
    assert histories.table(tmp_path)["rake"] == pytest.approx([3 * 40 / 81, 3 / 81, 3 * 40 / 81])


def test_the_table_suits_every_library(tmp_path):
    pl, pa = pytest.importorskip("polars"), pytest.importorskip("pyarrow")
    columns = histories.table([FOLDER, tmp_path / "missing.txt"])
    frame = pd.DataFrame(columns)
    assert frame.shape == pl.DataFrame(columns).shape == pa.table(columns).shape
    assert len(frame) == 3 * len(SAMPLES) + 1
    assert frame.groupby("is_hero").won.sum().tolist() == [37 * len(SAMPLES), -40 * len(SAMPLES)]
    assert set(frame.time.dropna()) == {pd.Timestamp("2024-03-05 20:15:30")}
    assert frame.cause.iloc[-1] == "No such file or directory"


@pytest.mark.parametrize("ending", ["csv", "tsv.gz", "jsonl", "parquet", "xlsx"])
def test_the_command_writes_any_bulk_format(cli, ending, tmp_path):
    skip_without_packages_for(ending)
    replayed(tmp_path, changed(STARS, ("Cy", "=1+1")))
    target = tmp_path / f"out.{ending}"
    assert cli("replay", tmp_path / "hands.txt", "-o", target)[0] == 0
    frame = {
        "csv": pd.read_csv,
        "tsv.gz": pd.read_table,
        "jsonl": lambda path: pd.read_json(path, lines=True),
        "parquet": pd.read_parquet,
        "xlsx": lambda path: pd.read_excel(path, engine="calamine"),
    }[ending](target)
    assert frame.won.tolist() == [38, -1, -40]
    assert frame.player[1] == ("'=1+1" if "sv" in ending else "=1+1")


def test_the_table_never_takes_the_place_of_a_history(cli, tmp_path):
    (log := tmp_path / "game.csv").write_text(SAMPLES["pokernow"], "utf-8")
    status, _, errors = cli("replay", tmp_path, "-o", log)
    assert (status, "being read" in errors) == (2, True)
    assert log.read_text("utf-8") == SAMPLES["pokernow"]


@pytest.mark.parametrize("day", ["0001/01/01", "9999/12/31"])
def test_a_year_that_no_table_can_hold_is_refused(day, tmp_path):
    replayed(tmp_path, changed(STARS, ("2024/03/05 15", f"{day} 23")))
    assert histories.table(tmp_path)["cause"] == [f"line 1: the header's year is {day[:4]}"]


def test_a_zip_of_an_empty_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("empty.phh", "")
    assert statuses(histories.replay(tmp_path)) == ["unreadable"]


def test_json_is_what_replay_yields(cli):
    printed = cli("replay", FOLDER, "--json")[1].splitlines()
    assert len(printed) == len(SAMPLES)
    assert list(map(json.loads, printed)) == [hand.to_dict() for hand in histories.replay(FOLDER)]


def test_the_summary_keeps_currencies_apart(cli, tmp_path):
    pytest.importorskip("matplotlib")
    status, output, _ = cli("replay", FOLDER, "--plot", tmp_path / "w.png")
    rows = [line.split()[:5] for line in output.splitlines()]
    assert (status, (tmp_path / "w.png").read_bytes()[1:4]) == (0, b"PNG")
    assert ["Ann", "wpn", "USD", "2", "-80.00"] in rows
    assert ["Ann", "winamax", "EUR", "1", "-40.00"] in rows
    assert "Bo" not in output
    assert "illegal" not in output
    adjusted = 78 * fe.equity(["QsQd", "AhKh"], "2h7hJc").equity[0] - 40
    row = f"Bo ipoker GBP 1 +38.00 {adjusted:+.2f} +3,800.0 {100 * adjusted:+,.1f}"
    assert row in " ".join(cli("replay", FOLDER, "--player", "Bo")[1].split())


def test_lines_that_are_not_understood_are_grouped_by_their_wording(cli, tmp_path):
    lines = ["Bo: tips $4", "Ann: tips $2", "Bo: pays $4"]
    bad = [
        changed(STARS, ("#1001", f"#{n}"), ("Bo: bets $4", line)) for n, line in enumerate(lines)
    ]
    replayed(tmp_path, "".join(bad))
    tips, pays = cli("replay", tmp_path)[2].splitlines()
    assert re.search("2 hands like .*Bo: tips", tips)
    assert "Bo: pays" in pays


def test_the_summary_says_what_it_leaves_out_and_groups_the_causes(cli, tmp_path):
    bad = [changed(STARS, ("#1001", f"#{n}"), ("bets $4", f"tips ${n}")) for n in range(1, 31)]
    bad.append(changed(NEXT, ("calls $2.50", "calls $2")))
    hands = replayed(tmp_path, "".join(bad) + STARS)
    status, output, errors = cli("replay", tmp_path)
    many, one = errors.splitlines()
    assert re.search(r"30 hands like .*hand 1: unreadable: line 14: .*'Bo: tips \$1'", many)
    assert (status, "hand 1002: illegal" in one) == (2, True)
    assert "leave out 31 of 32 hands" in output

    pyplot = pytest.importorskip("matplotlib.pyplot")
    axes = fe.plot.winnings(histories.winnings(hands))
    pyplot.close(axes.figure)
    assert "leave out 31 of 32 hands" in axes.get_title()


def test_a_player_who_breaks_even_is_in_the_summary(cli, tmp_path):
    walk = "Ann: folds\nBo: folds\nCy collected $1.50 from pot\nTotal pot $1.50 | Rake $0\n"
    replayed(tmp_path, STARS.partition("Ann: raises")[0] + walk)
    output = cli("replay", tmp_path)[1]
    assert ("Ann USD 1 +0.00" in " ".join(output.split()), "leave out" in output) == (True, False)


def test_without_a_hero_the_summary_has_twenty_players(cli, tmp_path):
    pytest.importorskip("matplotlib")
    texts = "".join(text for text, _ in cash_game(100))
    replayed(tmp_path, texts.replace("Dealt to Hero", "Hero: shows"))
    status, output, errors = cli("replay", tmp_path / "hands.txt", "--plot", tmp_path / "w.png")
    assert (status, output.count("USD"), "--player" in errors) == (2, 20, True)
    assert output.splitlines()[1].split()[:3] == ["Hero", "USD", "100"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((FOLDER, "--player", "Zed"), "has the player 'Zed'"),
        ((FOLDER, "-o", "hands.doc"), "must end in"),
        ((FOLDER, "--workers", 0), "at least 1"),
        ((FOLDER.parents[1] / "cases",), "no hands were found"),
    ],
)
def test_mistakes(cli, words, message):
    status, _, errors = cli("replay", *words)
    assert (status, message in errors) == (2, True), errors


def test_the_graph_runs_in_order_of_time(tmp_path):
    pyplot = pytest.importorskip("matplotlib.pyplot")
    walk = STARS[: STARS.index("Ann: raises")].replace("15:15:30", "09:00:00").replace("1001", "7")
    walk += "Ann: folds\nBo: folds\nCy collected $1.50 from pot\nTotal pot $1.50 | Rake $0\n"
    hands = replayed(tmp_path, STARS + walk)
    axes = fe.plot.winnings(histories.winnings(hands, player="Bo"))
    lines = {line.get_label(): list(line.get_ydata()) for line in axes.lines}
    pyplot.close(axes.figure)
    assert lines["Winnings"] == [0, -0.5, 37.5]
    assert lines["All-in adjusted"] == pytest.approx([0, -0.5, hands[0].allin_won[0] - 0.5])
    assert (lines["With showdown"], lines["Without showdown"]) == ([0, 0, 38], [0, -0.5, -0.5])
