import csv
import gzip
import io
import json
import re
import subprocess
import sys

import pytest

import fasteval as fe
from fasteval._io import text as text_files
from fasteval._io.tables import csv as csv_format
from tests.support import ROOT, json_lines, skip_without_packages_for

CLEAN = """note,hand1,hand2,board,bet1,bet2
café,AhKh,QsQd,2h7hJc3s4d,0.25,1250.5
b,2c2d,2h2s,AcKdQsJh9c,7,7
"""
WHOLE = "--column", "allin_street="


def added(rows, kept=6):
    return [list(row.values())[kept:] for row in rows]


def test_every_job(bulk):
    row = bulk("eval", CLEAN)[1][1]
    assert list(row.items())[6:] == [
        ("score", str(fe.evaluate("2c2dAcKdQsJh9c"))),
        ("category", "PAIR"),
        ("description", "Pair of twos"),
    ]
    row = bulk("equity", CLEAN, *WHOLE)[1][1]
    assert list(row)[6:] == "equity1 win1 tie1 equity2 win2 tie2 stderr1 stderr2".split()  # noqa: SIM905
    assert (row["equity1"], row["win1"], row["tie1"]) == ("0.5", "0.0", "1.0")
    assert added(bulk("showdown", CLEAN, "--chip", "0.01")[1]) == [
        ["2", "0.00", "1", "1250.75"],
        ["1", "7.00", "1", "7.00"],
    ]
    assert added(bulk("ev", CLEAN, *WHOLE)[1]) == [["0.0", "1250.75"], ["7.0", "7.0"]]


def test_the_sample_file(bulk):
    status, rows, _ = bulk("ev", (ROOT / "examples/spots.csv").read_text())
    assert (status, len(rows)) == (0, 8)
    for row in rows:
        holes = [row[f"hand{seat}"] or None for seat in "123"]
        quarters = [4 * float(row[f"bet{seat}"] or 0) for seat in "123"]
        expected = fe.allin_ev(holes, row["board"], quarters).payouts / 4
        assert [float(row[f"ev{seat}"]) for seat in "123"] == pytest.approx(expected)


SAVED = {
    "mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "gzip": gzip.compress(CLEAN.encode()),
    "semicolons": CLEAN.replace(",", ";").replace("0.25", "0,25 €").replace("1250.5", "1.250,50"),
    "currency": CLEAN.replace("1250.5", '"$1,250.50"'),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.rstrip(),
    "headers": CLEAN.replace("hand1", "Hand 1").replace("hand2", "HAND_2").replace("bet", "Bet #"),
    "title": "sep=,\nCards,,\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,,,,\n \n"),
    "spaces": CLEAN.replace(",", " , ").replace("café ", "café"),
    "spaces and quotes": CLEAN.replace(",AhKh,", ', "Ah,Kh" ,'),
    "spelling": CLEAN.replace("AhKh", "A♥ K♥").replace("QsQd", "[qs qd]"),
    "trailing commas": CLEAN.replace("\n", ",,\n").replace(",,", "", 1),
}


@pytest.mark.parametrize("how", SAVED)
def test_files_as_people_save_them(bulk, how):
    status, rows, errors = bulk("ev", SAVED[how], *WHOLE)
    assert (status, errors) == (0, "")
    assert added(rows) == added(bulk("ev", CLEAN, *WHOLE)[1])
    assert next(iter(rows[0].values())) == "café"


