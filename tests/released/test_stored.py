"""What users stored with a release opens whole. The files beside this one never change."""

import csv
import gzip
import io
import json
import pickle
import tomllib

import pytest

import fasteval as fe
from tests.released.record import (
    HERE,
    by_weight,
    call_down,
    checksum,
    contents,
    numbers,
    play_out,
    values,
)
from tests.support import WITHDRAWN_FIELDS, json_lines, skip_without_packages_for


def each_stored(pattern):
    """For what some formats lack."""
    paths = sorted(HERE.glob(f"format_*/{pattern}"))
    assert paths
    return pytest.mark.parametrize(
        "path", paths, ids=lambda path: f"{path.parent.name}/{path.name}"
    )


@pytest.fixture(params=sorted(HERE.glob("format_*")), ids=lambda folder: folder.name)
def folder(request):
    return request.param


def load(folder, name):
    (path,) = folder.glob(f"{name}.pickle*")
    stored = path.read_bytes()
    return pickle.loads(gzip.decompress(stored) if path.suffix == ".gz" else stored)


def keeps(new, old):
    """Whether `new` holds all that `old` does. It may have gained keys."""
    if isinstance(old, dict):
        return all(key in new and keeps(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(keeps, new, old))
    return new == old


def test_pickles(folder):
    fresh = values()
    for name, recorded in json_lines(folder / "pickles.jsonl"):
        value = load(folder, name)
        assert type(value) is type(fresh[name]), name
        if name == "replayed_hand":
            recorded = {key: recorded[key] for key in recorded.keys() - WITHDRAWN_FIELDS}
        assert keeps(json.loads(json.dumps(contents(value))), recorded), name
        assert contents(pickle.loads(pickle.dumps(value))) == contents(value), name
        assert str(value), name


def test_a_hand_plays_on_with_its_cards_and_instructions(folder):
    hand = load(folder, "hand")
    hand.all_in()
    assert hand.is_over  # the other seat calls by itself
    written, stored = map(tomllib.loads, (hand.to_phh(), (folder / "hand.phh").read_text()))
    assert written == stored | {"ante_trimming_status": False}  # format 1 has it wrong
    assert str(hand.result) == str(load(folder, "finished_hand").result)


def test_a_view_plays_on(folder):
    view = load(folder, "view")
    hand = play_out(view.sample(rng=1))
    assert (hand.holes[2], sum(hand.stacks)) == (view.holes[2], 4400)


def test_a_table_deals_on(folder):
    table, hand = load(folder, "table_and_hand")
    while not hand.is_over:
        hand.fold()
    assert (table.stacks, table.deal().button) == ((450, 0, 600, 1050), 0)


def test_range_texts(folder):
    for text, weights in json_lines(folder / "ranges.jsonl"):
        assert by_weight(text) == weights, text


@each_stored("other_ranges.jsonl")
def test_range_texts_of_other_variants(path):
    for variant, texts, recorded in json_lines(path):
        for text in texts:
            assert checksum(fe.Range(text, variant=variant)) == recorded, text


@each_stored("numbers.jsonl")
def test_scores_and_indexes(path):
    for variant, deals, recorded in json_lines(path):
        assert numbers(variant, deals) == recorded, variant


@each_stored("batch.pickle")
def test_a_batch_plays_on(path):
    batch = load(path.parent, "batch")
    expected = [call_down(batch.hand(row)).stacks for row in range(len(batch))]
    while not batch.is_over.all():
        batch.step(0)
    assert list(map(tuple, batch.stacks.tolist())) == expected


@each_stored("pot_limit_hands.pickle")
def test_hands_over_a_short_or_dead_blind_play_on(path):
    for hand, chips in zip(load(path.parent, "pot_limit_hands"), (18_100, 27_200), strict=True):
        assert hand.history[0].amount == 600
        assert sum(call_down(hand).stacks) == chips


@each_stored("ev.*")
def test_bulk_output(cli, path):
    skip_without_packages_for(path.suffix[1:])
    flags = "--prefix", "new_", "--output-format", "csv"
    status, output, _ = cli("bulk", "ev", path, *flags)
    rows = list(csv.DictReader(io.StringIO(output)))
    assert (status, len(rows)) == (0, 8)
    for row in rows:
        for seat in "123":
            assert float(row[f"new_ev{seat}"]) == pytest.approx(float(row[f"ev{seat}"]), rel=1e-12)


@each_stored("*.phh*")
def test_written_hand_histories(path):
    statuses = [hand.status for hand in fe.histories.replay(path)]
    assert statuses == ["matched"] * path.read_text().count("starting_stacks")
