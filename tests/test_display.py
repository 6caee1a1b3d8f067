"""Results as people read them."""

import dataclasses
import pickle
import sys

import numpy as np
import pandas as pd
import pytest

import fasteval as fe
from tests.released.record import HERE
from tests.support import ROOT, skip_without_packages_for

HOLES, FLOP, RIVER = ["AhKh", "QsQd"], "2h7hJc", "2h7hJc3s4d"
MANY = [HOLES] * 3000
# With some words that each must show, and the rows of its frame.
RESULTS = {
    "equity": (lambda: fe.equity(["AhKh", "TT+,AK"], FLOP), "AhKh TT+,AK 2h7hJc 52.65%", 2),
    "sampled": (lambda: fe.equity(["AA", "KK"], trials=5000, rng=1), "stderr", 2),
    "hi/lo": (lambda: fe.equity(["Ac2dKsKd", "QsQd3c4c"], FLOP, variant="plo8"), "low", 2),
    "equities": (lambda: fe.equity_many(MANY, FLOP), "54.44% 3,000", 3000),
    "none": (lambda: fe.equity_many(np.empty((0, 2, 2), int)), "equity_1", 0),
    "hand": (lambda: fe.hand_equity("AhKh", FLOP, opponents=3, rng=1), "AhKh random 2h7hJc", None),
    "hands": (lambda: fe.hand_equity_many(HOLES, FLOP), "exact", 2),
    "combos": (lambda: fe.combo_equity("15%", "QQ+", FLOP), "15% QQ+ 2h7hJc", 180),
    "next": (lambda: fe.next_card(HOLES, FLOP), "As 9d AhKh", 45),
    "showdown": (lambda: fe.showdown(HOLES, RIVER, [5, 5]), "QsQd", 2),
    "showdowns": (lambda: fe.showdown_many(MANY, RIVER), "place_1", 3000),
    "ev": (lambda: fe.allin_ev(HOLES, FLOP, [500, 500]), "AhKh 2h7hJc 544.44", 2),
    "evs": (lambda: fe.allin_ev_many(MANY, FLOP, [[500, 500]] * 3000), "544.44", 3000),
    "description": (lambda: fe.describe("AhKh", FLOP), "ace", None),
    "label": (lambda: fe.classify("AhKh", FLOP), "AhKh overcards", None),
    "labels": (lambda: fe.classify_many(HOLES, FLOP), "overpair", 2),
    "hits": (lambda: fe.Range("QQ+").hits(FLOP), "overpair 2h7hJc", 1),
    "flops": (lambda: fe.flop_report(["AsAh", "KK"]), "AsAhAd KK", 6994),
    "groups": (lambda: fe.flop_report(HOLES).by("suits"), "monotone AhKh", 3),
    "icm": (lambda: fe.allin_icm(HOLES, FLOP, [5, 5], [0, 0, 5], [9]), "AhKh 2h7hJc", 3),
    "potential": (lambda: fe.features.hand_potential("AhKh", FLOP), "AhKh strength", None),
    "histograms": (lambda: fe.features.equity_histograms(RIVER), "AsAh", 1081),
    "range": (lambda: fe.Range("QQ+,AKs:0.5"), "QQ+,AKs:0.5", 22),
    "omaha": (lambda: fe.Range("AAKK", variant="plo"), "AAKK", 36),
}


@pytest.mark.parametrize("name", RESULTS)
def test_every_result_reads_well(name):
    make, words, rows = RESULTS[name]
    result = make()
    for text in (str(result), repr(result), result._repr_html_()):
        assert all(word in text for word in words.split()), text
    assert len(str(result).splitlines()) <= 15
    assert str(pickle.loads(pickle.dumps(result))) == str(result)
    assert (len(result.to_frame()) if hasattr(result, "to_frame") else None) == rows


