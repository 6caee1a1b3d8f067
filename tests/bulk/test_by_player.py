"""Tables with a column `hole`, like those of hand histories."""

import pytest

import fasteval as fe
from fasteval import bulk

pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")
pa = pytest.importorskip("pyarrow")

SPOTS = [
    ("holdem", "AhJh", "2h7hJc", "flop"),
    ("holdem", None, "2h7hJc", "flop"),
    ("holdem", "AhJh", "", "preflop"),
    ("short_deck", "AhJh", "6h7hJc8s", "turn"),
    ("omaha", "AhJhKsQd", "2h7hJc3s4d", "river"),
    ("omaha_hilo", "AhJh2s3d", "4h7hJc8s", "turn"),
    ("omaha5", None, "", "preflop"),
    (None, "AhJh", "2h7hJc", "flop"),
    (None, "AhJhKsQd", "", "preflop"),
    (None, None, None, None),
]
VARIANTS, HOLES, BOARDS, STREETS = map(list, zip(*SPOTS, strict=True))
SHARED = {"site": "PokerStars", "hand": "77", "player": "AA", "position": "UTG+1"}
PLAYERS = {"file": "KsKd.txt", "time": "2024-01-02T03:04:05", "time_zone": "AT", "currency": "USD"}
PLAYERS |= {"big_blind": 0.5, "status": "ok", "cause": "9s9d is shown twice", "rake": 0.1}
PLAYERS |= {"is_hero": True, "won": 22, "allin_won": 3.0, "showdown": False, "stack": 99}
PLAYERS |= {"tournament": "55"}
ACTIONS = {"action": "fold", "amount": 22, "to": 44, "pot": 66, "all_in": False}
MADE = ["top pair", *[None] * 9]


@pytest.fixture(params=["players", "actions"])
def table(request):
    others = SHARED | (PLAYERS if request.param == "players" else ACTIONS)
    columns = {name: [cell] * len(SPOTS) for name, cell in others.items()}
    columns |= {"street": STREETS} if request.param == "actions" else {}
    return columns | {"variant": VARIANTS, "hole": HOLES, "board": BOARDS}


@pytest.fixture(scope="module")
def equities():
    found = [
        fe.equity([hole, "random"], board, variant=variant, rng=1).equity[0]
        if hole and variant
        else None
        for variant, hole, board, _ in SPOTS
    ]
    return pytest.approx(found)


@pytest.mark.parametrize("make", [dict, pd.DataFrame, pl.DataFrame, pa.table])
def test_a_table_goes_in_as_it_is(table, equities, make):
    found = bulk.classify(bulk.equity(make(table), rng=1))
    assert type(found) is type(make(table))
    found = pa.table(found).to_pydict()
    assert (found["equity1"], found["made"]) == (equities, MADE)
    assert {name: found[name] for name in table} == table


@pytest.mark.parametrize("ending", ["csv", "tsv", "jsonl", "parquet", "xlsx"])
def test_a_file_goes_in_as_it_is(table, equities, ending, cli, tmp_path):
    source, target, frame = tmp_path / f"in.{ending}", tmp_path / "out.parquet", pd.DataFrame(table)
    {
        "csv": lambda: frame.to_csv(source, index=False),
        "tsv": lambda: frame.to_csv(source, index=False, sep="\t"),
        "jsonl": lambda: frame.to_json(source, orient="records", lines=True),
        "parquet": lambda: frame.to_parquet(source),
        "xlsx": lambda: frame.to_excel(source, index=False),
    }[ending]()
    for job, name, expected in ("equity", "equity1", equities), ("classify", "made", MADE):
        assert cli("bulk", job, source, "-o", target, "--seed", "1") == (0, "", "")
        assert pl.read_parquet(target)[name].to_list() == expected


@pytest.mark.parametrize("make", [dict, pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize("variant", [None, "omaha"])
@pytest.mark.parametrize("rows", [0, 2])
def test_nothing_need_be_known(make, variant, rows):
    table = make({"hole": [None] * rows, "board": [None] * rows, "variant": [variant] * rows})
    found = pa.table(bulk.classify(bulk.equity(table))).to_pydict()
    assert found["equity1"] == found["made"] == [None] * rows


@pytest.mark.parametrize("job", [bulk.equity, bulk.classify])
@pytest.mark.parametrize(
    "cells",
    [
        {"hole": "AhXx"},
        {"hole": "AhXx", "board": ""},
        {"hole": "AhKhQs1s", "variant": "omaha"},
        {"hole": "AhKhQsJs"},
        {"hole": "Ah2h"},
        {"board": "2h7h7h"},
        {"board": "2h7hXx", "hole": None},
        {"variant": "razz"},
    ],
)
def test_a_bad_cell_is_still_an_error(job, cells):
    good = {"hole": "AhJd", "board": "2h7hJc", "variant": "holdem"}
    table = pl.DataFrame([good | {"hole": None}, good | cells, good])
    with pytest.raises(fe.InputError, match=f"'{next(iter(cells))}'") as raised:
        job(table)
    assert raised.value.row == 1
    assert job(table, keep_going=True)["error"].is_null().to_list() == [True, False, True]


def test_hand2_is_the_opponent():
    table = {"hole": ["AhKh", None], "hand2": ["QsQd"] * 2, "board": ["2h7hJc"] * 2}
    assert bulk.equity(table)["equity1"] == pytest.approx([0.5444, None], abs=1e-4)
    with pytest.raises(fe.InputError, match="every board is complete"):
        bulk.equity(table | {"board": ["2h7hJc3s4s"] * 2})


def test_an_unread_opponent_is_refused():
    with pytest.raises(fe.InputError, match="hand2=Villain"):
        bulk.equity({"hole": ["AhKh"], "Villain": ["QsQd"]})


def test_the_variant_of_the_call_fills_empty_cells():
    table = {"hole": ["AhKh"], "board": ["6h7hJc"], "variant": [None]}
    expected = fe.equity(["AhKh", "random"], "6h7hJc", variant="short_deck").equity[0]
    assert bulk.equity(table, variant="short_deck")["equity1"] == [pytest.approx(expected)]


def test_other_columns_may_be_mapped_to_the_hole():
    table = {"A": ["Ah", None], "B": ["Jd", None], "board": ["2h7hJc"] * 2}
    assert bulk.classify(table, columns={"hole": "A+B"})["made"] == ["top pair", None]
    with pytest.raises(fe.InputError, match="cannot have both"):
        bulk.classify(table, columns={"hole": "A", "hand1": "B"})


def test_beside_hand1_a_hole_is_unread():
    with pytest.raises(fe.InputError, match="'hole' would be ignored"):
        bulk.equity({"hand1": ["AhKh"], "hand2": ["QsQd"], "hole": ["7c7d"]})
