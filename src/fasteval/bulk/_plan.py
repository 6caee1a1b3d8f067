"""Matches a table's column names to the roles that jobs know."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fasteval._errors import InputError, quote
from fasteval._rows import MAX_SEATS

_SEAT_ROLE = re.compile(r"(hand|bet)([0-9]{1,3})")
_OTHER_ROLES = ("cards", "board", "dead", "folded", "button", "dead_money")
# Columns that no job reads, but whose neglect would give a wrong answer.
_BOARD_LIKE = re.compile(r"flop(cards?)?[0-9]?|community.*|board(s|cards|[0-9])|tablecards")
_LATER_STREET = re.compile(r"(turn|river)(card)?")
_FOLDED_LIKE = re.compile(r"fold(ed)?[0-9]+|(hand|seat)[0-9]+folded|folds|foldedseats")


class Settings(NamedTuple):
    columns: dict[str, str]
    prefix: str
    keep_going: bool
    workers: int
    decimal_mark: str = "."  # or ",", or "" where only the amount itself can tell


def _plain(name: object) -> str:
    return "".join(filter(str.isalnum, str(name))).casefold()


def _role(name: object) -> str | None:
    plain = _plain(name).replace("deadcards", "dead")
    if match := _SEAT_ROLE.fullmatch(plain):
        return f"{match[1]}{int(match[2])}"
    return next((role for role in _OTHER_ROLES if _plain(role) == plain), None)


def recognised(names: Iterable[str], columns: dict[str, str]) -> int:
    """How many of these names a job might read: a header has some, a title has none."""
    mapped = {_plain(name) for name in columns.values()} - {""}
    return sum(_role(name) is not None or _plain(name) in mapped for name in names)


class Plan:
    """Where each role is among the columns."""

    def __init__(self, names: Sequence[object], columns: dict[str, str]) -> None:
        self.names = [str(name) for name in names]
        mapped = {}
        for role, name in columns.items():
            if (known := _role(role)) is None:
                raise InputError(
                    f"{quote(role)} is no role: they are hand1..., bet1..., "
                    + ", ".join(_OTHER_ROLES)
                )
            mapped[known] = [] if name == "" else self._named(str(name))
        taken = {at for places in mapped.values() for at in places}
        self._places: dict[str, list[int]] = {}
        for at, name in enumerate(self.names):
            if (known := _role(name)) and at not in taken:
                self._places.setdefault(known, []).append(at)
        self._places |= mapped
        self._mapped = set(mapped)

    def _named(self, wanted: str) -> list[int]:
        exact = [at for at, name in enumerate(self.names) if name == wanted]
        loose = [at for at, name in enumerate(self.names) if _plain(name) == _plain(wanted)]
        if not loose:
            raise InputError(f"there is no column {quote(wanted)}{self._listing()}")
        return exact or loose

    def _listing(self) -> str:
        shown = ", ".join(quote(name, 20) for name in self.names[:12])
        return f"; the columns are {shown}{', ...' * (len(self.names) > 12)}" if shown else ""

    def find(self, role: str) -> int | None:
        places = self._places.get(role, [])
        if len(places) > 1:
            first, second = (quote(self.names[at]) for at in places[:2])
            raise InputError(f"the columns {first} and {second} could both be {role}")
        return places[0] if places else None

    def require(self, *roles: str) -> None:
        for role in roles:
            if self.find(role) is None:
                raise InputError(f"there is no column {role}{self._listing()}")

    def check_board(self) -> None:
        has_board = "board" in self._places
        if not has_board:
            self._refuse_any(_BOARD_LIKE, "board", "the whole board")
        # Beside a flop column, turn and river only repeat the board. Without one they add to it.
        if not has_board or not any(_BOARD_LIKE.fullmatch(_plain(name)) for name in self.names):
            self._refuse_any(_LATER_STREET, "board", "the whole board")

    def check_folded(self) -> None:
        if "folded" not in self._places:
            self._refuse_any(_FOLDED_LIKE, "folded", "the folded seats' numbers")

    def _refuse_any(self, pattern: re.Pattern[str], role: str, content: str) -> None:
        for name in self.names:
            if role not in self._mapped and pattern.fullmatch(_plain(name)):
                raise InputError(
                    f"the column {quote(name)} would be ignored; map {role} to one column with "
                    f"{content} (--column {role}=NAME), or to nothing if there is none"
                )

    def seats(self, kind: str) -> int:
        """The highest seat that has a column of this kind, "hand" or "bet"."""
        matches = (_SEAT_ROLE.fullmatch(role) for role, places in self._places.items() if places)
        numbers = [int(match[2]) for match in matches if match and match[1] == kind]
        for number in numbers:
            if not 1 <= number <= MAX_SEATS:
                raise InputError(
                    f"there is a column {kind}{number}, but seats run from 1 to {MAX_SEATS}"
                )
        return max(numbers, default=0)

    def check_free(self, added: Iterable[str]) -> None:
        existing = {name.strip().casefold() for name in self.names}
        for name in added:
            if name.casefold() in existing:
                raise InputError(
                    f"the input already has a column {quote(name)}; give the results a --prefix"
                )
