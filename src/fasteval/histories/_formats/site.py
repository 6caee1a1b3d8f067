"""How a site that writes a line for each event is described.

A pattern is a regular expression for a whole line, in which single spaces stand for any run of
them, `@` for a seated player, and a word in braces for one of `FIELDS`. It is matched against the
line's shape, in which every digit is 2 and every card in square brackets is 2c. Case is free, and
so are spaces beside brackets, and an ending that moves no money, such as "(timeout)."
"""

import re
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any, NamedTuple

from fasteval._core.cards import parse_cards
from fasteval._core.histories import PLAYER, Field, Transcript
from fasteval.histories._formats.amounts import AMOUNT, hundredths
from fasteval.histories._formats.transcripts import Customs

# Each is one of the core's KINDS of event, but for "check", and for "stack", which a seat has.
_AMOUNTS = (
    *("ante", "small_blind", "big_blind", "dead", "post", "straddle", "call", "add", "total"),
    *("returned", "won", "pot", "fee", "house_money", "cashed_out", "side_win", "side_loss"),
    *("level_small", "level_big", "level_ante", "won_in_summary", "stack"),
)
_CARDS = ("hero_cards", "hole", "show", "flop", "turn", "river", "board")
_MARKS = (  # which match no text
    *("fold", "check", "hides", "muck", "button", "cancelled", "dealt", "all_in"),
    *("no_small_blind", "level_is_bets", "rounded_pot"),
)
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
_OPENING_BRACKET = re.compile(r"(?<!\^)( \??)?(\\[\[(])(?!\?)")
_CLOSING_BRACKET = re.compile(r"(\\[\])])(?!\?)")
_REMARK = rf" ?\((?:[^()\d{PLAYER}]|\d++ ?(?:sec|min))*\)"  # any other number may be money
_ENDING = rf"(?: and is all-in| and has reached the {AMOUNT} cap|{_REMARK})*\.?"
_SPACE = re.compile(r"(\[(?:\\.|[^\]])*\]|\\.| [*+?])| ")  # outside sets, and not yet counted


def with_any_spaces(pattern: str) -> str:
    """For a pattern that meets the text itself, and not its shape."""
    return _SPACE.sub(lambda found: found[1] or " +", pattern)


class Site(NamedTuple):
    name: str
    start: str  # finds a hand's first line, and has no groups
    header: str  # matches from there, with the groups hand and game, and those of a time
    seat: str  # the pattern of what follows a seat's number and name
    lines: tuple[str, ...]  # patterns
    tournament: str  # matches from the start of a tournament's hand, before the seats
    customs: Customs
    currency: str | None = "play"  # where amounts show none
    hero: str | None = None  # where no line deals cards to the hero alone
    play_money: str = r"\( ?(?:play money|practice play) ?\)"  # is found before the seats
    tournament_line: str | None = None  # is found in a tournament whose opening does not tell
    add_unseated: Callable[[Transcript, str], None] | None = None  # where some act with no seat
    tidy_hand: Callable[[str], str] | None = None
    tidy: Callable[[Transcript], None] | None = None  # once its lines are read
    tidy_cards: Callable[[str], str] | None = None


class Patterns:
    """Finds the fields in a shape of line."""

    def __init__(
        self, patterns: Iterable[str], tidy_cards: Callable[[str], str] | None = None
    ) -> None:
        cards = (lambda text: parse_cards(tidy_cards(text))) if tidy_cards else parse_cards
        # The kind of event that each field makes, and how its value is read.
        events: dict[str, tuple[str, Callable[[str], Any] | None]] = {
            **{kind: (kind, hundredths) for kind in _AMOUNTS},
            **{kind: (kind, cards) for kind in _CARDS},
            **{kind: (kind, None) for kind in _MARKS},
            "stack": ("add", hundredths),
            "check": ("call", lambda _: 0),
        }
        self._fields: dict[int | None, Any] = {}  # by the group that ends their pattern
        branches, groups = [], count(1)
        for pattern in patterns:
            names = filter(events.__contains__, _FIELD.findall(pattern))
            fields = [(next(groups), *events[name]) for name in names]
            self._fields[next(groups)] = fields
            plain = _GROUP.sub("(?:", pattern).replace("@", PLAYER)
            plain = _CLOSING_BRACKET.sub(r" ?\1", _OPENING_BRACKET.sub(r" ?\2 ?", plain))
            branches.append(_FIELD.sub(lambda field: FIELDS[field[1]], plain) + "()")
        self._patterns = re.compile(f"(?:{'|'.join(branches)}){_ENDING}", re.IGNORECASE)

    def __call__(self, shape: bytes) -> tuple[Field, ...] | None:
        """None if it fits no pattern."""
        if not (match := self._patterns.fullmatch(text := shape.decode())):
            return None
        return tuple(
            Field(kind, *_in_bytes(text, match.span(group)), read is hundredths, read)
            for group, kind, read in self._fields[match.lastindex]
            if match[group] is not None
        )


def _in_bytes(text: str, span: tuple[int, int]) -> tuple[int, int]:
    return len(text[: span[0]].encode()), len(text[: span[1]].encode())
