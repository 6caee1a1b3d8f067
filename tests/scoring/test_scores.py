"""The scores themselves: against the oracle, published counts and another evaluator."""

import csv
import gzip
import json
from functools import cache
from itertools import chain, combinations, combinations_with_replacement

import numpy as np
import pytest

import fasteval as fe
from tests import oracle
from tests.support import cases, outside


@cache
def five_card_hands():
    """Every five-card hand, its place in the oracle's order, and each strength's place."""
    strengths = list(map(oracle.strength_of_five, combinations(range(52), 5)))
    place = {strength: at for at, strength in enumerate(sorted(set(strengths)), start=1)}
    hands = np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.uint8).reshape(-1, 5)
    return hands, np.array([place[strength] for strength in strengths]), place


@cache
def patterns(size):
    """A hand for every multiset of ranks without a flush, and for every flush."""
    hands = []
    for ranks in combinations_with_replacement(range(13), size):
        if all(ranks.count(rank) <= 4 for rank in ranks):
            hands.append([4 * rank + at % 4 for at, rank in enumerate(ranks)])
    for suited in range(5, size + 1):
        for at, ranks in enumerate(combinations(range(13), suited)):
            others = [4 * ranks[at % 5] + (at + step) % 4 for step in (1, 2)]
            hands.append([4 * rank + at % 4 for rank in ranks] + others[: size - suited])
    place = five_card_hands()[2]
    return hands, [place[oracle.strength(hand)] for hand in hands]


@pytest.mark.slow
def test_every_five_card_hand(backend):
    hands, expected, place = five_card_hands()
    assert (len(hands), len(place)) == (2_598_960, 7462)
    assert np.array_equal(fe.evaluate_many(hands), expected)


@pytest.mark.slow
@pytest.mark.parametrize("size", [6, 7])
def test_every_rank_multiset_and_flush(backend, size, rng):
    hands, expected = patterns(size)
    assert fe.evaluate_many(rng.permuted(hands, axis=1)).tolist() == expected
    assert [fe.evaluate(hand) for hand in hands] == expected


@pytest.mark.slow
def test_every_seven_card_hand(backend, cli):
    status, output, _ = cli("verify", "--json")
    report = json.loads(output)
    assert (status, report["backend"], report["hands"]) == (0, backend, 133_784_560)
    assert (report["distinct_scores"], report["checksum"]) == (4824, "15a98922")
    assert report["categories"]["full_house"] == 3_473_184
    assert {name: each["hands"] for name, each in report["variants"].items()} == {
        "holdem": 133_784_560,
        "short_deck": 8_347_680,
        "short_deck_trips": 8_347_680,
        "omaha_hilo": 15_168_881,
    }


def test_every_category():
    for strength, score in five_card_hands()[2].items():
        assert fe.category(score) is fe.Category(strength[0])


@pytest.mark.parametrize("case", cases("hands"), ids=lambda case: case["about"])
def test_known_hands(case):
    hands = [fe.parse_cards(f"{hole} {case['board']}") for hole in case["holes"]]
    assert [five_card_hands()[2][oracle.strength(hand)] for hand in hands] == case["scores"]
    assert [fe.evaluate(hole, case["board"]) for hole in case["holes"]] == case["scores"]
    assert fe.evaluate_many(case["holes"], case["board"]).tolist() == case["scores"]


@pytest.mark.slow
def test_poker_hand_evaluator_vectors(backend):
    ranks = list(json.loads(outside("evaluator/phe_5cards.json").read_text()).items())
    for name in ("six", "seven"):
        with gzip.open(outside(f"evaluator/phe_{name}.csv.gz"), "rt") as file:
            ranks += [(" ".join(row[:-1]), int(row[-1])) for row in list(csv.reader(file))[1:]]
    assert len(ranks) >= 201_000
    texts, expected = zip(*ranks, strict=True)
    assert (7463 - fe.evaluate_many(texts)).tolist() == list(expected)
