import pickle
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fasteval as fe
from tests.support import cases, json_lines, outside

WEIGHTS = st.sampled_from([0, 0, 1, 1, 0.5, 0.1, 1 / 3, 1e-7])
PIECES = [*"AKT9752xsoh+-:,;[]/(){}%. 0", "10", "[50]", "[/50]", "0.5", "AKs", "22", "random", "e9"]


@st.composite
def ranges(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    palette = draw(st.lists(WEIGHTS, min_size=1, max_size=4))
    (high, high_suit), (low, low_suit) = (divmod(cards, 4) for cards in fe.COMBOS.T)
    weights = rng.choice(palette, (13, 13, 2))[high, low, (high_suit == low_suit) * 1]
    weights[rng.integers(1326, size=draw(st.integers(0, 5)))] = draw(st.floats(0, 1))
    return fe.Range(weights)


@pytest.mark.parametrize("case", cases("ranges"), ids=lambda case: ascii(case["text"]))
def test_verified_cases(case):
    if case.get("error"):
        with pytest.raises(fe.InputError, match="at position"):
            fe.Range(case["text"])
    else:
        read = fe.Range(case["text"])
        assert (len(read), read.weights.sum()) == (case["combos"], pytest.approx(case["weight"]))


def test_ranges_saved_by_other_tools():
    saved = json_lines(outside("ranges/expected.jsonl"))
    assert len(saved) == 146
    for case in saved:
        read = fe.Range(case["text"])
        assert (len(read), read.weights.sum()) == (case["combos"], pytest.approx(case["weight"]))


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("15%", "77+,A7s+,K9s+,QTs+,JTs,ATo+,KTo+,QJo"),
        ("ako AKS;kk+,qq", "QQ+,AK"),
        ("65s-T9s", "T9s,98s,87s,76s,65s"),
        ("22\N{EN DASH}44", "44-22"),
        ("{83:44}", "44:0.83"),
        ("{22:0.5}", "22:0.5"),
        ("50:AA,83:44", "AA:0.5,44:0.83"),
        ("K♠️A♠️ : 63%", "AsKs:0.63"),
        ("AKs:0, 75", "75"),
        ("AA,0.4%", "AA"),
        ("AhKh: 1.0001, QQ:100.01%", "QQ,AhKh"),
        ("AKs,KQs+", "AKs,KQs"),
        ("AJs+,KQs+,QJs+", "AJs+,KQs,QJs"),
        ("[50]AK,KQ+[/50]", "AK:0.5,KQ:0.5"),
        ("AK-87s", "AKs,KQs,QJs,JTs,T9s,98s,87s"),
        ("A5-A2o", "A5o-A2o"),
        ("AKhh, QJcd, 99sh", "AhKh,QcJd,9s9h"),
        ("5hXh, 4Xsd, 3♣x♣", "5h4h,5h3h,5h2h,4s3d,4s2d,3c2c"),
        ("top 0.4%", "AA"),
        ("Top 0.4%, 22, TOP0.9%", "KK+,22"),
        ("top 0.4%:0.5", "AA:0.5"),
    ],
)
def test_meanings(text, plain):
    assert str(fe.Range(text)) == plain


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AA, T9s+", "'T9s\\+' at position 5: .* T9s or T9s-AKs"),
        ("AKs:50", "AKs:50%"),
        ("AKs:1.01", "at most 1, or 100%$"),
        ("AKs,KQs+,T9s+", "'T9s\\+' at position 10"),
        ("AKs:0.5,KQs+", "tools disagree"),
        ("AAhh", "twice"),
        ("2hXh", "no kicker"),
        ("AA-87s", "both ends"),
        ("55:75", "55:75%"),
        ("QQ+,AA:0.5", "'AA:0.5' .* 'QQ\\+'"),
        ("15%, 22+", "leave it out; .* write top 15%"),
        ("22,5%", "with a point"),
        ("AKs:0,75", "with a point"),
        ("[50]AKs:0.5[/50]", "already applies"),
        ("0.5(AA", "never closed"),
        ("AA}", "'}'"),
        ("0 1 " * 600, "1,326 numbers"),
        ("AA," * 100_000, "at most 200,000"),
    ],
    ids=lambda value: value[:20],
)
def test_errors_say_what_to_write(text, message):
    with pytest.raises(fe.InputError, match=message):
        fe.Range(text)


