"""A spot is the cards of one hand: the holes, the board and the dead cards."""

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple, TypeVar

from fasteval._cards import check_deal, optional_cards, read_board, read_hole
from fasteval._errors import InputError, about
from fasteval._rows import CardRows, HoleRows, check_seat_count
from fasteval._types import CardArray, Cards, Rows

_T = TypeVar("_T")


class Spot(NamedTuple):
    """Checked cards. A seat without cards has the hole ()."""

    holes: list[tuple[int, ...]]
    board: tuple[int, ...]
    dead: tuple[int, ...]


def per_seat(entries: Iterable[_T], name: str, seats: int | None = None) -> list[_T]:
    """One entry for each of 2 to 10 seats, or of exactly so many."""
    if type(entries) is not list and (
        isinstance(entries, str | bytes | Set | Mapping) or not isinstance(entries, Iterable)
    ):
        raise TypeError(
            f"{name} must be a list with an entry per seat, not {type(entries).__name__}"
        )
    listed = list(entries)
    if seats is not None and len(listed) != seats:
        raise InputError(f"there are {seats} seats, but {len(listed)} {name}")
    check_seat_count(len(listed))
    return listed


def read_spot(holes: Iterable[Cards | None], board: Cards | None, dead: Cards | None) -> Spot:
    spot = Spot(
        [read_hole(hole, seat) for seat, hole in enumerate(per_seat(holes, "holes"))],
        read_board(board),
        optional_cards(dead, "dead"),
    )
    check_deal(dict(enumerate(spot.holes)), spot.board, spot.dead, sum(map(bool, spot.holes)))
    return spot


class SpotRows:
    """The card arguments of a `_many` call."""

    def __init__(self, holes: Rows, boards: Rows, dead: Rows) -> None:
        self._holes = HoleRows(holes)
        self.rows, self.seats = self._holes.rows, self._holes.seats
        self._boards = CardRows.beside(boards, "boards", 5, self.rows)
        self._dead = CardRows.beside(dead, "dead", 52, self.rows)

    def read(self, start: int, stop: int) -> tuple[CardArray, CardArray, CardArray]:
        """Unchecked bytes, for a kernel."""
        holes, boards, dead = self._holes, self._boards, self._dead
        return holes.read(start, stop), boards.read(start, stop), dead.read(start, stop)

    def checked(self, row: int) -> Spot:
        """One row, checked as a single call would."""
        holes = self._holes.holes(row)
        with about("board"):
            board = self._boards.cards(row)
        with about("dead"):
            dead = self._dead.cards(row)
        return read_spot(holes, board, dead)