def test_released_pickles_have_the_new_forms():
    stored = [pickle.loads(path.read_bytes()) for path in HERE.glob("format_*/*.pickle")]
    pages = [value._repr_html_() for value in stored if hasattr(value, "_repr_html_")]
    assert len(pages) > 10
    assert all(page.startswith("<") for page in pages)


@pytest.mark.skipif(sys.platform == "win32", reason="allows no < in a file's name")
def test_users_text_stays_text(tmp_path):
    text = (ROOT / "examples/hand.txt").read_text(encoding="utf-8")
    [plain] = fe.histories.replay(ROOT / "examples/hand.txt")
    (path := tmp_path / "<i>.txt").write_text(text.replace(plain.players[0], "<b>\x1b[1m"), "utf-8")
    [replayed], [record] = fe.histories.replay(path), fe.histories.read(path)
    for hand in (replayed, record):
        assert "&lt;b&gt;" in (page := hand._repr_html_())
        assert not any(raw in page for raw in ("<b>", "<i>", "\x1b"))
        assert "\x1b" not in str(hand)


@pytest.mark.parametrize("ending", ["csv", "parquet"])
def test_a_written_result_is_its_frame(tmp_path, ending):
    skip_without_packages_for(ending)
    report = fe.flop_report(["AsAh", "AK"])
    fe.bulk.write_result(report, path := tmp_path / f"flops.{ending}")
    written = getattr(pd, f"read_{ending}")(path).set_index("board")
    pd.testing.assert_frame_equal(written, report.to_frame(), check_dtype=False)


def test_without_pandas_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match="extra 'pandas'"):
        fe.equity(HOLES).to_frame()


def test_a_range_iterates_and_scales():
    hands = fe.Range("AKs,QQ:0.5")
    assert fe.Range(list(hands)) == fe.Range("AKs,QQ")
    assert hands * 0.5 == np.float64(0.5) * hands == fe.Range("AKs:0.5,QQ:0.25")
    assert fe.Range("QQ:0.5") * 2 == fe.Range("QQ")
    for factor in (2, -1, np.nan, np.inf):
        with pytest.raises(fe.InputError, match="from 0 to 1"):
            hands * factor
    with pytest.raises(TypeError):
        hands * hands


@pytest.mark.parametrize("call", [fe.equity, fe.evaluate, fe.parse_cards, fe.evaluate_many])
def test_a_range_is_never_read_as_cards_or_seats(call):
    with pytest.raises(TypeError):
        call(fe.Range("AhKh,QsQd,2c2d"))


def test_looking_up_a_combo():
    result = fe.combo_equity("AK,QQ", "TT+", FLOP)
    for hands in ("AhKh", "Kh Ah", (50, 46), "7c2c", "AKs", fe.Range("QQ")):
        assert result[hands] == pytest.approx(fe.equity([hands, "TT+"], FLOP).equity[0])
    assert np.isnan([result["Jc2c"], result["72o"]]).all()
    with pytest.raises(fe.InputError, match="cannot read"):
        result["Ax!"]


def test_a_range_is_one_value_to_pandas():
    hands, frame = fe.Range("AKs"), pd.DataFrame({"hand1": ["QsQd"] * 4})
    frame["hand2"] = hands
    assert frame["hand2"].tolist() == [hands] * 4
    assert pd.DataFrame([hands, hands]).shape == (2, 1)


def test_names_are_no_fields():
    assert len(dataclasses.astuple(fe.features.hand_potential("AhKh", FLOP))) == 4
    fields = list(dataclasses.asdict(fe.combo_equity("AA", "KK")))
    assert fields == ["equity", "weight", "overall", "stderr", "exact"]


def test_a_derived_range_is_named_by_its_sources():
    halved = pickle.loads(pickle.dumps(fe.Range("QQ+") * 0.5))
    names = fe.equity([halved, fe.Range.top(0.1) - fe.Range("22")]).to_frame()["player"]
    assert names.tolist() == ["(QQ+) * 0.5", "(10%) - (22)"]
