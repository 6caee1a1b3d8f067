"""The quick readers of plain text give what the full readers give, or else nothing."""

import random

import numpy as np
import pytest

import fasteval as fe
from fasteval._model.variant import variant_named
from fasteval._ranges import notations
from fasteval._ranges.notations import notation_of

WORDS = """AA KK QQ+ 99 88 77 75 65 22 1010 109s AK AKs AKo aks A2s+ K9s-K6s 99- 22-55 66-99 Ax Axs
    T9s KQs+ AhKh KhAh 7d6d 2c2d AKhh AhXh random any * xx"""
ODD_WORDS = "15% 1%-100% 5%-10% 2.5% top15% 0 1 0.5 top hand weight AKl AhAh - + 1e1 AKQ"
WEIGHTS = "0 1 0.0 0.5 0.50 1. 0.333333333333333333 1e-3 50% 7% 33.3% 100% 0% 1e-7%"
ODD_WEIGHTS = ["1.0001", "75", "101%", ".5", "1e1", "1e-400", "1x", "0,5", "", " 1", f"{0.1:.40f}"]


def pick(rng, usual, odd):
    choices = odd if rng.random() < 0.08 else usual
    return rng.choice(choices.split() if isinstance(choices, str) else choices)


def joined(rng, items, separators):
    return pick(rng, [""], [" ", ","]) + "".join(
        item + pick(rng, separators, [" ", "", ";", "\t", "\n", ",,", "\0"]) * (at < len(items))
        for at, item in enumerate(items, rng.random() < 0.9)
    )


def two_card_text(rng, variant):
    items = [
        pick(rng, WORDS, ODD_WORDS) + f":{pick(rng, WEIGHTS, ODD_WEIGHTS)}" * (rng.random() < 0.3)
        for _ in range(rng.choice([1, 1, 2, 2, 3, 4, 6]))
    ]
    return joined(rng, items, rng.choice([[","], [", ", " , "], [" "], [",", " "]]))


def omaha_text(rng, variant):
    size, items = variant.hole_size, []
    for _ in range(rng.randint(1, 4)):
        hole = fe.format_cards(rng.sample([0, 1, 12, 33, 48, 50, 51], size))
        spelled = pick(rng, [hole, hole.lower(), hole.upper(), hole[::-1]], [hole[2:], "AA"])
        items.append(spelled + f"@{pick(rng, WEIGHTS, ODD_WEIGHTS)}" * (rng.random() < 0.5))
    return joined(rng, items, [",", ", ", "\n", "\r\n"])


def stored(weights):
    codes = b"" if weights.codes is None else weights.codes.tobytes()
    return weights.values.tobytes(), codes, weights.digest


def read_in_full(monkeypatch, variant):
    full = notation_of(variant)._replace(read_plain=lambda *_: None)
    monkeypatch.setitem(notations._NOTATIONS, variant.notation, full)


@pytest.mark.parametrize(
    ("name", "text_for", "count"),
    [
        ("holdem", two_card_text, 5000),
        ("short_deck", two_card_text, 3000),
        ("omaha", omaha_text, 400),
        ("omaha5_hilo", omaha_text, 100),
    ],
)
def test_they_agree(monkeypatch, name, text_for, count):
    variant, rng, agreed = variant_named(name), random.Random(1), 0
    read_plain = notation_of(variant).read_plain
    read_in_full(monkeypatch, variant)
    for text in (text_for(rng, variant) for _ in range(count)):
        if quick := read_plain(text, variant):
            overlap = rng.choice(["raise", "raise", "first", "last", "max"])
            full = fe.Range(text, variant=name, overlap=overlap)._weights
            assert stored(quick) == stored(full), text
            agreed += 1
    assert agreed > count / 5


@pytest.mark.parametrize("text", [",".join(["75"] * 1326), "AKs 75", "AKs:0,75", "15%,AA"])
def test_numbers_that_may_be_weights_are_left_to_the_full_reader(text):
    holdem = variant_named("holdem")
    assert notation_of(holdem).read_plain(text, holdem) is None


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("holdem", ""),
        ("holdem", "AsAh:0.25"),
        ("holdem", "random"),
        ("holdem", "22,AK:0.1"),
        ("short_deck", "random"),
        ("omaha", "AA@30,KK@20"),
        ("omaha5", "*@50"),
        ("omaha5", "AA@30,KK@20"),
    ],
)
def test_what_is_known_of_weights(name, text):
    held = fe.Range(text, variant=name)
    known, weights = held._weights, held.weights
    kinds = len(np.unique(weights[weights > 0]))
    assert (known.count, known.heaviest) == (np.count_nonzero(weights), weights.max())
    assert (known.total, known.is_uneven) == (pytest.approx(weights.sum()), kinds > 1)
    assert known.is_random == (text in ("random", "*@50"))
    assert hash(held) == hash(fe.Range(weights, variant=name))
    with pytest.raises(ValueError, match="WRITEABLE"):
        known.values.setflags(write=True)


def test_different_ranges_have_different_hashes():
    holes = list(fe.Range("random"))
    assert len({hash(fe.Range(hole + weight)) for hole in holes for weight in ("", ":0.5")}) == 2652


def test_a_weight_with_an_exponent_does_not_make_a_title_of_the_first_line():
    assert "AsKsQsJs" in fe.Range("AsKsQsJs@1e-3\nAA", variant="omaha")
