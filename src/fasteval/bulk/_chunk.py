"""Some rows of a table: their cells read into arrays, and what is wrong with any of them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import chain, pairwise
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from fasteval._base.arguments import is_iterable
from fasteval._base.errors import InputError, at_row, cause_from_one, counting_from_one, prefixed
from fasteval._base.messages import bad_cell
from fasteval._base.types import Array, CardArray
from fasteval._core.cards import append_cards, is_missing, narrow, parse_cell
from fasteval._model.cards import CARDS, NO_CARD, refuse_range
from fasteval._model.spots import read_spot
from fasteval._model.variant import Variant, omaha_hint
from fasteval.bulk._cells import Cells, Distinct, ListCells
from fasteval.bulk._plan import Plan
from fasteval.bulk._samples import Sample

_T = TypeVar("_T")
ColumnAt: TypeAlias = Callable[[int], Cells]  # by its place in the table

# The columns to blame for faults that are about more than their argument and seats.
_ROLES_BY_CODE = {
    "hand_size": ["cards", "hand1", "board"],
    "omaha_board": ["board"],
    "card_in_hand_and_board": ["cards", "hand1", "board"],
    "board_card_dead": ["board", "dead"],
    "thin_deck": ["dead", "board"],
    "nobody_left": ["folded", "hand1", "hand2"],
}


class Fault(NamedTuple):
    columns: str  # in words, or ""
    error: InputError

    def placed(self, place: str = "") -> InputError:
        """The error, saying where in the table it is."""
        error = counting_from_one(at_row(self.error, None))
        where = ", ".join(filter(None, [place, self.columns]))
        return prefixed(error, where, ": ") if where else error

    def text(self) -> str:
        """The same words, without the cost of making errors."""
        return ": ".join(filter(None, [self.columns, cause_from_one(self.error)]))


class Chunk:
    def __init__(self, plan: Plan, seats: int, size: int, column_at: ColumnAt) -> None:
        self.plan, self.seats, self.size, self.column_at = plan, seats, size, column_at
        self.variant, self.keep_going = plan.variant, plan.settings.keep_going
        self.faults: dict[int, Fault] = {}
        self.skipped = np.zeros(size, bool)  # rows that have no results, and yet are not bad
        self._cells: dict[str, list[Any]] = {}
        self._distinct: dict[str, list[Distinct]] = {}

    @cached_property
    def unread(self) -> list[Sample]:
        """The columns that no role reads."""
        return [
            Sample(self.plan.names[at], self.column_at(at)) for at in self.plan.unread_columns()
        ]

    @property
    def options(self) -> dict[str, Any]:
        """The keywords of every call on these rows."""
        return {"workers": self.plan.settings.workers, "variant": self.variant.name}

    def part(self, rows: Array, variant: Variant) -> "Chunk":
        """Some of the rows, which are all of one variant."""
        part = Chunk(self.plan, self.seats, len(rows), lambda at: self.column_at(at).take(rows))
        part.variant = variant
        for at in np.flatnonzero(np.isin(rows, list(self.faults))).tolist():
            part.faults[at] = self.faults[rows[at]]
        return part

    def refuse(self, row: int, error: InputError, *roles: str) -> None:
        """Note a row's fault, unless it has one already."""
        if row not in self.faults:
            self.faults[row] = self._fault(error, roles)

    def refuse_all(self, is_bad: Array, error: InputError, *roles: str) -> None:
        """The same for rows that share a fault."""
        if rows := np.flatnonzero(is_bad).tolist():
            self.faults = dict.fromkeys(rows, self._fault(error, roles)) | self.faults

    def _fault(self, error: InputError, roles: tuple[str, ...]) -> Fault:
        error.__traceback__ = None  # or thousands of frames would be kept
        return Fault(self.plan.heading(roles), error)

    def blame(self, row: int, error: InputError) -> None:
        """The same for an error about a whole row, which tells the roles that it is about."""
        stem = "bet" if error.argument == "contributions" else "hand"
        roles = [f"{stem}{seat + 1}" for seat in error.seats]
        if error.argument in ("board", "boards", "dead", "dead_money", "folded", "button"):
            roles.append(error.argument.removesuffix("s"))
        hands = [f"hand{seat + 1}" for seat in range(self.seats)]
        self.refuse(row, error, *(_ROLES_BY_CODE.get(error.code) or roles or hands))

    def refuse_bad_deals(self, holes: CardArray, boards: CardArray, dead: CardArray) -> None:
        """Find the commonest faults in one pass, since a batch must start again after each."""
        by_place = np.vstack([*holes.transpose(1, 2, 0), boards.T, dead.T]).copy()
        cards = by_place[(by_place != NO_CARD).any(axis=1)]
        is_card = cards < CARDS
        repeats = np.zeros(self.size, bool)
        for at in range(1, len(cards)):
            repeats |= is_card[at] & (cards[:at] == cards[at]).any(axis=0)
        has_part = in_any_seat((holes[..., 0] < CARDS) & (holes[..., -1] == NO_CARD))
        is_known = (is_card | (cards == NO_CARD)).all(axis=0)
        for row in np.flatnonzero(is_known & (repeats | has_part)).tolist():
            try:
                read_spot(holes[row], boards[row], dead[row], self.variant)
            except InputError as error:
                self.blame(row, error)

    def columns(self, role: str) -> list[Cells]:
        if role == "hand2" and self.plan.lacks_opponent:
            return [ListCells(["random"] * self.size)]
        return list(map(self.column_at, self.plan.find(role)))

    def cells(self, role: str) -> list[Any]:
        """One for each row, in which the cards of several columns are joined."""
        if role not in self._cells:
            first, *rest = [each.to_list() for each in self.columns(role)] or [[None] * self.size]
            self._cells[role] = list(map(_joined, first, *rest)) if rest else first
        return self._cells[role]

    def distinct(self, role: str) -> list[Distinct]:
        """For each of the role's columns."""
        if role not in self._distinct:
            self._distinct[role] = [column.distinct() for column in self.columns(role)]
        return self._distinct[role]

    def unchecked_cards(self, role: str, width: int) -> CardArray:
        """Padded rows of cards, in which `not_cards` finds the cells that failed or did not fit."""
        if not (parts := [column.cards(width) for column in self.columns(role)]):
            return np.full((self.size, width), NO_CARD, np.uint8)
        for early, late in pairwise(parts if role == "board" else ()):
            is_gap = (early[:, 0] == NO_CARD) & (late[:, 0] != NO_CARD)
            self.refuse_all(is_gap, bad_cell("a street is empty, but a later one is not"), role)
        for more in parts[1:]:
            append_cards(parts[0], more)
        return parts[0]

    def cards(self, role: str, width: int, *, may_be_omaha: bool = True) -> CardArray:
        if not self.plan.find(role) and not role.startswith("hand"):
            return np.empty((self.size, 0), np.uint8)
        rows = self.unchecked_cards(role, width)
        variant = self.variant if may_be_omaha and role.startswith("hand") else None
        for row in np.flatnonzero(not_cards(rows)).tolist():
            self.refuse(row, _why_no_cards(self.cells(role)[row], role, width, variant), role)
        return rows

    def read(self, role: str, reader: Callable[[Any], object], dtype: type) -> Array:
        """Each cell through `reader`, which sees a repeated value once. Bad cells read as empty."""
        columns = self.read_each(role, reader, dtype)
        return columns[0] if columns else np.full(self.size, reader(None), dtype)

    def read_each(self, role: str, reader: Callable[[Any], object], dtype: type) -> list[Array]:
        """The same for each column of a role that may have any number of them."""
        return [self._read(column, role, reader, dtype) for column in self.distinct(role)]

    def _read(
        self, column: Distinct, role: str, reader: Callable[[Any], object], dtype: type
    ) -> Array:
        values, errors = [], {}
        for code, cell in enumerate(column.cells):
            try:
                values.append(reader(cell))
            except InputError as error:
                errors[code] = error.with_traceback(None)
                values.append(reader(None))
        for row in np.flatnonzero(np.isin(column.codes, list(errors))).tolist():
            self.refuse(row, errors[column.codes[row]], role)
        return np.array(values, dtype).take(column.codes, axis=0)

    def run(
        self, many: Callable[..., _T], by_row: dict[str, Array], wanted: Array | None = None
    ) -> Iterator[tuple[Any, _T]]:
        """Make a `_many` call on the rows without faults, and yield (rows, result) pieces.

        `by_row` are its arguments. `wanted` lists the rows to take, in order, if that is not all.
        """

        def call(rows: Any) -> _T:
            return many(**{name: array[rows] for name, array in by_row.items()}, **self.options)

        rows: Array = np.arange(self.size) if wanted is None else wanted
        if self.faults and self.keep_going:
            rows = rows[~np.isin(rows, list(self.faults))]
        elif self.faults:
            rows = rows[rows < min(self.faults)]
        start, window = 0, self.size
        while start < len(rows):
            piece = rows[start : start + window]
            try:
                picked = slice(None) if len(piece) == self.size else piece
                yield picked, call(picked)
                start, window = start + len(piece), 2 * window
            except InputError as error:
                if not isinstance(error.row, int):
                    raise
                self.blame(int(piece[error.row]), error)
                if not self.keep_going:
                    return
                if error.row:
                    yield piece[: error.row], call(piece[: error.row])
                start, window = start + error.row + 1, 64  # where one row is bad, others may be


