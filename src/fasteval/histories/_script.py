"""A recorded hand at each stage of reading: its text, its heading, and what there is to play."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cache, partial
from operator import attrgetter
from typing import Any, Literal, NamedTuple, TypeAlias

from fasteval._core.pots import MAX_CHIPS
from fasteval._model.money import EXACT
from fasteval._model.variant import Variant
from fasteval.game._stakes import Structure

UNKNOWN_STACK = MAX_CHIPS
FAULT = "fault"  # the format of a HandText whose text says why there is no hand

Money: TypeAlias = int | Decimal

StepKind: TypeAlias = Literal[
    "fold",  # at any time, as sites allow
    "fold_in_turn",
    "call",  # the chips that it adds: 0 for a check, and None if they are not stated
    "add",  # a call, bet or raise, by the chips that it adds
    "total",  # the same, by the seat's total for the street
    "raise_to",
    "deal",  # a whole hole
    "show",  # some or all of one
    "muck",
    "board",  # some more of its cards
    "flop",  # which starts another run if it is dealt again, as do the next two
    "turn",
    "river",
    "later_board",  # a whole one, if the hand was run more than once
]
# A kind, a seat, its chips or cards, and its line or its number among a PHH's actions.
Step: TypeAlias = tuple[StepKind, int, Any, int]


class HandText(NamedTuple):
    """One hand's own part of a file, so that a broken hand spoils no other."""

    file: str
    format: str
    line: int
    text: str
    context: str = ""  # what the rest of the file says about it
    lines: Sequence[int] = ()  # where each of its lines stood, if they were not in a row


class QuickToPickle:
    """For a dataclass with slots that crosses between processes with every hand."""

    __slots__: tuple[str, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), attrgetter(*self.__slots__)(self)


@dataclass(slots=True)
class Heading(QuickToPickle):
    """What tells a hand from others. A reader fills it in as far as it gets."""

    file: str
    hand: str = ""
    site: str | None = None
    time: datetime | None = None
    variant: str | None = None
    currency: str | None = None
    hero: str | None = None
    identity: str | None = None  # the same for every copy of the hand


def identity_at_site(site: str, hand: str, time: datetime | None) -> str:
    """Poker Now's numbers start again in each game, and trackers export every hand under one."""
    is_unique = site != "pokernow" and hand != "1111111111"
    return f"{site} {hand}" if is_unique else f"{site} {hand} {time}"


class Payments(NamedTuple):
    """What a record says was paid, in chips. Lists are by seat."""

    collected: Sequence[Money] | None  # from the pots, after fees
    finishing_stacks: Sequence[Money | None] | None = None
    returned: Sequence[int] | None = None  # uncalled chips, where the record mentions them
    collects_refunds: bool = False  # whether other uncalled chips are usually in `collected`
    payouts: Sequence[tuple[int, int]] = ()  # seats and chips, of which one may be a refund
    fees: int | None = None
    may_omit_fees: bool = True
    pot: int | None = None
    pot_is_net: bool = False  # of the fees
    rounding: int = 0  # the most that the site may be out by
    side_bets: Sequence[int] | None = None  # won or lost outside the pots
    cashed_out: dict[int, int] | None = None  # in place of the seat's share of the pots
    are_cut_off: bool = False


class Script(NamedTuple):
    """A hand in whole chips. Seats run from the button's left."""

    variant: Variant
    structure: Structure
    players: list[str]
    stacks: list[int]
    places: int  # a chip is 10 ** -places of the file's unit
    big_blind: int
    steps: list[Step]
    payments: Payments
    cap: int = 0  # on what a seat puts in, if there is one
    possible_cap: int = 0  # where the site names none: the most that a seat put in
    names_limit: bool = True
    action_texts: Sequence[str] = ()  # of a PHH
    source: str = ""  # a PHH's own text, as a file of one hand

    @property
    def stacks_in_play(self) -> list[int]:
        return [min(stack, self.cap) for stack in self.stacks] if self.cap else self.stacks

    def money(self, chips: Money) -> Money:
        amount: Money = money_of(self.places)(chips)
        return amount


class NotPlayed(Exception):
    """A hand that is well written, but has nothing to play."""

    def __init__(self, status: Literal["other_game", "stopped_early"], cause: str) -> None:
        self.status, self.cause = status, cause


@cache
def money_of(places: int) -> Callable[[Money], Any]:
    """Turns chips into the file's own units."""
    if not places:
        return lambda chips: chips
    return partial(EXACT.multiply, Decimal(f"1e-{places}"))
