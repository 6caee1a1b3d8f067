"""Test data, and small helpers for making spots."""

import json
import math
from pathlib import Path

import pytest

from fasteval._equity.players import read_players
from fasteval._equity.question import Goal, Question
from fasteval._model.variant import variant_named

ROOT = Path(__file__).parent.parent
OMAHAS = {
    f"omaha{name}{half}": size for half in ("", "_hilo") for name, size in (("", 4), (5, 5), (6, 6))
}
SHORT_DECKS = {"short_deck": 2, "short_deck_trips": 2}
HOLE_SIZES = {"holdem": 2} | OMAHAS | SHORT_DECKS
OTHER_VARIANTS = [*OMAHAS, *SHORT_DECKS]
WITHDRAWN_FIELDS = ("net", "allin_ev", "allin_net")  # of ReplayedHand, as the changelog says


def json_lines(path):
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert rows, path
    return rows


def cases(name):
    return json_lines(ROOT / "tests" / "cases" / f"{name}.jsonl")


def outside(name):
    """A file of other people's results, which is not part of this project."""
    path = ROOT.parent / "shared" / "data" / "outside" / name
    if not path.exists():
        pytest.skip(f"the third-party test data {name} is not beside the project")
    return path


def skip_without_packages_for(*endings):
    """Not every platform has wheels of them."""
    packages = {"parquet": ["pyarrow"], "xlsx": ["python_calamine", "xlsxwriter"]}
    for ending in endings:
        for package in packages.get(ending, []):
            pytest.importorskip(package)


def thin_spot(rng, seats, board_size, spare, variant="holdem"):
    """Random holes and board, with all but `spare` other cards dead so the oracle is quick.

    Some decks favour one suit, or neighbouring ranks, to bring out flushes and ties.
    """
    favour = [lambda c: 0, lambda c: c % 4, lambda c: c // 4 / 3][rng.integers(3)]
    size, cards = HOLE_SIZES[variant], range(16 if variant.startswith("short") else 0, 52)
    deck = sorted(cards, key=lambda card: favour(card) + 1.5 * rng.random())
    used = size * seats + board_size
    live = rng.permutation(deck[: used + spare]).tolist()
    holes = [live[size * seat : size * seat + size] for seat in range(seats)]
    return holes, live[size * seats : used], deck[used + spare :]


def question(players, board="", dead="", variant="holdem", stderr=1e-4, trials=None, rng=None):
    """For a test that names its method."""
    spot = read_players(players, board, dead, variant_named(variant))
    return Question(spot, Goal(None if trials else stderr, trials), math.inf, rng)


def equity_by(method, *spot, workers=1, **settings):
    return method(question(*spot, **settings)).run(workers, None)


def shares_of(result, variant):
    """As the oracle lists them."""
    return [result.equity, result.win, result.tie, result.low][: 3 + variant.endswith("hilo")]