def not_cards(cards: CardArray) -> Array:
    """Which cells could not be read as cards, as a range cannot: their first byte is no card."""
    first = cards[..., 0].copy()  # since NumPy compares far quicker without strides
    found: Array = (first >= CARDS) & (first != NO_CARD)
    return found


def by_seat(holes: Sequence[CardArray]) -> CardArray:
    """As np.stack on the second axis, which is slow for rows so short."""
    rows, size = holes[0].shape
    joined = np.empty((rows, len(holes) * size), np.uint8)
    for seat, hole in enumerate(holes):
        narrow(hole, 0, joined, seat * size)
    return joined.reshape(rows, len(holes), size)


def in_any_seat(marks: Array) -> Array:
    """As `any` along the second axis, which is slow for rows so short."""
    found: Array = reduce(np.logical_or, marks.T)
    return found


def _joined(*cells: Any) -> Any:
    cards = list(chain(*map(_as_parts, cells)))
    return " ".join(cards) if all(type(card) is str for card in cards) else cards


def _as_parts(cell: Any) -> list[Any]:
    if isinstance(cell, str):
        return [cell] if cell.strip(" \t-[]") else []
    return [] if is_missing(cell) else list(cell) if is_iterable(cell) else [cell]


def cell_error(error: InputError | TypeError) -> InputError:
    """A cell of the wrong type is bad data, not a mistake in the call."""
    return error if isinstance(error, InputError) else bad_cell(str(error))


def _why_no_cards(cell: Any, role: str, most: int, variant: Variant | None) -> InputError:
    """With a `variant`, it may suggest another that the hole would fit."""
    try:
        if role.startswith("hand"):
            refuse_range(cell)
        count = len(parse_cell(cell))
        hint = omaha_hint(variant, count) if variant else ""
        return bad_cell(f"there are {count} cards, and the most is {most}{hint}")
    except (InputError, TypeError) as error:
        if role == "dead" and not re.search("[A-Za-z]", str(cell)):
            return bad_cell(f"{error}; for money, map it with --column dead_money=NAME")
        return cell_error(error)
