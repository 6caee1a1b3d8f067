"""What differs between games. A variant is passed, never guessed from the number of cards."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from math import comb
from typing import Any, ParamSpec, TypeVar

from fasteval._base.errors import InputError, quote, with_other_ending
from fasteval._base.messages import bad_argument, fault
from fasteval._core.score import CoreRules
from fasteval._model.cards import BOARD_SIZE, CARDS
from fasteval._model.rankings import HIGH_HAND, SHORT_DECK, SHORT_DECK_TRIPS, Ranking
from fasteval._model.seats import MAX_SEATS

_P = ParamSpec("_P")
_T = TypeVar("_T")
_HINT = "; did you mean variant="
_WHOLE_DECK, _SIXES_UP = frozenset(range(CARDS)), frozenset(range(16, CARDS))


@dataclass(frozen=True, eq=False, repr=False)
class Variant:
    name: str
    order: str  # of starting hands, behind ranges like 15%
    deck: frozenset[int] = _WHOLE_DECK
    ranking: Ranking = HIGH_HAND
    hole_size: int = 2
    is_omaha: bool = False  # exactly two hole cards must play
    has_low: bool = False  # which wins half of every pot
    table_size: int = CARDS

    @cached_property
    def missing(self) -> tuple[int, ...]:
        """The cards that are not in the deck."""
        return tuple(card for card in range(CARDS) if card not in self.deck)

    @cached_property
    def most_seats(self) -> int:
        return min(self.table_size, (len(self.deck) - BOARD_SIZE) // self.hole_size)

    @cached_property
    def hole_count(self) -> int:
        return comb(len(self.deck), self.hole_size)

    @cached_property
    def notation(self) -> str:
        """The name of the way in which its ranges are written."""
        return "holdem" if self.has_combos else "omaha"

    @cached_property
    def has_combos(self) -> bool:
        """Whether its holes are the 1,326 of two cards, which have classes and a grid."""
        return self.hole_size == 2

    @cached_property
    def widest_hand(self) -> int:
        """The most cards that are scored as a hand beside a board."""
        return self.hole_size if self.is_omaha else 7

    @cached_property
    def core(self) -> CoreRules:
        return CoreRules(self.ranking.name, self.hole_size, self.is_omaha, self.has_low)

    def lacks(self, thing: str) -> InputError:
        return fault("not_in_variant", "variant", variant=self.name, thing=thing)

    def __reduce__(self) -> tuple[Any, ...]:
        return variant_named, (self.name,)


HOLDEM = Variant("holdem", "holdem", table_size=MAX_SEATS)
VARIANTS = (
    HOLDEM,
    Variant("omaha", "omaha", hole_size=4, is_omaha=True),
    Variant("omaha5", "omaha", hole_size=5, is_omaha=True),
    Variant("omaha6", "omaha", hole_size=6, is_omaha=True),
    Variant("omaha_hilo", "omaha_hilo", hole_size=4, is_omaha=True, has_low=True),
    Variant("omaha5_hilo", "omaha_hilo", hole_size=5, is_omaha=True, has_low=True),
    Variant("omaha6_hilo", "omaha_hilo", hole_size=6, is_omaha=True, has_low=True),
    Variant("short_deck", "short_deck", _SIXES_UP, SHORT_DECK),
    Variant("short_deck_trips", "short_deck", _SIXES_UP, SHORT_DECK_TRIPS),
)
_OTHER_NAMES = {
    "holdem": ("nlh", "nlhe", "lhe", "flh", "flhe", "plh", "plhe"),
    "omaha": ("plo", "plo4", "omaha4", "omaha hi", "omaha high", "4 card omaha"),
    "omaha5": ("plo5", "5 card omaha", "5 card plo"),
    "omaha6": ("plo6", "6 card omaha", "6 card plo"),
    "omaha_hilo": ("plo8", "o8", "nlo8", "flo8", "plo_hilo", "omaha8", "omaha h/l"),
    "omaha5_hilo": ("big_o", "5 card omaha hi/lo", "5 card omaha h/l"),
    "omaha6_hilo": ("6 card omaha hi/lo", "6 card omaha h/l"),
    "short_deck": ("6+", "6+ holdem", "six plus", "six plus holdem", "short deck holdem"),
}
_BETTING = ("nolimit", "potlimit", "fixedlimit", "limit", "nl", "pl", "fl", "")


def _plain(name: str) -> str:
    plain = "".join(letter for letter in name.lower() if letter not in " _-/'’()")
    return plain.replace("texas", "")


_BY_NAME = {
    spelling: variant
    for variant in VARIANTS
    for name in (variant.name, *_OTHER_NAMES.get(variant.name, ()))
    for limit in _BETTING
    for spelling in (name, limit + _plain(name), _plain(name) + limit)
}


def variant_named(name: str) -> Variant:
    """Whatever its case and punctuation, and with any limit before or after it."""
    if not isinstance(name, str):
        raise TypeError(f"variant must be a name like 'omaha', not {type(name).__name__}")
    found = _BY_NAME.get(name) or _BY_NAME.get(_plain(name))
    if found is None:
        names = ", ".join(variant.name for variant in VARIANTS)
        raise bad_argument("variant", f"there is no variant {quote(name)}: they are {names}")
    return found


def variant_with_low(name: str) -> Variant:
    if not (variant := variant_named(name)).has_low:
        raise variant.lacks("low; the variants with one end in _hilo")
    return variant


def omaha_hint(variant: Variant, hole_size: int) -> str:
    """For the end of a message about a hole of that size, which may be of another variant."""
    fitting = (
        other.name
        for other in VARIANTS
        if other.is_omaha and (other.hole_size, other.has_low) == (hole_size, variant.has_low)
    )
    name = next(fitting, variant.name)
    return "" if name == variant.name else f"{_HINT}{name!r} (--variant {name})?"


def holdem_only(call: Callable[_P, _T]) -> Callable[_P, _T]:
    """For a call that has no `variant`, and so must not suggest one."""

    @wraps(call)
    def without_hint(*args: _P.args, **kwargs: _P.kwargs) -> _T:
        try:
            return call(*args, **kwargs)
        except InputError as error:
            raise with_other_ending(error, _HINT, "; this is for Hold'em only") from None

    return without_hint
