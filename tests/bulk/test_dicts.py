import pytest

import fasteval as fe
from fasteval import bulk


def test_a_dict_comes_back_as_a_new_one():
    table = {"cards": ["KhKdKc7s7d", "Xx"]}
    found = bulk.evaluate(table, keep_going=True)
    assert (found["cards"], found["score"]) == (table["cards"], [7278, None])
    assert list(table) == ["cards"]


def test_columns_are_lists_of_one_length():
    with pytest.raises(TypeError, match="'board' must be a list of cells, not str"):
        bulk.classify({"hand1": ["AhKh"], "board": "2h7hJc"})
    with pytest.raises(fe.InputError, match="'board' has 0 cells, but the first has 1"):
        bulk.classify({"hand1": ["AhKh"], "board": []})
