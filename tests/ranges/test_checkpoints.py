"""Reading a range can be cancelled anywhere, and is none the worse afterwards."""

import json
import re
from math import comb

import numpy as np
import pytest

import fasteval as fe
from fasteval._base.watch import Watch
from fasteval._ranges import pacing, plain
from fasteval._ranges.omaha import classes


class Cancelled(ValueError):
    """Of a kind that readers also catch."""


class Countdown(Watch):
    def __init__(self, cancel_at=0):
        super().__init__(None, None)
        self.checks, self.cancel_at = 0, cancel_at

    def check(self):
        self.checks += 1
        if self.checks == self.cancel_at:
            raise Cancelled


def read_afresh(source, variant):
    for cached in (classes._strengths, classes._holes_in_best_classes, plain._word_reader):
        cached.cache_clear()
    return fe.Range(source, variant=variant)


@pytest.mark.parametrize(
    ("variant", "source", "fewest_checks"),
    [
        ("holdem", "QQ+,AK:0.5,A5s", 3),
        ("holdem", "AA\t0.5\n" * 100, 100),
        ("short_deck", "AA;" * 100, 100),
        ("holdem", json.dumps([0.5] * 1326), 1326),
        ("omaha", "AsAhKsKh," * 10_000, 10),
        ("omaha", {"AsAhKsKh": 1, "AsAhKsKd": 0.5}, 2),
        ("omaha", "(AK)(AK)\n0.5\n" * 100, 100),
        ("omaha5", "xxxyy@50,RROO@20", 100),
        ("omaha5", np.arange(comb(52, 5)) % 3 / 2, 100),
        ("omaha5", [0, 0.5] * (comb(52, 5) // 2), 100),
        ("omaha6", "5%-25%!AA", 300),
    ],
    ids=lambda value: str(value)[:12] if isinstance(value, str | int) else type(value).__name__,
)
def test_a_cancelled_read_leaves_nothing_behind(variant, source, fewest_checks):
    with Countdown() as whole:
        expected = read_afresh(source, variant)
    assert whole.checks >= fewest_checks
    for cancel_at in (1, whole.checks // 20 + 1, whole.checks // 2, whole.checks * 9 // 10):
        with pytest.raises(Cancelled), Countdown(cancel_at):
            read_afresh(source, variant)
        assert fe.Range(source, variant=variant) == expected


def test_listing_can_be_cancelled():
    weights = fe.Range("random", variant="omaha5")._weights
    holes = weights.listed()
    for work in (weights.listed, lambda: list(weights.blocks()), lambda: holes.without([0])):
        with pytest.raises(Cancelled), Countdown(10):
            work()


@pytest.mark.parametrize("start", [0, 16_383, 16_384, 16_385, 65_535, 99_999])
def test_a_paced_search_finds_a_match_that_spans_pieces(start):
    pattern, text = re.compile(r"(?<!y)(a)b+\1(?!z)"), "x" * start + "a" + "b" * 70_000 + "a"
    assert pacing.search(pattern, text).span() == (start, len(text))
    assert pacing.search(pattern, text + "z") is None


@pytest.mark.parametrize("count", [0, 5, 256, 1000])
def test_a_paced_sort_is_stable(count):
    def key(number):
        return number * 7 % 10

    assert pacing.in_order(range(count), key) == sorted(range(count), key=key)
