"""Test data, and small helpers for making spots."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def json_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def cases(name):
    return json_lines(ROOT / "tests" / "cases" / f"{name}.jsonl")


def outside(name):
    """A file of other people's results, which is not part of this project."""
    path = ROOT.parent / "shared" / "data" / "outside" / name
    if not path.exists():
        pytest.skip(f"the third-party test data {name} is not beside the project")
    return path


def thin_spot(rng, seats, board_size, spare):
    """Random holes and board, with all but `spare` other cards dead so the oracle is quick.

    Some decks favour one suit, or neighbouring ranks, to bring out flushes and ties.
    """
    favour = [lambda c: 0, lambda c: c % 4, lambda c: c // 4 / 3][rng.integers(3)]
    deck = sorted(range(52), key=lambda card: favour(card) + 1.5 * rng.random())
    used = 2 * seats + board_size
    live = rng.permutation(deck[: used + spare]).tolist()
    holes = [live[2 * seat : 2 * seat + 2] for seat in range(seats)]
    return holes, live[2 * seats : used], deck[used + spare :]
