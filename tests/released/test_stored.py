"""What users stored with a release opens whole. The files beside this one never change."""

import csv
import io
import json
import pickle
import tomllib

import pytest

from tests.released.record import HERE, by_weight, contents, play_out, values
from tests.support import json_lines


@pytest.fixture(params=sorted(HERE.glob("format_*")), ids=lambda folder: folder.name)
def folder(request):
    return request.param


def load(folder, name):
    return pickle.loads((folder / f"{name}.pickle").read_bytes())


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
    table, hand = pickle.loads((folder / "table_and_hand.pickle").read_bytes())
    while not hand.is_over:
        hand.fold()
    assert (table.stacks, table.deal().button) == ((450, 0, 600, 1050), 0)


def test_range_texts(folder):
    for text, weights in json_lines(folder / "ranges.jsonl"):
        assert by_weight(text) == weights, text


@pytest.mark.parametrize("ending", ["csv", "jsonl", "parquet"])
def test_bulk_output(cli, folder, ending):
    flags = "--prefix", "new_", "--output-format", "csv"
    status, output, _ = cli("bulk", "ev", folder / f"ev.{ending}", *flags)
    rows = list(csv.DictReader(io.StringIO(output)))
    assert (status, len(rows)) == (0, 8)
    for row in rows:
        for seat in "123":
            assert float(row[f"new_ev{seat}"]) == pytest.approx(float(row[f"ev{seat}"]), rel=1e-12)


def test_a_written_hand_history(cli, folder):
    status, output, _ = cli("replay", folder / "hand.phh", "--json")
    assert (status, json.loads(output)["status"]) == (0, "matched")
