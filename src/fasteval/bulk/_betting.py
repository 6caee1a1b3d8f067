"""How the betting went: who folded, and where the all-in came. Exports often deal on beyond it."""

import re
from itertools import islice
from typing import Any

import numpy as np

from fasteval._base.errors import quote
from fasteval._base.messages import bad_cell, bad_columns
from fasteval._base.types import Array, CardArray
from fasteval._core.cards import is_missing
from fasteval._model.cards import BOARD_SIZE, CARDS, NO_CARD
from fasteval.bulk._chunk import Chunk
from fasteval.bulk._plan import mapping_flag
from fasteval.bulk._samples import Sample
from fasteval.bulk._unread import refuse_unread_cards, refuse_unread_folds

WHO_WON = (
    "so the results would only show who won; cut each board at its all-in with --column "
    "allin_street=NAME, or leave them whole with --column allin_street="
)

_STREETS = {"preflop": 0, "pre": 0, "pf": 0, "flop": 3, "turn": 4, "river": 5}
_INITIALS = {"p": 0, "f": 3, "t": 4, "r": 5}
_COUNTS = {str(size): size for size in _STREETS.values()}
_SIZES = _STREETS | _INITIALS | _COUNTS
_NUMBERINGS = [_COUNTS, *(dict(zip(n, _COUNTS.values(), strict=True)) for n in ("0123", "1234"))]
_NO_ALL_IN = ("", "-")
_ABOUT_STREETS = re.compile(r"street|^(betting )?round$|^stage$|(all ?in|\bai) (on|at|when|round)")
_ALL_IN = re.compile(r"all ?in|ai")
_STREET_IN_TEXT = re.compile(r"(?:all.?in)?\W*(?:on\W*)?(?:the\W*)?(\w+)\W*(?:all.?in)?")
_NUMBERS_TO_JUDGE = 200


def seats_in(cell: Any, seats: int) -> list[int]:
    """The seats, from 0, in a cell like "2 4"."""
    if is_missing(cell):
        return []
    if isinstance(cell, float) and cell % 1 == 0:  # as pandas reads a column with gaps
        cell = int(cell)
    words = re.sub(r"(?<=[0-9])\.0(?![0-9])|[\s,;|\[\]()]", " ", str(cell)).split()
    if not all(re.fullmatch("[0-9]{1,2}", word) and 1 <= int(word) <= seats for word in words):
        raise bad_cell(f"{quote(str(cell))} is not seat numbers from 1 to {seats}")
    return [int(word) - 1 for word in words]


def read_folded(chunk: Chunk) -> Array:
    """By row and seat."""
    refuse_unread_folds(chunk)
    seats = chunk.seats
    folded = np.zeros((chunk.size, seats), bool)

    def as_flags(cell: Any) -> list[bool]:
        named = seats_in(cell, seats)
        return [seat in named for seat in range(seats)]

    for flags in chunk.read_each("folded", as_flags, bool):
        folded |= flags.reshape(folded.shape)
    return folded


def read_all_in(chunk: Chunk, holes: CardArray) -> tuple[CardArray, CardArray, Array]:
    """The boards as they were at the all-in, the dead cards, and who folded."""
    boards, dead = chunk.cards("board", BOARD_SIZE), chunk.cards("dead", CARDS)
    refuse_unread_cards(chunk, holes, boards, dead)
    return _boards_at_all_in(chunk, boards), dead, read_folded(chunk)


def _boards_at_all_in(chunk: Chunk, boards: CardArray) -> CardArray:
    if not (chunk.plan.find("allin_street") or chunk.unread):
        return boards
    dealt = (boards.T.copy() != NO_CARD).sum(axis=0, dtype=np.uint8)  # rows are too short for NumPy
    if not chunk.plan.find("allin_street"):
        if dealt.any() and not chunk.plan.has("allin_street"):
            _refuse_unread_streets(chunk, dealt)
        return boards
    sizes = chunk.read("allin_street", _board_size, float)  # NaN without an all-in
    for row in np.flatnonzero(dealt < sizes).tolist():
        cause = f"the all-in came with {sizes[row]:.0f} board cards, but there are {dealt[row]}"
        chunk.refuse(row, bad_cell(cause), "allin_street", "board")
    return np.where(np.arange(boards.shape[1]) >= sizes[:, None], np.uint8(NO_CARD), boards)


def unexplained_rivers(chunk: Chunk, boards: CardArray) -> Array:
    """Which boards are complete, with nothing to say that they were so at the all-in."""
    if chunk.plan.has("allin_street") or not chunk.plan.find("board"):
        return np.zeros(chunk.size, bool)
    is_complete: Array = boards[:, BOARD_SIZE - 1] != NO_CARD
    return is_complete


def _refuse_unread_streets(chunk: Chunk, dealt: Array) -> None:
    """A column of streets does no harm while it agrees with the boards."""
    for sample in chunk.unread:
        if _has_early_names(sample, dealt) or _has_early_numbers(sample, dealt):
            raise bad_columns(
                f"the column {quote(sample.name)} names streets before the boards' last; cut them "
                f"there with {mapping_flag('allin_street', sample.name)}, or leave them whole "
                "with --column allin_street="
            )


def _has_early_names(sample: Sample, dealt: Array) -> bool:
    names = {label: _street_in(label) for label in sample.labels}
    # By themselves, T and F could as well be true and false.
    has_initials = (
        _ABOUT_STREETS.search(sample.words)
        or _ALL_IN.fullmatch(sample.words)
        or _STREETS.keys() & names.values()
        or {"f", "t"} < set(names.values()) <= _INITIALS.keys()
    )
    known = _STREETS | _INITIALS if has_initials else _STREETS
    sizes = {label: known[name] for label, name in names.items() if name in known}
    if not sizes or 2 * len(sizes) < len(names):
        return False
    return any(dealt[row] > sizes.get(str(cell), 5) for row, cell in sample.filled_cells())


def _has_early_numbers(sample: Sample, dealt: Array) -> bool:
    """Whether the numbers count cards, or streets from 0 or from 1."""
    if not _ABOUT_STREETS.search(sample.words):
        return False
    cells = {row: _plain(cell) for row, cell in islice(sample.filled_cells(), _NUMBERS_TO_JUDGE)}
    fitting = [sizes for sizes in _NUMBERINGS if sizes.keys() >= set(cells.values())]
    return bool(fitting) and all(
        any(dealt[row] > sizes[cell] for row, cell in cells.items()) for sizes in fitting
    )


def _street_in(label: str) -> str:
    """The word in a text like "All-in on the flop"."""
    found = _STREET_IN_TEXT.fullmatch(_plain(label[:40]))
    return found[1] if found else ""


def _plain(cell: Any) -> str:
    text = "" if is_missing(cell) else str(cell).strip().removesuffix(".0")
    return re.sub(r"(?<=pre)[ _-]", "", text.casefold())


def _board_size(cell: Any) -> int | None:
    if _plain(cell) in _NO_ALL_IN:
        return None
    if (street := _street_in(str(cell))) not in _SIZES:
        raise bad_cell(f"{quote(str(cell))} is not preflop, flop, turn or river, nor 0, 3, 4 or 5")
    return _SIZES[street]
