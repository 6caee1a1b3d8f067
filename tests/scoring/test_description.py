import json
import pickle

import numpy as np
import pytest

import fasteval as fe


@pytest.mark.parametrize(
    ("cards", "name", "best_five"),
    [
        ("2c4d7hJsKc9d3s", "High card, king", "KcJs9d7h4d"),
        ("6c6dAhJs2c", "Pair of sixes", "6d6cAhJs2c"),
        ("2c2d9h9sKcKd3s", "Two pair, kings and nines", "KdKc9s9h3s"),
        ("2c2d2hAsKc", "Three of a kind, twos", "2h2d2cAsKc"),
        ("Ac2d3h4s5cKd", "Straight, five high", "5c4s3h2dAc"),
        ("2h5h9hJhQhAs", "Flush, queen high", "QhJh9h5h2h"),
        ("7c7dKhKsKc", "Full house, kings full of sevens", "KsKhKc7d7c"),
        ("3c3d3h3sAcAd", "Four of a kind, threes", "3s3h3d3cAd"),
        ("Ah2h3h4h5h6s", "Straight flush, five high", "5h4h3h2hAh"),
        ("AsKsQsJsTs9s", "Royal flush", "AsKsQsJsTs"),
    ],
)
def test_describe(cards, name, best_five):
    hand = fe.describe(cards[:4], cards[4:])
    assert (str(hand), fe.format_cards(hand.best_five)) == (name, best_five)
    assert hand.score == fe.evaluate(cards)
    assert pickle.loads(pickle.dumps(hand)) == hand
    assert json.loads(json.dumps(hand.to_dict()))["category"] == hand.category


def test_category_of_an_array():
    assert fe.category(np.array([[1, 7462], [1278, 7461]])).tolist() == [[0, 9], [1, 8]]


@pytest.mark.parametrize("score", [0, -1, 7463, 10**30, [5, 0]])
def test_category_refuses_what_is_no_score(score):
    with pytest.raises(fe.InputError, match="not a score"):
        fe.category(score)


@pytest.mark.parametrize("score", [1.0, True, "1"])
def test_category_refuses_other_types(score):
    with pytest.raises(TypeError):
        fe.category(score)
