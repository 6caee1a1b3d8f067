import pytest

import fasteval as fe
from fasteval import bulk

pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")
pa = pytest.importorskip("pyarrow")


def test_the_words_are_those_of_a_single_call():
    deals = fe.deal(600, 7, rng=1)
    holes = [fe.format_cards(cards[:2]) for cards in deals]
    boards = [fe.format_cards(cards[2 : 5 + row % 3]) for row, cards in enumerate(deals)]
    found = bulk.classify(pl.DataFrame({"hand1": holes, "board": boards}))
    for hole, board, made, draws in found.rows():
        words = str(fe.classify(hole, board)).split(": ")[1]
        assert (made, draws) == words.partition(", ")[::2]


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
def test_no_hole_and_no_board_give_null_results(make):
    table = make({"hand1": ["AhJd", None, "AhJd", None], "board": ["2h7hJc", "2h7hJc", "", None]})
    found = pl.DataFrame(bulk.classify(table, keep_going=True))
    assert found["made"].to_list() == ["top pair", None, None, None]
    assert found["draws"].to_list() == ["", None, None, None]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"hand1": None}, "column 'hand1': seat 1 has no cards"),
        ({"board": None}, "column 'board': labels need a board of 3 to 5 cards, not 0"),
        ({"board": "2h7h"}, "column 'board': labels need a board of 3 to 5 cards, not 2"),
        ({"hand1": "Ah"}, "column 'hand1': seat 1: a hole is two cards, not 1: Ah"),
        ({"hand1": "AhKhQsJs"}, "column 'hand1': there are 4 cards, and the most is 2"),
        ({"hand1": "Ah2h"}, "columns 'hand1', 'board': 2h is both held by seat 1 and on the board"),
        ({"variant": "omaha"}, "column 'variant': classify is for Hold'em only, not omaha"),
    ],
)
def test_a_bad_row_names_its_cause(cells, cause):
    good = {"hand1": "AhJd", "board": "2h7hJc", "variant": "holdem"}
    table = pl.DataFrame([good, good | cells, good])
    with pytest.raises(fe.InputError) as raised:
        bulk.classify(table)
    assert (raised.value.row, raised.value.cause) == (1, cause)
    found = bulk.classify(table, keep_going=True)
    assert found.select("made", "error").rows()[1:] == [(None, cause), ("top pair", None)]


def test_another_game_in_an_unread_column_is_refused():
    with pytest.raises(fe.InputError, match="'Game' would be ignored"):
        bulk.classify(pl.DataFrame({"hand1": ["AhJd"], "board": "6h7hJc", "Game": "Short Deck"}))


class TestCommand:
    CONTENT = "Hero,Flop,Turn\nAhJh,2h7hJc,3s\nAhJh,,\n"
    COLUMNS = "--column", "hand1=Hero", "--column", "board=Flop+Turn"

    def test_it_adds_the_words(self, bulk):
        status, rows, errors = bulk("classify", self.CONTENT, *self.COLUMNS, "--keep-going")
        assert status == 0
        assert "1 of 2 rows had errors" in errors
        found = [(row["made"], row["draws"]) for row in rows]
        assert found == [("top pair", "flush draw, nut flush draw"), ("", "")]

    def test_it_refuses_another_variant(self, bulk):
        status, rows, errors = bulk("classify", self.CONTENT, *self.COLUMNS, "--variant", "plo")
        assert (status, rows) == (2, [])
        assert "classify is for Hold'em only, not omaha" in errors
