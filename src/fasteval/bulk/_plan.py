"""Matches a table's column names to the roles that jobs know."""

import re
from collections.abc import Iterable, Mapping, Sequence

from fasteval._base.arguments import check_choice
from fasteval._base.errors import quote
from fasteval._base.messages import bad_columns
from fasteval._base.threads import thread_count
from fasteval._model.money import CURRENCY
from fasteval._model.seats import MAX_SEATS
from fasteval._model.variant import VARIANTS, variant_named

_SEAT_ROLE = re.compile(r"(hand|bet)([0-9]{1,3})")
_OTHER_ROLES = (
    *("cards", "board", "dead", "folded", "button", "dead_money", "allin_street", "variant"),
    "hole",  # stands for hand1, in a table with a row for each player
    "ignore",  # columns that are meant to be left unread
)
_JOINING_ROLE = re.compile(r"hand[0-9]+|hole|cards|board|dead|folded|dead_money|ignore")
# The tables of hand histories have any text in these: a player may be called AA, and may fold.
_ABOUT_THE_HAND = (
    *("file", "site", "venue", "hand", "tournament"),
    *("cause", "player", "position", "action"),
)
_MONEY = rf"\W*(?:{CURRENCY}|bbs?|chips|blinds?|amount|pot)\W*"
DEAD_AMOUNT = re.compile(rf"(?i)\W*dead_?{_MONEY}|{_MONEY}dead\W*")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")


class Settings:
    """The keywords that all jobs take, checked."""

    def __init__(
        self,
        columns: Mapping[str, str] | None,
        prefix: str,
        keep_going: bool,
        workers: int,
        variant: str,
        decimal: str | None = None,
    ) -> None:
        thread_count(workers)
        check_choice(decimal, "decimal", [None, ".", ","])
        self.columns, self.prefix, self.keep_going = {**(columns or {})}, prefix, keep_going
        self.workers, self.variant, self.decimal_mark = workers, variant_named(variant), decimal


def _plain(name: object) -> str:
    return "".join(filter(str.isalnum, str(name))).casefold()


def role_of(name: object) -> str | None:
    if DEAD_AMOUNT.fullmatch(str(name)):
        return None
    plain = _plain(name).replace("deadcards", "dead")
    if match := _SEAT_ROLE.fullmatch(plain):
        return f"{match[1]}{int(match[2])}"
    return next((role for role in _OTHER_ROLES if _plain(role) == plain), None)


def recognised(names: Iterable[str], columns: dict[str, str]) -> int:
    """How many of these names a job might read: a header has some, a title has none."""
    mapped = {_plain(part) for name in columns.values() for part in (name, *str(name).split("+"))}
    mapped.discard("")
    # A title above the table may well name the variant.
    return sum(
        role_of(name) not in (None, "variant", "ignore") or _plain(name) in mapped for name in names
    )


def words_of(name: str) -> str:
    """Like "big blind ante 2" for BigBlindAnte2."""
    return " ".join(_WORD.findall(name)).lower()


def mapping_flag(role: str, name: str) -> str:
    return f"--column {quote(f'{role}={name}')}"


def how_to_ignore(name: str) -> str:
    return f"leave it out with {mapping_flag('ignore', name)}"


