"""A Range of five or six cards."""

import pickle
from math import comb

import numpy as np
import pytest

import fasteval as fe

FIVE = {"variant": "omaha5"}


@pytest.mark.parametrize("size", [5, 6])
def test_length_and_membership(size):
    aces = fe.Range("AA", variant=f"omaha{size}")
    assert len(aces) == sum(comb(4, held) * comb(48, size - held) for held in (2, 3, 4))
    assert ("AsAhKs2c3c4c"[: 2 * size] in aces, "AsKhKs2c3c4c"[: 2 * size] in aces) == (True, False)
    assert len(aces.without("AsKs")) == 3 * comb(47, size - 2) + comb(47, size - 3)
    assert len(fe.Range.top(0.1, variant=aces.variant)) / comb(52, size) == pytest.approx(0.1, 0.01)


def test_operators_work_hole_by_hole():
    a, b = fe.Range("AA@50,KK!AA@20", **FIVE), fe.Range("A@30,QQ!A", **FIVE)
    for found, expected in [
        (a | b, np.maximum(a.weights, b.weights)),
        (a & b, np.minimum(a.weights, b.weights)),
        (a - b, np.maximum(a.weights - b.weights, 0)),
        (a * 0.5, a.weights / 2),
        (a * 0, a.weights * 0),
    ]:
        assert np.array_equal(found.weights, expected)
        assert len(found) == np.count_nonzero(expected)
        assert found == fe.Range(expected, **FIVE)


def test_equal_ranges_are_equal_however_they_were_made():
    joined = fe.Range("AA", **FIVE) | fe.Range("KK", **FIVE)
    assert {joined, fe.Range("KK,AA", **FIVE), fe.Range({"AA": 1, "KK": 1}, **FIVE)} == {joined}


def test_it_is_stored_whole():
    read = fe.Range("AA@50,KK!AA", **FIVE)
    assert repr(read) == "Range('AA@50,KK!AA', variant='omaha5')"
    assert repr(fe.Range(read.to_dict(), **FIVE)) == repr(read)
    for held in (read, read.without("As")):
        again = pickle.loads(pickle.dumps(held))
        assert (again, str(again)) == (held, str(held))
    with pytest.raises(fe.InputError):  # a summary is never taken for a range
        fe.Range(str(read.without("As")), **FIVE)


def test_it_is_a_player_and_lists_its_holes():
    held = fe.Range("AAAAK", **FIVE)
    assert list(held) == [f"AsAhAdAc{king}" for king in ("Kc", "Kd", "Kh", "Ks")]
    each = [fe.equity(["QsQhJsJh2c", hole], "2d3d4d", **FIVE).equity for hole in held]
    found = fe.equity(["QsQhJsJh2c", held], "2d3d4d", **FIVE)
    assert found.exact
    assert found.equity == pytest.approx(np.mean(each, axis=0))


def test_too_many_weights_are_refused():
    with pytest.raises(fe.InputError, match="at most 255 different weights"):
        fe.Range(np.arange(comb(52, 5)) % 300 / 300, **FIVE)


@pytest.mark.parametrize("variant", ["omaha5", "omaha6_hilo"])
def test_a_share_takes_no_class_more_than_it_needs(variant):
    every = len(fe.Range("random", variant=variant))
    reached = len(fe.Range.top(0.3, variant=variant))
    assert len(fe.Range.top(reached / every, variant=variant)) == reached >= 0.3 * every
    assert len(fe.Range.top((reached + 1) / every, variant=variant)) > reached
