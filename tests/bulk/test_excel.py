import datetime
import io
import json
import subprocess
import sys
import zipfile

import pytest

from fasteval._io.tables import excel

calamine = pytest.importorskip("python_calamine")
xlsxwriter = pytest.importorskip("xlsxwriter")

HEADER = ["hand1", "hand2", "board"]


def workbook(*, change=None, **sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number + 1, 1, row)
        if change:
            change(sheet)
    return content.getvalue()


def test_a_sheet_as_people_keep_it(bulk):
    rows = [["My hands"], [], ["day", "id", *HEADER, "bet1", "bet2"]]
    rows += [[datetime.date(2024, 2, 1), "007", "AhKh", "QsQd", "2h7hJc", 0.1 + 0.2, "$0.30"], []]
    status, (row,), _ = bulk("ev", workbook(Notes=[["none"]], Empty=[], Hands=rows), name="a.xlsx")
    assert (status, row["day"], row["id"]) == (0, "2024-02-01", "007")
    assert float(row["ev1"]) == pytest.approx(0.6 * 0.544444)


def test_a_hand_that_became_a_number(bulk):
    (row,) = bulk("equity", workbook(A=[HEADER, ["AhKh", 33]]), name="a.xlsx")[1]
    assert row == bulk("equity", "hand1,hand2,board\nAhKh,33,\n")[1][0]


def test_a_cell_merged_over_rows_is_in_each(bulk):
    rows = [HEADER, ["AhKh", "QsQd"], ["AhKh", "QsQd"], ["AhKh", "QsQd"]]
    content = workbook(A=rows, change=lambda sheet: sheet.merge_range("D3:D4", "2h7hJc"))
    assert [row["board"] for row in bulk("equity", content, name="a.xlsx")[1]] == ["2h7hJc"] * 2 + [
        ""
    ]


def test_the_sheet_is_chosen_where_several_fit(bulk):
    content = workbook(May=[HEADER, ["AA", "KK"]], June=[HEADER, ["QQ", "JJ"]])
    assert "'May', 'June' with --sheet" in bulk("equity", content, name="a.xlsx")[2]
    assert bulk("equity", content, "--sheet", "June", name="a.xlsx")[1][0]["hand1"] == "QQ"
    assert "no sheet 'July'" in bulk("equity", content, "--sheet", "July", name="a.xlsx")[2]


@pytest.mark.parametrize(("result", "shown"), [("#N/A", "#N/A"), ("", "=Z9")])
def test_a_failed_formula_is_not_an_empty_board(bulk, result, shown):
    content = workbook(
        A=[HEADER, ["AhKh", "QsQd"]],
        change=lambda sheet: sheet.write_formula("D3", "=Z9", None, result),
    )
    status, _, errors = bulk("equity", content, name="a.xlsx")
    assert (status, "row 3, column 'board'" in errors, shown in errors) == (2, True, True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"hand1,hand2\n", "not a whole .xlsx"),
        (workbook(A=[HEADER])[:-99], "not a whole .xlsx"),
        (workbook(A=[]), "empty"),
    ],
    ids=["text", "cut", "empty"],
)
def test_what_is_no_table(bulk, content, message):
    assert message in bulk("equity", content, name="a.xlsx")[2]


def test_text_stays_text(cli, tmp_path):
    texts = ["=1+1", "{=A1}", "007", "77", "1/2", "http://a.example", "<r>x&</r>", " a\x1b\nb "]
    others = [5, 0.25, True, 12345678901234567890, None]
    lines = (json.dumps({"cards": "AsKsQsJsTs", "=n": cell}) for cell in texts + others)
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    assert cli("bulk", "eval", tmp_path / "in.jsonl", "-o", tmp_path / "out.xlsx") == (0, "", "")
    with calamine.CalamineWorkbook.from_path(tmp_path / "out.xlsx") as book:
        sheet = book.get_sheet_by_index(0, load_merged_cells=False)
        _, cells, scores, *_ = zip(*sheet.to_python(), strict=True)
    assert cells == ("=n", *texts, 5, 0.25, True, "12345678901234567890", "")
    assert scores[:2] == ("score", 7462)
    with zipfile.ZipFile(tmp_path / "out.xlsx") as archive:
        assert b"<f>" not in archive.read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize(("length", "rows", "message"), [(40_000, 1, "32,767"), (0, 9, "rows")])
def test_nothing_is_cut_off(cli, tmp_path, monkeypatch, length, rows, message):
    monkeypatch.setattr(excel, "_MOST_ROWS", 9)
    (tmp_path / "in.csv").write_text("cards,n\n" + f"AsKsQsJsTs,{'x' * length}\n" * rows)
    status, _, errors = cli("bulk", "eval", tmp_path / "in.csv", "-o", tmp_path / "out.xlsx")
    assert (status, message in errors, len(list(tmp_path.iterdir()))) == (2, True, 1)


def test_without_the_libraries_the_extra_is_named(bulk, monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    assert "extra 'excel'" in bulk("eval", "", name="in.xlsx")[2]


def test_a_text_cell_follows_the_decimal_mark_of_the_others(bulk):
    rows = [["hand1", "hand2", "bet1", "bet2"], ["AhKh", "QsQd", "2.000", "1.500,25"]]
    (row,) = bulk("ev", workbook(Hands=rows), name="a.xlsx")[1]
    assert float(row["ev1"]) + float(row["ev2"]) == pytest.approx(3500.25)


@pytest.mark.slow
@pytest.mark.parametrize("room", [100, 3000, 50_000])
def test_a_failed_write_is_one_line(tmp_path, room):
    resource = pytest.importorskip("resource")
    (tmp_path / "in.csv").write_text("hand1,hand2\n" + "AhKh,QsQd\n" * 500)
    command = [sys.executable, "-Bm", "fasteval", "bulk", "equity", "in.csv", "-o", "out.xlsx"]
    done = subprocess.run(
        command,
        cwd=tmp_path,
        text=True,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (done.returncode, done.stderr) == (2, "fasteval: out.xlsx: File too large\n")
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]