@pytest.mark.parametrize(
    ("job", "content", "message"),
    [
        ("equity", "", "empty"),
        ("equity", "a,b\n1,2\n", "no column hand1; the columns are 'a', 'b'"),
        ("equity", "hand1,Hand 1,hand2\n", "could both be hand1"),
        ("equity", "hand1,hand3\n", "no column hand2"),
        ("equity", "hand1,hand2,hand11\n", "1 to 10"),
        ("equity", "hand1,hand2,Flop\n", "'Flop' would be ignored"),
        ("equity", "hand1,hand2,Equity1\n", "--prefix"),
        (
            "equity",
            'title\nn,hand1,hand2\n"a\nb",AhKh,QsQd\n\nc,AhKh,Qx\x1b\n',
            "line 6, column 'hand2'",
        ),
        (
            "equity",
            "hand1,hand2,board\nAhKh,QsQd,Qd2c3c\nx,,\n",
            "line 2, columns 'hand2', 'board': Qd",
        ),
        ("equity", "hand1,hand2,hand3\n,AsAh,AhAd:0.5\n", "whole range of seat 3"),
        ("equity", "hand1,hand2,board\nAhKh,QsQd,2c,3c,4c\n", "line 2: it has 5 cells"),
        ("equity", "hand1,hand2,board\nAhKh,QsQd", "cut short"),
        ("equity", 'hand1,hand2,n\nAhKh,QsQd,"a\nAhKh,QsQd,b\n', "line 2: a quote"),
        ("equity", 'hand1,hand2,n\n"AhKh" ,QsQd,"a\nAhKh,QsQd,b\n', "line 2: a quote"),
        ("equity", "hand1,hand2\n" + "x" * 1_000_001 + "\n", "line 2 is over the limit"),
        ("equity", gzip.compress(CLEAN.encode(), mtime=0)[:-9], "cut short"),
        ("equity", b"PK\x03\x04\x00\x00", "Excel"),
        ("ev", "hand1,hand2,bet1,bet2,n\nAhKh,QsQd,1,2,\nAhKh,QsQd,1,5,2,\n", "line 3: it has 6"),
        ("ev", "n,hand1,hand2,bet1,bet2,folded\nTotal,,,9,9,2\n", "row of totals"),
        ("equity", 'hand1,hand2,n\nAA,KK,"a\nAA,KK,b\nAA,KK,"c" \n', "line 2: a quote"),
        ("equity", 'hand1,hand2,n\nAA,KK,a\nAA,KK,"Big" Jim\n', "line 3: a quote"),
        ("equity", 'board, "Player\nname",hand1,hand2\n', "line 2: a quote in the header"),
        ("ev", "hand1,hand2,bet1,bet2\nAhKh,QQ+,1,1\n", "'hand2': 'QQ\\+' is a range"),
        ("equity", "hand1,hand2,board,Turn card\n", "'Turn card'"),
        ("ev", CLEAN.replace("1250.5", "7").replace("0.25", "1.250"), "could be 1.25 or 1250"),
        ("showdown", CLEAN, "line 2, column 'bet1': 0.25 .* --chip 0.01"),
        ("ev", CLEAN.replace("0.25", "-5"), "negative"),
        ("ev", CLEAN.replace("0.25", ""), "column 'bet1': seat 1 has cards but no contribution"),
        ("ev", "hand1,hand2,bet1,bet2,folded\nAhKh,QsQd,1,1,0\n", "seat numbers from 1 to 2"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_fault_is_named(bulk, job, content, message):
    status, _, errors = bulk(job, content, *WHOLE)
    assert (status, errors.count("\n"), "\x1b" in errors) == (2, 1, False)
    assert re.search(message, errors), errors


@pytest.mark.parametrize("name", ['"Player\nname"', '"a,b,c\r\nd,e,f,g"', '"x\n\ny"'])
@pytest.mark.parametrize("title", ["", 'The "big game\n'])
def test_a_line_break_in_the_header(bulk, name, title):
    (row,) = bulk("equity", f"{title}board,{name},hand1,hand2,hand3\n2h7hJc,,AhKh,QsQd,\n")[1]
    assert list(row)[:3] == ["board", name.strip('"'), "hand1"]
    assert float(row["equity1"]) == pytest.approx(0.54444, abs=1e-5)


def test_cells_with_line_breaks_across_blocks(bulk, monkeypatch):
    monkeypatch.setattr(text_files, "_BLOCK", 64)
    notes = ["x" * (row % 7) + "\n" * (row % 4) + '"' * (row % 2) for row in range(200)]
    content = io.StringIO()
    csv.writer(content).writerows([["cards", "n"], *(["AsKsQsJsTs", note] for note in notes)])
    assert [row["n"] for row in bulk("eval", content.getvalue())[1]] == notes
    assert "line 502, column 'cards'" in bulk("eval", content.getvalue() + "x,\n")[2]


def test_overlapping_ranges(bulk):
    content = 'hand1,hand2\nAhKh,"QQ+,AA:0.5"\n'
    assert "--overlap" in bulk("equity", content)[2]
    found = float(bulk("equity", content, "--overlap", "last")[1][0]["equity1"])
    assert found == fe.equity(["AhKh", "KK,QQ,AA:0.5"]).equity[0]


def test_folds_buttons_unseen_hands_and_mapped_columns(bulk):
    content = "me,you,board,bet1,bet2,bet3,bet4,folded,button,Dead money\n"
    content += "2c2d,2h2s,AcKdQsJh9c,1,1,1,,3,1,0.5\n2c2d,,,1,3,2,2,1 3 4,,\n"
    flags = "--column", "hand1=me", "--column", "hand2=You", "--chip", "0.5", "--prefix", "x_"
    rows = bulk("showdown", content, *flags)[1]
    assert [[row[f"x_payout{seat}"] for seat in "1234"] for row in rows] == [
        ["1.5", "2.0", "0.0", "0.0"],
        ["0.0", "8.0", "0.0", "0.0"],
    ]


def test_keep_going_across_batches(bulk, monkeypatch):
    monkeypatch.setattr(csv_format, "MOST_CELLS", 200)
    kinds = [
        "AhKh,QsQd",
        "AhKh,AhQd",
        "AhKh,QsQd",
        "x,QsQd",
        "AhKh,QQ",
        'AhKh,"QsQd" oops',
        "AhKh,",
    ]
    status, rows, errors = bulk(
        "equity", "\n".join(["hand1,hand2", *kinds * 50, ""]), "--keep-going"
    )
    assert (status, errors) == (0, "fasteval: 200 of 350 rows had errors; see the column error\n")
    assert [bool(row["error"]) for row in rows] == [
        False,
        True,
        False,
        True,
        False,
        True,
        True,
    ] * 50
    assert all(bool(row["error"]) != bool(row["equity1"]) for row in rows)
    assert (rows[5]["hand2"], rows[5]["error"][:7]) == ("QsQd oops", "a quote")


def test_ev_takes_amounts_with_too_many_digits(bulk):
    rows = bulk("ev", f"hand1,hand2,Dead cards,bet1,bet2\nAhKh,QsQd,Qh,{100 / 3},250\n")[1]
    equity = fe.equity(["AhKh", "QsQd"], dead="Qh").equity[0]
    assert float(rows[0]["ev1"]) == pytest.approx(200 / 3 * equity, rel=1e-12)


def test_a_seed_gives_each_row_the_same_result_wherever_it_is(bulk):
    lines = ["AA,random,22+\n", "77,KK,AhKh\n", "AhKh,QsQd,\n"]
    flags = "--trials", 2000, "--seed", 5
    forward = bulk("equity", "hand1,hand2,hand3\n" + "".join(lines), *flags)[1]
    assert bulk("equity", "hand1,hand2,hand3\n" + "".join(lines[::-1]), *flags)[1] == forward[::-1]
    assert [float(row["stderr1"]) > 0 for row in forward] == [True, True, False]


def test_formulas_are_defused_and_nothing_else_changes(bulk):
    notes = ["=1+1", "@a", "+a", "-2+3", " =a", "-5", "-0,25", "+1e3", "-", 'a "b"\r\nc', " x "]
    notes += ['x\n ""\ny', 'x\n "" \ny', "a\rb", ' "a"', 'a, "b" ,c']
    content = io.StringIO()
    csv.writer(content).writerows([["=n", "cards"], *([note, "AsKsQsJsTs"] for note in notes)])
    found = [row["'=n"] for row in bulk("eval", content.getvalue())[1]]
    assert found == ["'" + note for note in notes[:5]] + notes[5:]


@pytest.mark.parametrize("source", ["csv", "tsv", "jsonl", "jsonl.gz", "parquet", "xlsx"])
@pytest.mark.parametrize("target", ["csv.gz", "jsonl", "parquet", "xlsx"])
def test_from_every_format_to_every_other(cli, tmp_path, source, target):
    skip_without_packages_for(source, target)
    files = [tmp_path / name for name in ("a.csv", f"b.{source}", f"c.{target}", "d.jsonl")]
    files[0].write_text(CLEAN, encoding="utf-8")
    for job, old, new in zip(("ev", "showdown", "eval"), files, files[1:], strict=False):
        assert cli("bulk", job, old, "-o", new, "--chip", "0.25", *WHOLE)[:2] == (0, "")
    row = json.loads(files[3].read_text(encoding="utf-8").splitlines()[0])
    assert list(row)[:7] == [*CLEAN.split()[0].split(","), "ev1"]
    assert (row["note"], float(row["ev2"]), float(row["payout2"])) == ("café", 1250.75, 1250.75)


def test_json_lines_keep_their_text_and_may_bring_new_keys():
    lines = [
        '{"x": [1.10, {}], "hand1": [50, 46], "hand2":"QsQd"}',
        "",
        '{"hand1": "AhKh", "hand2": "QsQd", "hand3": "2c2d"}',
        "{oops",
    ]
    command = [sys.executable, "-m", "fasteval", "bulk", "equity", "-", "--keep-going"]
    output = subprocess.run(command, input="\n".join(lines), text=True, capture_output=True).stdout
    first, second, third = map(json.loads, output.splitlines())
    assert output.startswith(lines[0][:-1])
    assert (first["equity3"], first["error"], third["equity1"]) == (0, None, None)
    assert second["equity3"] == fe.equity(["AhKh", "QsQd", "2c2d"]).equity[2]
    assert "{oops" in third["error"]


@pytest.mark.parametrize("failure", [None, KeyboardInterrupt(), OSError(28, "No space left")])
def test_a_failure_leaves_the_earlier_file_whole(cli, tmp_path, monkeypatch, failure):
    def fail(*_):
        raise failure

    if failure:
        monkeypatch.setattr(csv_format.CsvWriter, "write", fail)
    (tmp_path / "in.csv").write_text("cards\nAsKsQsJsTs\n" + "x\n" * (not failure))
    (tmp_path / "out.csv").write_text("earlier")
    status = cli("bulk", "eval", tmp_path / "in.csv", "-o", tmp_path / "out.csv")[0]
    assert status == (130 if isinstance(failure, KeyboardInterrupt) else 2)
    assert (tmp_path / "out.csv").read_text() == "earlier"
    assert len(list(tmp_path.iterdir())) == 2


def test_without_pyarrow_the_extra_is_named(bulk, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    assert "extra 'arrow'" in bulk("eval", "", name="in.parquet")[2]


def test_the_call_behind_the_command(tmp_path):
    source, target, fractions = tmp_path / "in.csv", tmp_path / "out.jsonl", []
    source.write_text("Me,hand2\nAhKh,QsQd\nAhKh,AhQd\n")
    with pytest.raises(fe.InputError, match="line 3, columns 'Me', 'hand2'") as caught:
        fe.bulk.run_file("equity", source, target, columns={"hand1": "Me"})
    assert (caught.value.code, target.exists()) == ("card_in_two_holes", False)
    options = {"columns": {"hand1": "Me"}, "keep_going": True, "progress": fractions.append}
    summary = fe.bulk.run_file("equity", source, target, **options)
    assert (summary.rows, summary.bad_rows, fractions[-1]) == (2, 1, 1)
    assert json_lines(target)[0]["equity1"] == fe.equity(["AhKh", "QsQd"]).equity[0]
    with pytest.raises(fe.InputError, match="job must be 'eval', .* or 'ev', not 'odds'"):
        fe.bulk.run_file("odds", source, target)
