"""Card abstraction, built on a few boards of each street."""

import pickle
import runpy
import zlib

import numpy as np
import pytest

import fasteval as fe
from fasteval._core.solver import Centres
from fasteval._io.arrays import ArrayFormat
from fasteval.features import CLASSES, Abstraction, _abstraction, _buckets, _streets
from fasteval.features import equity_histograms as histograms_of
from fasteval.features._kmeans import fit_centres
from tests.support import ROOT

COUNTS, BOARDS = (12, 300, 20), 24


def part_of(street):
    some = np.linspace(0, len(street.boards) - 1, BOARDS).astype(int)
    return street._replace(boards=street.boards[some], multiplicities=street.multiplicities[some])


@pytest.fixture(scope="module")
def streets():
    """By the size of the board. While it lasts, `build` sees only these."""
    rivers = _streets.sweep_rivers(2, None)
    parts = {size: part_of(_streets.earlier_street(size, rivers)) for size in (3, 4)}
    parts[5] = part_of(_streets.river_street())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_abstraction, "sweep_rivers", lambda *_: rivers)
        patch.setattr(_abstraction, "earlier_street", lambda size, _: parts[size])
        patch.setattr(_abstraction, "river_street", lambda: parts[5])
        patch.setattr(_buckets, "_LEAST_SAMPLE", 5000)
        yield parts


@pytest.fixture(scope="module")
def buckets(streets):
    return Abstraction.build(COUNTS, rng=1)


@pytest.fixture(scope="module")
def saved(buckets, tmp_path_factory):
    buckets.save(path := tmp_path_factory.mktemp("buckets") / "saved")
    yield path
    path.unlink()


def is_same(one, other):
    return one.counts == other.counts and all(map(np.array_equal, one.tables, other.tables))


@pytest.mark.parametrize("size", [3, 4])
def test_points_are_cumulative_histograms(streets, size):
    for at in range(0, BOARDS, 5):
        cards, points, strengths = streets[size].deals(at, at + 1)
        expected, combos = histograms_of(cards[0, 2:]), fe.combo_index(cards[:, :2])
        assert np.abs(points[:, :50] - 255 * expected.histograms[combos].cumsum(1)).max() < 0.501
        assert np.allclose(strengths / 1980 / {3: 1081, 4: 46}[size], expected.mean[combos])


def test_river_points_are_equities_against_the_clusters(streets):
    assert (sum(fe.Range(text).weights for text in _streets.OPPONENTS) == 1).all()
    for at in range(BOARDS):
        cards, points, strengths = streets[5].deals(at, at + 1)
        board, combos = cards[0, 2:], fe.combo_index(cards[:, :2])
        expected = [histograms_of(board, text).mean[combos] for text in _streets.OPPONENTS]
        assert np.abs(points.T - 255 * np.array(expected)).max() < 0.501
        assert np.allclose(strengths / 1980, histograms_of(board).mean[combos])


@pytest.mark.parametrize(("size", "power"), [(4, 1), (5, 2)])
def test_pruning_finds_the_first_nearest_centre(streets, size, power):
    points = streets[size].deals(0, BOARDS)[1][::13].copy()
    centres = Centres(points[::20])
    distances = (np.abs(points[:, None].astype(int) - centres.points) ** power).sum(axis=2)
    assert np.array_equal(centres.nearest(points), [distances.argmin(1), distances.min(1)])


def test_k_means_finds_the_means_of_separate_groups():
    points = np.repeat([10, 14, 100, 100, 106, 250], 8).reshape(-1, 8).astype(np.uint8)
    centres = fit_centres(points, 3, np.random.default_rng(1), 1, lambda _: None)
    assert centres.points[:, 0].tolist() == [12, 102, 250]


def test_the_sample_weighs_boards_by_multiplicity():
    def board_as_point(boards):
        points = np.broadcast_to(boards[:, None, :1], (len(boards), 1326, 1))
        return points, points[..., 0]

    two = _streets.Street(fe.parse_many(["2c3c4c", "2d3h4s"]), np.array([4, 24]), board_as_point)
    sample = _buckets._sample(two, 50_000, np.random.default_rng(1), 1, None)
    assert sample.mean() == pytest.approx(24 / 28, abs=0.01)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_buckets_go_from_weak_to_strong_and_beat_percentiles(streets, buckets, size):
    street, count = streets[size], COUNTS[size - 3]
    cards, points, strengths = street.deals(0, BOARDS)
    weights, found = street.multiplicities.repeat(street.holes), buckets.bucket(cards)

    def means(values, groups):
        return np.bincount(groups, weights * values) / np.bincount(groups, weights).clip(1)

    def error(groups):
        return sum(weights @ np.abs(each - means(each, groups)[groups]) for each in points.T)

    assert np.array_equal(np.unique(found), range(count))
    assert (np.diff(means(strengths, found)) >= 0).all()
    percentiles = np.searchsorted(np.quantile(strengths, np.arange(1, count) / count), strengths)
    assert error(found) < error(percentiles)


def test_a_seed_fixes_the_tables(buckets):
    assert is_same(Abstraction.build(COUNTS, rng=1, workers=3), buckets)
    checksums = [zlib.crc32(table) for table in buckets.tables]
    assert checksums[1:] == [2731129098, 1122031695, 3922346505]  # on every CPU
    for rng in (1, 2):
        flop = Abstraction.build((COUNTS[0], 1, 1), rng=rng).tables[1]
        assert np.array_equal(flop, buckets.tables[1]) == (rng == 1)


