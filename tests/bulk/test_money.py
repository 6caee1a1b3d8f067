"""Amounts like 2.000, which read two ways, and amounts in different currencies."""

import json

import pytest

import fasteval as fe
from fasteval._io import text as text_files


def table(*bets, names="bet1,bet2"):
    rows = "".join(f'AhKh,QsQd,"{one}","{other}"\n' for one, other in bets)
    return f"hand1,hand2,{names}\n{rows}"


def pot(row):
    return round(float(row["ev1"]) + float(row["ev2"]), 6)


@pytest.mark.parametrize(
    ("amount", "other", "meant"),
    [
        ("2.000", "1.500,25", 2000),
        ("2.000", "0,5 €", 2000),
        ("2.000", "1.000.000", 2000),
        ("2.000", "0.125", 2),
        ("2,000", "97.5", 2000),
        ("$2,000", "$1,000,000", 2000),
        ("2,000", "0,25", 2),
    ],
)
def test_another_amount_settles_the_mark(bulk, amount, other, meant):
    assert pot(bulk("ev", table((amount, 1), (other, 1)))[1][0]) == meant + 1


@pytest.mark.parametrize("amount", ["2.000", "2,000"])
@pytest.mark.parametrize("others", [(1, 1), ("3.000", "3,000"), ("0.5", "0,5")])
def test_where_none_does_it_is_refused(bulk, amount, others):
    content = table((amount, 1), others)
    status, rows, errors = bulk("ev", content)
    assert (status, rows, "line 2" in errors, "--decimal" in errors) == (2, [], True, True)
    assert pot(bulk("ev", content, "--decimal", amount[1])[1][0]) == 3


def test_the_mark_holds_in_later_batches(bulk, monkeypatch):
    monkeypatch.setattr(text_files, "_BLOCK", 64)
    assert pot(bulk("ev", table(("0,5", 1), *[(1, 1)] * 50, ("2.000", 1)))[1][-1]) == 2001


def test_numbers_are_never_in_doubt_and_settle_nothing():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"hand1": "AhKh", "hand2": "QsQd", "bet1": ["2.000"], "bet2": 2.125})
    with pytest.raises(fe.InputError, match="decimal="):
        fe.bulk.allin_ev(frame)
    assert pot(fe.bulk.allin_ev(frame, decimal=",").iloc[0]) == 2002.125


@pytest.mark.parametrize(
    "content", [table(("$100", "€100")), table((100, 100), names="bet1 ($),bet2 (€)")]
)
def test_currencies_are_not_pooled(bulk, content):
    status, _, errors = bulk("ev", content)
    assert (status, "$ and € cannot be pooled" in errors) == (2, True)


def test_each_row_may_have_a_currency_of_its_own(bulk):
    rows = bulk("ev", table(("$1", "1 USD"), ("€2", 2), ("£3", "GBP 3")))[1]
    assert list(map(pot, rows)) == [2, 4, 6]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("icm 5.000 3.000 900 --prizes 50 30 20", "--decimal"),
        ("icm 5.000 3.000 900 --prizes 52.5 30 17.5", "--decimal"),
        ("icm 5000 3000 --prizes 65,35", "one prize or several"),
        ("showdown AhKh QsQd --bets 2.000 1500", "--decimal"),
        ("showdown AhKh QsQd --bets $100 €100", "cannot be pooled"),
        ("equity AhKh QsQd --pot 1.500 --call 1", "--decimal"),
    ],
)
def test_commands_refuse_the_same(cli, line, cause):
    status, output, errors = cli(*line.split())
    assert (status, output, cause in errors) == (2, "", True)


@pytest.mark.parametrize("rest", ["900 --prizes 50 --decimal ,", "900,0 --prizes 33.333% 33.333%"])
def test_commands_follow_the_mark(cli, rest):
    output = cli("icm", "5.000", "3.000", *rest.split(), "--json")[1]
    assert json.loads(output)["stacks"] == [5000, 3000, 900]
