import csv
import pickle
import zlib
from itertools import accumulate, combinations, pairwise, permutations
from math import comb, prod

import numpy as np
import pytest

import fasteval as fe
from fasteval.features import Indexer
from tests.support import outside

SIZES = {
    (2,): 169,
    (2, 3): 1_286_792,
    (2, 4): 13_960_050,
    (2, 3, 1): 55_190_538,
    (2, 5): 123_156_254,
    (2, 3, 1, 1): 2_428_287_420,
    (4, 3): 204_461_673,
}
ODD_ROUNDS = [(1,), (13,), (3, 3, 3, 3), (4, 4, 3, 1, 1), (6, 5), (1,) * 8]


def slices(rounds):
    return [slice(*ends) for ends in pairwise(accumulate(rounds, initial=0))]


def least_forms(deals, rounds):
    """By trying all 24 changes of suits."""

    def form(deal, suits):
        renamed = [card // 4 * 4 + suits[card % 4] for card in deal]
        return tuple(frozenset(renamed[part]) for part in slices(rounds))

    return [
        frozenset(form(deal, suits) for suits in permutations(range(4))) for deal in deals.tolist()
    ]


def test_sizes():
    assert {rounds: Indexer(rounds).size for rounds in SIZES} == SIZES


def test_published_sizes():
    rows = list(csv.DictReader(outside("figures/suit_isomorphism.csv").read_text().splitlines()))
    assert len(rows) == 10
    for row in rows:
        assert Indexer(map(int, row["card_groups"].split("|"))).size == int(row["classes"])


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["holdem", "short_deck"])
@pytest.mark.parametrize("rounds", [*SIZES, *ODD_ROUNDS], ids=str)
def test_an_index_stands_for_exactly_the_deals_that_suits_map_together(rounds, variant, rng):
    indexer, width = Indexer(rounds, variant=variant), sum(rounds)
    few_ranks = fe.deal(150, width, dead=range(52 - 4 * (width // 4 + 1)), rng=rng)
    deals = np.vstack([few_ranks, fe.deal(50, width, rng=rng, variant=variant)])
    indexes, forms = indexer.index(deals), least_forms(deals, rounds)
    assert len(set(forms)) == len(set(indexes)) == len(set(zip(forms, indexes, strict=True)))
    assert least_forms(indexer.unindex(indexes), rounds) == forms
    assert indexer.multiplicity(indexes).tolist() == [len(form) for form in forms]

    renamed = deals // 4 * 4 + rng.permutation(4)[deals % 4]
    shuffled = np.hstack([rng.permuted(renamed[:, part], axis=1) for part in slices(rounds)])
    assert np.array_equal(indexer.index(shuffled), indexes)
    some = np.r_[0, rng.integers(indexer.size, size=20_000), indexer.size - 1]
    assert np.array_equal(indexer.index(indexer.unindex(some)), some)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rounds", "variant", "deck"),
    [((2, 3), "holdem", 52), ((4,), "plo", 52), ((2, 3, 1), "6+", 36), ((1, 1, 1, 1), "6+", 36)],
)
def test_the_indexes_are_dense_and_account_for_every_deal(rounds, variant, deck):
    indexer = Indexer(rounds, variant=variant)
    every = np.arange(indexer.size)
    assert np.array_equal(indexer.index(indexer.unindex(every)), every)
    deals = prod(comb(deck - part.start, part.stop - part.start) for part in slices(rounds))
    assert indexer.multiplicity(every).sum() == deals


def test_multiplicities_by_counting():
    indexer = Indexer((3,))
    found = np.bincount(indexer.index(list(combinations(range(52), 3))))
    assert np.array_equal(found, indexer.multiplicity(range(1755)))


@pytest.mark.parametrize(
    ("variant", "checksum"), [("holdem", 0xDA00CDBA), ("short_deck", 0x99CD7996)]
)
def test_the_numbering_is_frozen(variant, checksum):
    """Users store tables by it. No release may change these checksums."""
    found = 0
    for rounds in (*SIZES, *ODD_ROUNDS):
        indexer = Indexer(rounds, variant=variant)
        spread = [indexer.size * step // 5003 for step in range(5003)]
        deals = indexer.unindex(spread)
        assert indexer.index(deals).tolist() == spread
        found = zlib.crc32(deals, found)
    assert found == checksum


def test_one_hand_and_arrays_in_any_form():
    indexer, text = pickle.loads(pickle.dumps(Indexer([2, 3]))), "AhKh 2h7hJc"
    index, cards = indexer.index(text), fe.parse_cards(text)
    assert type(index) is type(indexer.multiplicity(index)) is int
    assert fe.format_cards(indexer.unindex(index)) == "AsKsJh7s2s"
    for one in (cards, np.array(cards), ["Ah", "Kh", "2h", "7h", "Jc"], [*cards, fe.NO_CARD]):
        assert indexer.index(one) == index
    for rows in ([text], [cards], np.array([[*cards, 255, 255]], np.uint8)):
        assert indexer.index(rows).tolist() == [index]
    grid = np.arange(12, dtype=np.uint16).reshape(3, 4).T
    assert np.array_equal(indexer.index(indexer.unindex(grid)), grid)
    assert indexer.multiplicity(grid).shape == (4, 3)
    assert (indexer.unindex([]).shape, indexer.index([]).shape) == ((0, 5), (0,))
    assert len(set(Indexer((1,)).index(["Ah", "Kh", "Ad"]))) == 2


def test_the_street_of_a_card_matters():
    turns = "AhKh 2c7dJs 9s", "AhKh 2c7d9s Js"
    assert len(set(Indexer((2, 3, 1)).index(turns))) == 2
    assert len(set(Indexer((2, 4)).index(turns))) == 1


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda _: Indexer(()), fe.InputError, "1 to 8 rounds"),
        (lambda _: Indexer((2, 0)), fe.InputError, "at least 1"),
        (lambda _: Indexer((7, 7)), fe.InputError, "at most 13 cards"),
        (lambda _: Indexer(range(1, 10**12)), fe.InputError, "1 to 8 rounds"),
        (lambda _: Indexer(2), TypeError, r"like \(2, 3\)"),
        (lambda _: Indexer({2, 3}), TypeError, "not set"),
        (lambda _: Indexer((2.0, 3)), TypeError, "must be an int"),
        (lambda _: Indexer((2,), variant="6+").index(["AhKh", "Ah2c"]), fe.InputError, "row 1: 2c"),
        (lambda flops: flops.index("AhKh"), fe.InputError, "is 5 cards, not 2"),
        (lambda flops: flops.index([range(6)]), fe.InputError, "row 0: .* not 6"),
        (lambda flops: flops.index(["AhKh2c3c4c5c"]), fe.InputError, "row 0: .* not 6"),
        (lambda flops: flops.index([[0, 1, 2, 3, 255]]), fe.InputError, "row 0: .* not 4"),
        (lambda flops: flops.index([[0, 1, 2, 3, 4], [0, 1, 2, 3, 0]]), fe.InputError, "row 1: 2c"),
        (lambda flops: flops.index([[0, 1, 2, 3, 260]]), fe.InputError, "260 is not a card"),
        (lambda flops: flops.index(np.ones((1, 5))), TypeError, "float64"),
        (lambda flops: flops.unindex(flops.size), fe.InputError, "are 0 to 1286791"),
        (lambda flops: flops.unindex(10**30), fe.InputError, "no index 1000"),
        (lambda flops: flops.multiplicity([0, -1]), fe.InputError, "row 1: there is no index -1"),
        (lambda flops: flops.unindex(1.0), TypeError, "not float64"),
        (lambda flops: flops.unindex([True, 5]), TypeError, "not bool"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call(Indexer((2, 3)))
