import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fasteval as fe
from tests.support import cases

distinct_cards = st.lists(st.integers(0, 51), unique=True, max_size=9)


@pytest.mark.parametrize("case", cases("cards"), ids=lambda case: ascii(case["text"]))
def test_card_spellings(case):
    if case.get("error"):
        with pytest.raises(fe.InputError):
            fe.parse_cards(case["text"])
    else:
        assert fe.format_cards(fe.parse_cards(case["text"])) == case["cards"]


@pytest.mark.parametrize("space", ["\t", "\r\n", "\u00a0", "\u2009", "\u202f", "\u3000"])
def test_any_white_space_separates(space):
    assert fe.parse_cards(f"{space}Ah{space}10c") == (50, 32)


@given(distinct_cards)
def test_text_round_trip(cards):
    assert fe.parse_cards(fe.format_cards(cards)) == tuple(cards)


@given(st.text(st.one_of(st.sampled_from("AK10hs♠\ufe0f ,"), st.characters())))
def test_any_text_gives_cards_or_an_input_error(text):
    try:
        cards = fe.parse_cards(text)
    except fe.InputError:
        with pytest.raises(fe.InputError, match="row 0"):
            fe.parse_many([text])
    else:
        assert fe.parse_many([text]).tolist() == [list(cards)]


def test_an_error_quotes_the_token_and_its_position():
    with pytest.raises(fe.InputError, match="'Kx' at position 4"):
        fe.parse_cards("A♠ Kx")


@pytest.mark.parametrize("cards", [None, 5, b"23", [1.0], [True], [[1, 2]], {1: 2}])
def test_wrong_types(cards):
    with pytest.raises(TypeError):
        fe.parse_cards(cards)


def test_parse_many_pads_to_the_longest_row_wherever_it_is():
    texts = ["AhKd", None, float("nan"), ""] * 30_000 + ["2c3c4c"]
    rows = fe.parse_many(texts)
    assert rows.dtype == np.uint8
    assert rows[[0, 1, 2, 3, -1]].tolist() == [[50, 45, 255], *[[255] * 3] * 3, [0, 4, 8]]


def test_parse_many_keeps_the_shape():
    assert fe.parse_many(np.array([["AhKd", "2c2d"]])).tolist() == [[[50, 45], [0, 1]]]
    assert fe.parse_many([]).shape == (0, 0)


def test_parse_many_names_the_first_bad_row():
    with pytest.raises(fe.InputError, match="row 300: Ah appears twice") as caught:
        fe.parse_many(["AhKd"] * 300 + ["AhAh", "x"])
    assert caught.value.row == 300


@pytest.mark.parametrize("k", [0, 1, 2, 7, 9, 50])
def test_deal_never_repeats_a_card_or_deals_a_dead_one(k):
    hands = fe.deal(1000, k, dead="Ah2c", rng=1)
    assert hands.shape == (1000, k)
    assert all(len(set(row) & set(range(52)) - {50, 0}) == k for row in hands.tolist())


def test_deal_is_uniform_over_ordered_pairs_of_positions():
    hands = fe.deal(500_000, rng=1).astype(int)
    for first, second in [(0, 1), (0, 6), (3, 4), (5, 6)]:
        counts = np.bincount(52 * hands[:, first] + hands[:, second], minlength=52 * 52)
        counts = counts[~np.eye(52, dtype=bool).ravel()]
        chi_square = ((counts - counts.mean()) ** 2 / counts.mean()).sum()
        assert abs(chi_square - 2651) < 4 * (2 * 2651) ** 0.5


def test_deal_follows_its_seed():
    assert np.array_equal(fe.deal(99, rng=5), fe.deal(99, rng=np.random.default_rng(5)))
    assert not np.array_equal(fe.deal(99, rng=5), fe.deal(99, rng=6))


@pytest.mark.parametrize(("n", "k"), [(-1, 7), (1, -1), (1, 53)])
def test_deal_refuses_impossible_sizes(n, k):
    with pytest.raises(fe.InputError):
        fe.deal(n, k)


def test_a_deal_with_dead_cards_by_row_is_uniform_over_what_each_row_leaves():
    dead = np.tile(fe.parse_many(["AsAh6c", "", "KdQd"]), (30_000, 1))
    hands = fe.deal(len(dead), 4, dead=dead, rng=1, variant="short_deck")
    assert np.all(np.diff(np.sort(hands), axis=1) > 0)
    for row in range(3):
        deck = sorted(set(range(16, 52)) - set(dead[row].tolist()))
        for column in hands[row::3].T:
            cards, counts = np.unique(column, return_counts=True)
            assert cards.tolist() == deck
            assert ((counts - counts.mean()) ** 2).sum() / counts.mean() < 75


def test_which_dead_cards_are_by_row():
    assert set(fe.deal(2, 48, dead=["AhKh", "QsQd"]).ravel()).isdisjoint(fe.parse_cards("AhKhQsQd"))
    first, second = fe.deal(2, 50, dead=[["Ah", "Kh"], ["Qs"]]).tolist()
    assert set(range(52)).difference(first) == {50, 46}
    assert 43 not in second
    for dead, message in (
        ([[0], [1, 2, 3]], "row 1: dead: cannot deal 50 cards from a deck of 49"),
        ([[0, 0], [1, 2]], "row 0: dead: 2c appears twice"),
        ([[0], [77]], "row 1: dead: 77 is not a card"),
        ([[0]] * 3, "there are 2 rows"),
    ):
        with pytest.raises(fe.InputError, match=message):
            fe.deal(2, 50, dead=dead)
