"""How a site that writes a line for each event is described.

A pattern is a regular expression for a whole line, in which single spaces stand for any run of
them, `@` for a seated player, and a word in braces for one of `FIELDS`.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from fasteval._core.cards import parse_cards
from fasteval.histories._formats.amounts import AMOUNT, hundredths
from fasteval.histories._formats.events import Customs

PLAYER = "\0"  # takes the place of a name. No text file holds one
Meaning = tuple[tuple[str, Any], ...]  # the events of a line: each one's kind and value

_AMOUNTS = (
    *("ante", "small_blind", "big_blind", "dead", "post", "straddle"),  # as `forced_bets` has them
    *("call", "add", "total"),  # as `StepKind` has them
    *("returned", "won", "pot", "fee", "house_money", "cashed_out", "side_win", "side_loss"),
)
_CARDS = ("hero_cards", "show", "flop", "turn", "river")
_MARKS = ("fold", "check", "muck", "button", "cancelled")  # which match no text
FIELDS = {
    **dict.fromkeys(_AMOUNTS, f"({AMOUNT})"),
    **dict.fromkeys(_CARDS, r" ?([\w♠♥♦♣][\w♠♥♦♣, ]*?) ?"),
    **dict.fromkeys(_MARKS, "()"),
    # The rest make no event.
    "amount": f"(?:{AMOUNT})",
    "anyone": rf"(?:{PLAYER}|[^{PLAYER}]+)",  # seated or not
    "text": rf"[^{PLAYER}]*",
}
_FIELD = re.compile(r"\{([a-z_]+)\}")
_GROUP = re.compile(r"(?<!\\)\((?!\?)")


def _unchanged(text: str) -> str:
    return text


class Site(NamedTuple):
    name: str
    start: str  # finds a hand's first line, and has no groups
    header: str  # matches from there, with the groups hand and game, and those of a time
    seat: str  # a whole line, with groups for its number, its player and {amount}
    lines: tuple[str, ...]  # patterns
    tournament: str  # is found before the seats of a tournament's hand
    customs: Customs
    currency: str | None = "play"  # where amounts show none
    hero: str | None = None  # where no line deals cards to the hero alone
    tidy_hand: Callable[[str], str] = _unchanged  # must keep every line
    tidy_cards: Callable[[str], str] = _unchanged


class Meanings(dict[str, Meaning | None]):
    """What lines mean once a name has become PLAYER, or None if they fit no pattern."""

    _MOST_KEPT = 20_000

    def __init__(self, site: Site) -> None:
        self._tidy_cards = site.tidy_cards
        self._kinds: dict[int | None, list[str]] = {}  # by the group around a pattern
        branches, group = [], 1
        for pattern in site.lines:
            kinds = [name for name in _FIELD.findall(pattern) if name in _AMOUNTS + _CARDS + _MARKS]
            self._kinds[group], group = kinds, group + 1 + len(kinds)
            plain = _GROUP.sub("(?:", pattern).replace("@", PLAYER)
            branches.append(f"({_FIELD.sub(lambda field: FIELDS[field[1]], plain)})")
        self._patterns = re.compile("|".join(branches))

    def __missing__(self, line: str) -> Meaning | None:
        meaning = None
        if match := self._patterns.fullmatch(" ".join(line.split())):
            kinds = enumerate(self._kinds[match.lastindex], start=(match.lastindex or 0) + 1)
            meaning = tuple(
                [self._event(kind, text) for at, kind in kinds if (text := match[at]) is not None]
            )
        if len(self) >= self._MOST_KEPT:
            self.clear()
        self[line] = meaning
        return meaning

    def _event(self, kind: str, text: str) -> tuple[str, Any]:
        if kind in _CARDS:
            return kind, parse_cards(self._tidy_cards(text))
        if kind in _MARKS:
            return ("call", 0) if kind == "check" else (kind, None)
        return kind, hundredths(text)
