"""Writes a range in the notation that every tool reads: commas, runs, and `:weight`."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from fasteval._base.errors import clipped
from fasteval._base.tables import printable
from fasteval._base.types import Floats
from fasteval._model.cards import RANKS, format_cards
from fasteval._ranges.combos import CELLS, COMBOS, avoiding, class_name, extremes_by_cell

UNNAMED_RANGE = "a range"
_LONGEST_NAME = 30


def write_range(weights: Floats) -> str:
    lightest, heaviest = extremes_by_cell(weights)
    is_even = lightest == heaviest
    grid = np.where(is_even, heaviest, 0)

    pairs = [
        _item(*run) for run in _runs([RANKS[12 - at] * 2 for at in range(13)], grid.diagonal())
    ]
    either, suited, offsuit = [], [], []
    for top in range(12):
        names = [class_name(top, kicker)[:2] for kicker in range(top + 1, 13)]
        suited_runs = list(_runs(names, grid[top, top + 1 :]))
        offsuit_runs = list(_runs(names, grid[top + 1 :, top]))
        either += [_item(*run) for run in suited_runs if run in offsuit_runs]
        suited += [_item(*run, "s") for run in suited_runs if run not in offsuit_runs]
        offsuit += [_item(*run, "o") for run in offsuit_runs if run not in suited_runs]

    singles = np.flatnonzero((weights > 0) & ~is_even.ravel()[CELLS])[::-1]
    combos = [format_cards(COMBOS[combo]) + _suffix(weights[combo]) for combo in singles]
    return ",".join(pairs + either + suited + offsuit + combos)


def _runs(names: list[str], weights: Floats) -> Iterator[tuple[str, str, bool, float]]:
    """(first, last, whether it starts at the top, weight) for each stretch of one weight."""
    for weight, run in groupby(zip(names, weights.tolist(), strict=True), key=lambda pair: pair[1]):
        members = [name for name, _ in run]
        if weight:
            yield members[0], members[-1], members[0] == names[0], weight


def _item(first: str, last: str, from_top: bool, weight: float, kind: str = "") -> str:
    if first == last:
        return first + kind + _suffix(weight)
    return (f"{last}{kind}+" if from_top else f"{first}{kind}-{last}{kind}") + _suffix(weight)


def _suffix(weight: float) -> str:
    if weight < 1e-20:  # hundreds of zeros for each combo would pass the limit on text
        return f":{float(weight)!r}"
    return "" if weight == 1 else ":" + np.format_float_positional(weight)


def write_around(weights: Floats, blocked: tuple[int, ...]) -> str:
    """Shorter text, which means the same wherever these cards are known to be elsewhere."""
    is_free = avoiding(blocked)
    heaviest = extremes_by_cell(weights * is_free)[1].ravel()[CELLS]
    filled = np.where(is_free, weights, heaviest)
    is_even = np.equal(*extremes_by_cell(filled)).ravel()[CELLS]
    return write_range(filled * (is_free | is_even))


def count_in_words(combos: float) -> str:
    number = f"{combos:,.2f}".rstrip("0").rstrip(".") if combos >= 0.01 else f"{combos:.1g}"
    return f"{number} combo{'s' * (number != '1')}"


def short_name(source: object) -> str:
    """What results call a range. To write out its weights would slow every call."""
    if not isinstance(source, str):
        return UNNAMED_RANGE
    return printable(clipped(" ".join(source[:1000].split()), _LONGEST_NAME))