@pytest.mark.parametrize(("overlap", "weight"), [("first", 0.5), ("last", 0.25), ("max", 0.75)])
def test_overlap(overlap, weight):
    assert fe.Range("AA:0.5,KK+:0.75,QQ+:0.25", overlap=overlap).grid()[0, 0] == weight


@pytest.mark.slow
@given(ranges())
def test_text_round_trip(value):
    text = str(value)
    assert fe.Range(text) == value
    assert re.fullmatch(r"([2-9TJQKAcdhso+-]+(:0\.[0-9]+|:[0-9.]+e-[0-9]{2,3})?(,|$))*", text)
    assert fe.Range(" ".join(map(repr, value.weights.tolist()))) == value
    assert hash(pickle.loads(pickle.dumps(value))) == hash(value)


@given(ranges(), ranges())
def test_set_algebra(a, b):
    assert (a | b, a & b) == (b | a, b & a)
    assert (a | b) & a == (a & b) | a == a
    assert len(a | b) + len(a & b) == len(a) + len(b)
    assert np.allclose((a - b).weights + (a & b).weights, a.weights)


@pytest.mark.slow
@settings(max_examples=2000)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text())
def test_any_text_gives_a_range_or_an_input_error(text):
    try:
        value = fe.Range(text)
    except fe.InputError:
        return
    assert fe.Range(str(value)) == value


@given(
    st.lists(
        st.sampled_from([*"AKT92hdsox+-, ", "10", "any", "QQ+,", "A5s,", "AA 75,", " 99", "1"])
    ).map("".join)
)
@settings(max_examples=500)
def test_the_shortcut_for_plain_text_changes_nothing(text):
    def read(source):
        try:
            return fe.Range(source)
        except fe.InputError as error:
            return str(error)

    assert read(text) == read(text + ";")


def test_the_value():
    value = fe.Range("TT+, AQs+, A5s:0.5")
    assert ("KhAh" in value, "AhKd" in value, len(value.without("As"))) == (True, False, 36)
    assert (value.grid()[0, 9], value.grid()[9, 0]) == (0.5, 0)
    assert fe.Range.top(0.15) == fe.Range("15%")
    assert len(fe.Range.top(len(fe.Range("5%")) / 1326)) == len(fe.Range("5%"))
    with pytest.raises(ValueError, match="read-only"):
        value.weights[0] = 1


@pytest.mark.parametrize("weights", [[1.0] * 1325, [1.5] * 1326, [np.nan] * 1326, [-1] * 1326])
def test_bad_weights(weights):
    with pytest.raises(fe.InputError):
        fe.Range(weights)


def test_the_smallest_weights_read_back(rng):
    for least in (1e-19, 1e-300, 5e-324):
        value = fe.Range(least * rng.uniform(1, 9, 1326))
        assert fe.Range(str(value)) == value


def test_a_hand_with_any_of_its_suit():
    assert fe.Range("AhXh") == fe.Range("Axs").without("AcAdAs")


def test_combos_and_their_indices():
    assert [fe.format_cards(hole) for hole in fe.COMBOS[:4]] == ["2d2c", "2h2c", "2h2d", "2s2c"]
    assert fe.combo_index(fe.COMBOS[:, ::-1]).tolist() == list(range(1326))
    assert (
        fe.combo_index("AhAs") == fe.combo_index([50, 51]) == fe.combo_index(["As", "Ah"]) == 1325
    )
    assert fe.combo_index(["2c2d", "AhAs"]).tolist() == [0, 1325]
    with pytest.raises(fe.InputError, match="row 1: 2d appears twice"):
        fe.combo_index([[0, 1], [1, 1]])


def test_a_spaced_dash_is_explained():
    with pytest.raises(fe.InputError, match="position 4: a run has no spaces"):
        fe.Range("22 - 55")
