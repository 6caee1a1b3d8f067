"""Who a name in a history stands for."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from fasteval._base.arguments import is_listing
from fasteval._base.errors import quote
from fasteval._base.messages import bad_argument

BIG_BLINDS = "bb"  # the currency of a tournament's totals, since its chips change in worth

Names: TypeAlias = str | Iterable[str] | None
Person: TypeAlias = tuple[str, str | None]  # a name, and the site if it is of one

_NUMBERED_SEAT = r"(?i:p|player ?)(?:1[0-5]|[0-9])"  # on any site that is not listed here
_ANONYMOUS = {
    "ignition": r".*",  # positions
    "ggpoker": r"[0-9a-f]{5,8}",  # which change from table to table
    "winamax": r"(?i:incognito) ?[0-9]+",
    **dict.fromkeys(("pokerstars", "wpn", "888poker", "pokernow"), ""),
}


@lru_cache(maxsize=256)
def anonymous_names(site: str | None, venue: str | None) -> re.Pattern[str] | None:
    """Those that stand for a seat, which has someone else in another hand."""
    patterns = _ANONYMOUS.get(venue or "", _NUMBERED_SEAT), r"p[0-9]+" * (site == "phh")
    return re.compile("|".join(filter(None, patterns))) if any(patterns) else None


class Chosen:
    """The names that a caller asks about. Several are those of one person."""

    def __init__(self, names: Names, argument: str) -> None:
        if not (names is None or isinstance(names, str) or is_listing(names)):
            raise TypeError(f"{argument} must be a name or a list, not {type(names).__name__}")
        listed = [names] if isinstance(names, str) else [] if names is None else list(names)
        if not all(isinstance(name, str) for name in listed):
            raise TypeError(f"{argument} must hold only names")
        if names is not None and not listed:
            raise bad_argument(argument, f"{argument} names nobody")
        self.names, self._argument = dict.fromkeys(listed), argument
        self.joined = " + ".join(self.names) if len(listed) > 1 else None
        self._found: set[str] = set()

    def person(self, name: str, venue: str | None) -> Person:
        if name in self.names:
            self._found.add(name)
        return (self.joined, None) if self.joined else (name, venue)

    def check_all_were_found(self) -> None:
        for name in self.names:
            if name not in self._found:
                cause = f"no hand with a result has the player {quote(name)}"
                raise bad_argument(self._argument, cause)


def note_on_left_out(left_out: int, seen: int, anonymous: int, without_hero: int = 0) -> str:
    lacks = []
    if left_out:
        lacks.append(f"{left_out:,} of {seen:,} hands, for lack of a result")
    if without_hero:
        lacks.append(f"{without_hero:,} hand{'s' * (without_hero > 1)} with no hero")
    if anonymous:
        lacks.append(f"{anonymous:,} anonymous seat{'s' * (anonymous > 1)}")
    return f"These totals leave out {', and '.join(lacks)}." if lacks else ""
