"""What the readers of hands and the views of their records share."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any, Literal, NamedTuple, TypeAlias

from fasteval._core.pots import MAX_CHIPS

UNKNOWN_STACK = MAX_CHIPS
FAULT = "fault"  # the format of a HandText whose text says why there is no hand
UNNUMBERED = "unknown"  # a tournament

Money: TypeAlias = int | Decimal
# One of the core's KINDS, a seat, its chips or cards, and its line or number among a PHH's actions.
Event: TypeAlias = tuple[str, int, Any, int]


class HandText(NamedTuple):
    """One hand's own part of a file, so that a broken hand spoils no other."""

    file: str
    format: str
    line: int
    text: str
    context: str = ""  # what the rest of the file says about it
    lines: Sequence[int] = ()  # where each of its lines stood, if they were not in a row


class NotPlayed(Exception):
    """A hand that is well written, but has nothing to play."""

    def __init__(self, status: Literal["other_game", "stopped_early"], cause: str) -> None:
        self.status, self.cause = status, cause


def identity_at_site(site: str, hand: str, time: datetime | None) -> str:
    """Poker Now's numbers start again in each game, and trackers export every hand under one."""
    is_unique = site != "pokernow" and hand != "1111111111"
    return f"{site} {hand}" if is_unique else f"{site} {hand} {time}"