class Plan:
    """Where each role is among the columns."""

    def __init__(self, names: Sequence[object], settings: Settings) -> None:
        self.names = [str(name) for name in names]
        self.settings, self.variant = settings, settings.variant
        self._headings: dict[tuple[str, ...], str] = {}
        self._mapped: dict[str, list[int]] = {}
        for role, name in settings.columns.items():
            if (known := role_of(role)) is None:
                raise bad_columns(
                    f"{quote(role)} is no role: they are hand1..., bet1..., "
                    + ", ".join(_OTHER_ROLES)
                )
            self._mapped[known] = self._joined(str(name), known)
        taken = {at for places in self._mapped.values() for at in places}
        self._places: dict[str, list[int]] = {}
        for at, name in enumerate(self.names):
            if (known := role_of(name)) and at not in taken:
                self._places.setdefault(known, []).append(at)
        self._places |= self._mapped
        self.is_by_player = self._read_hole_as_first_hand()
        self.lacks_opponent = self.is_by_player and self.seats("hand") == 1

    def _read_hole_as_first_hand(self) -> bool:
        """Whether it is so read. Beside hand1, it is a column like any other."""
        if self.has("hand1"):
            if self._mapped.get("hole"):
                raise bad_columns("hole stands for hand1, so a table cannot have both")
        elif self.find("hole"):
            self._places["hand1"] = self._places["hole"]
            if self.is_mapped("hole"):
                self._mapped["hand1"] = self._mapped["hole"]
            return True
        self._places.pop("hole", None)
        return False

    def _joined(self, wanted: str, role: str) -> list[int]:
        """The columns that the caller maps to a role: none, one, or several like Flop+Turn."""
        is_one_name = _plain(wanted) in map(_plain, self.names) or not _JOINING_ROLE.fullmatch(role)
        parts = [wanted] if is_one_name else wanted.split("+")
        return [self._named(part, role) for part in parts] if wanted else []

    def _named(self, wanted: str, role: str) -> int:
        exact = [at for at, name in enumerate(self.names) if name == wanted]
        loose = [at for at, name in enumerate(self.names) if _plain(name) == _plain(wanted)]
        if not loose:
            raise bad_columns(f"there is no column {quote(wanted)}{self._listing()}")
        self._refuse_twins(exact or loose, role)
        return (exact or loose)[0]

    def _refuse_twins(self, places: list[int], role: str) -> None:
        if len(places) > 1:
            first, second = (quote(self.names[at]) for at in places[:2])
            raise bad_columns(f"the columns {first} and {second} could both be {role}")

    def _listing(self) -> str:
        shown = ", ".join(quote(name, 20) for name in self.names[:12])
        return f"; the columns are {shown}{', ...' * (len(self.names) > 12)}" if shown else ""

    def find(self, role: str) -> list[int]:
        """The role's column, or its several columns if it is mapped so, or none."""
        places = self._places.get(role, [])
        if role not in self._mapped:
            self._refuse_twins(places, role)
        return places

    def heading(self, roles: tuple[str, ...]) -> str:
        """These roles' columns, in words."""
        if roles not in self._headings:
            places = (at for role in dict.fromkeys(roles) for at in self.find(role))
            names = [quote(self.names[at].strip()) for at in places]
            words = f"column{'s' * (len(names) > 1)} {', '.join(names)}"
            self._headings[roles] = words if names else ""
        return self._headings[roles]

    def has(self, role: str) -> bool:
        """Whether the role has a column, or was mapped to nothing on purpose."""
        return role in self._places

    def is_mapped(self, role: str) -> bool:
        return role in self._mapped

    def is_waived(self, role: str) -> bool:
        """Whether it is mapped to nothing."""
        return self._mapped.get(role) == []

    def unread_columns(self) -> list[int]:
        """Those that no job with several seats reads, unless the caller chose another over them."""
        read = {at for role, places in self._places.items() if role != "cards" for at in places}
        return [
            at
            for at, name in enumerate(self.names)
            if at not in read
            and role_of(name) not in self._mapped
            and not (self.is_by_player and name in _ABOUT_THE_HAND)
        ]

    @property
    def may_have_low(self) -> bool:
        return self.variant.has_low or bool(self.find("variant"))

    def require(self, *roles: str) -> None:
        for role in roles:
            if not self.find(role):
                raise bad_columns(f"there is no column {role}{self._listing()}")

    def names_like(self, pattern: re.Pattern[str]) -> list[str]:
        names = (
            name for at, name in enumerate(self.names) if at not in self._places.get("ignore", ())
        )
        return [name for name in names if pattern.fullmatch(words_of(name))]

    def seats(self, kind: str) -> int:
        """The highest seat that has a column of this kind, "hand" or "bet"."""
        matches = (_SEAT_ROLE.fullmatch(role) for role, places in self._places.items() if places)
        numbers = [int(match[2]) for match in matches if match and match[1] == kind]
        variants = VARIANTS if self.find("variant") else [self.variant]
        most = max(MAX_SEATS, *(variant.most_seats for variant in variants))
        for number in numbers:
            if not 1 <= number <= most:
                raise bad_columns(
                    f"there is a column {kind}{number}, but seats run from 1 to {most}"
                )
        return max(numbers, default=0)

    def check_free(self, added: Iterable[str]) -> None:
        existing = {name.strip().casefold() for name in self.names}
        for name in added:
            if name.casefold() in existing:
                raise bad_columns(
                    f"the input already has a column {quote(name)}; give the results a --prefix"
                )