def test_one_deal_and_rows_of_any_street(streets, buckets):
    deals = [tuple(deal) for street in streets.values() for deal in street.deals(3, 4)[0][::200]]
    expected = [
        buckets.tables[len(deal) - 4][buckets.indexers[len(deal) - 4].index(deal)] for deal in deals
    ]
    texts = [fe.format_cards(deal).translate(str.maketrans("cdhs", "hcsd")) for deal in deals]
    assert list(map(buckets.bucket, texts)) == list(map(buckets.bucket, deals)) == expected
    assert buckets.bucket(texts).tolist() == expected
    assert buckets.bucket(fe.parse_many(texts)[None]).tolist() == [expected]
    assert buckets.bucket([]).shape == (0,)
    assert [CLASSES[at] for at in buckets.bucket(["7d2c", "AhAd", "9s8s"])] == ["72o", "AA", "98s"]
    assert [table.dtype.itemsize for table in buckets.tables] == [1, 1, 2, 1]
    assert not any(table.flags.writeable for table in buckets.tables)


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("AhKh 2c", "2, 5, 6 or 7 cards, not 3"),
        ("AhKh Ah2c3c", "Ah"),
        (["AhKh", "AhKh 2c3c", "AhAh"], "row 1.*not 4"),
        (["AhKh", "AhKh 2c3c4c5c6c7c"], "row 1.*not 8"),
        (np.array([[0, 1, 2, 3, 4], [0, 1, 2, 3, 3], [0, 0, 255, 255, 255]]), "row 1"),
        (np.array([[0, 1], [0, 52]]), "row 1.*52"),
    ],
)
def test_bad_deals(buckets, cards, message):
    with pytest.raises(fe.InputError, match=message):
        buckets.bucket(cards)


@pytest.mark.parametrize(
    ("counts", "error", "message"),
    [
        ((2_000_000, 1, 1), fe.InputError, "the flop has 1,286,792 classes"),
        ((1, 1, 65_537), fe.InputError, "at most 65,536"),
        ((200, 0, 200), fe.InputError, "at least 1"),
        ((200, 200), fe.InputError, "three counts"),
        ((200, 200, 2.0), TypeError, "must be an int"),
        (200, TypeError, "like"),
    ],
)
def test_bad_counts(counts, error, message):
    with pytest.raises(error, match=message):
        Abstraction.build(counts)


def test_more_buckets_than_distinct_deals(streets, monkeypatch):
    royal = streets[5]._replace(boards=fe.parse_many(["AsKsQsJsTs"]), multiplicities=np.array([4]))
    monkeypatch.setattr(_abstraction, "river_street", lambda: royal)
    with pytest.raises(fe.InputError, match="2 buckets are too many.*only 1 of"):
        Abstraction.build((1, 1, 2))


def test_progress_rises_to_one_and_can_cancel(streets):
    seen = []
    Abstraction.build((3, 3, 1), progress=seen.append)
    assert seen == sorted(seen)
    assert seen.index(1) == len(seen) - 1 > BOARDS
    with pytest.raises(ZeroDivisionError):
        Abstraction.build((3, 3, 3), workers=2, progress=lambda _: 1 / 0)


def test_files_and_pickles(buckets, saved):
    assert is_same(Abstraction.load(saved), buckets)
    assert is_same(pickle.loads(pickle.dumps(buckets)), buckets)
    mapped = Abstraction.load(saved, mmap=True)
    assert is_same(mapped, buckets)
    assert [table.ctypes.data % 64 for table in mapped.tables[1:]] == [0, 0, 0]
    with np.load(saved) as arrays:
        assert np.array_equal(arrays["flop"], buckets.tables[1])


@pytest.mark.parametrize("mmap", [False, True])
def test_damage_is_refused(buckets, saved, tmp_path, mmap):
    def check_refusal():
        with pytest.raises(fe.InputError, match="damaged or cut"):
            Abstraction.load(path, mmap=mmap)

    whole, path = bytearray(saved.read_bytes()), tmp_path / "damaged"
    whole[100_000] ^= 1
    for length in (len(whole), 2_000_000, 0):
        path.write_bytes(memoryview(whole)[:length])
        check_refusal()
    tables = dict.fromkeys(["flop", "turn", "river"], buckets.tables[1])
    ArrayFormat("card abstraction", 1).save(path, {"counts": COUNTS}, tables)
    check_refusal()


def test_the_example(streets, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    example = runpy.run_path(ROOT / "examples/abstraction.py")
    assert example["buckets"].counts == (169, 200, 200, 200)
    assert capsys.readouterr().out.count("is in bucket") == 4


def test_padding_cannot_move_board_cards_into_the_hole():
    rows = np.array([[fe.NO_CARD, fe.NO_CARD, *fe.parse_cards("AhAd2c7s9d")]], np.uint8)
    with pytest.raises(fe.InputError, match="row 0: a deal starts with both cards"):
        fe.features.Abstraction.build((1, 1, 1)).bucket(rows)


def test_thousands_of_centres_all_differ():
    rng = np.random.default_rng(1)
    points = rng.integers(256, size=(3000, 8), dtype=np.uint8).repeat(2, axis=0)
    centres = fit_centres(points, 2000, rng, 1, lambda _: None)
    assert len(np.unique(centres.points, axis=0)) == 2000
