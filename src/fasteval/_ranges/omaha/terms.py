"""What one term of an Omaha range stands for, such as AxKx, [A-T]ss or JT98-8765.

A term becomes alternatives. Each is a few patterns, and a pattern is the set of cards that match
it, with bit i for card i.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from fasteval._base.messages import bad_range
from fasteval._model.cards import RANKS, SUITS

Patterns = tuple[int, ...]

_RANK_VARIABLES, _SUIT_VARIABLES = "RON", "wxyz"
_ANY = "*"
_OF_RANK = {rank: 0xF << 4 * at for at, rank in enumerate(RANKS)}
_OF_SUIT = {suit: 0x1111111111111 << at for at, suit in enumerate(SUITS)}
_EVERY_CARD = sum(_OF_RANK.values())

_SUIT = f"[{SUITS}{_SUIT_VARIABLES}]"
_CARD = re.compile(rf"\*|([{RANKS}{_RANK_VARIABLES}]|\[[^\]]*\])({_SUIT}?)|({_SUIT})")
_RUN = re.compile(r"((?:[^-+\[]|\[[^\]]*\])+)(?:([-+])(.*))?")
_SHAPE = re.compile(r"(.+?)(ds|ss|[rR])")
_FILLED_WITH_X = re.compile(f"([{RANKS}]+)(x+)")
_CARDS_AND_X = re.compile(f"((?:[{RANKS}][{SUITS}]?)+)(xx+)")
_AS_IN_HOLDEM = re.compile(rf"([{RANKS}]{{2,}})(ds|ss|s|o)(?:\**|x+)")
# Only the rank variables have a case of their own, so that the o of AKo is never one.
_SPELLINGS = str.maketrans("tjqkaCDHSWXYZ♣♦♥♠♧♢♡♤–", "TJQKAcdhswxyzcdhscdhs-", "\ufe0f")
_SHAPES = {"ds": "xxyy", "ss": "xxyz!xxyy", "r": "*!xx"}


class _Card(NamedTuple):
    rank: str  # a rank, a variable, a list in brackets, or _ANY
    suit: str


class Term(NamedTuple):
    alternatives: set[Patterns]  # without the cards that may be any
    shape: str  # range text that its holes must also match, or ""
    work: int  # how many choices of variables it took


def read_term(text: str, hole_size: int) -> Term:
    run = _RUN.fullmatch(text.translate(_SPELLINGS).replace("10", "T"))
    if not run:
        raise bad_range("expected cards like AA, AxKx, JT98-8765 or [A-T]")
    ends = [_read_end(end, hole_size) for end in run.group(1, 3) if end]
    shapes = {shape for _, shape in ends if shape}
    if len(shapes) > 1 or (run[2] == "+" and run[3]):
        raise bad_range("a run is like JJ+, AKQJ- or KK-TT, and both its ends have the same suits")
    steps = _steps([cards for cards, _ in ends], run[2])
    found = [patterns for cards in steps for patterns in _with_every_value(cards)]
    return Term(set(found), _SHAPES[shapes.pop()] if shapes else "", len(found))


def _read_end(text: str, hole_size: int) -> tuple[list[_Card], str]:
    """Its cards, and the shape that follows a whole hole."""
    shaped = _SHAPE.fullmatch(text) if hole_size > 1 else None
    if shaped and len(cards := _cards(shaped[1], hole_size)) == hole_size:
        return cards, shaped[2].lower()
    if hole_size > 1 and (doubtful := _AS_IN_HOLDEM.fullmatch(text)):
        raise bad_range(_readings(*doubtful.groups()))
    if len(cards := _cards(text, hole_size)) > hole_size:
        holder = "brackets fill one, as in [A,K]" if hole_size == 1 else f"a hole has {hole_size}"
        raise bad_range(f"it has {len(cards)} cards, but {holder}")
    return cards, ""


def _readings(ranks: str, letters: str) -> str:
    if letters == "o":
        return f"o is not offsuit here; write {ranks}!xx for no suited cards, or {ranks} for any"
    if letters == "s":
        suited, spade = f"{ranks[0]}x{ranks[1]}x{ranks[2:]}", f"{ranks[-1]}s{ranks[:-1]}"
        if ranks[0] == ranks[1]:
            suited = f"{ranks}:xx"
        return f"tools disagree about it; write {suited} for suited, or {spade} for a spade"
    as_suits = f"{ranks[-1]}{letters}{ranks[:-1]}"
    return f"write {ranks}${letters} for the shape of the hole, or {as_suits} for those suits"


def _cards(text: str, hole_size: int) -> list[_Card]:
    if len(text) == hole_size and (filled := _FILLED_WITH_X.fullmatch(text)):
        text = filled[1] + _ANY * len(filled[2])
    _refuse_doubtful_x(text, hole_size)
    if unknown := _CARD.sub("", text):
        is_number = unknown[0] in "01."
        hint = "a weight is written like AA@50" if is_number else "it is no rank, suit or variable"
        raise bad_range(f"{unknown[0]!r} does not fit here: {hint}")
    return [_Card(rank or _ANY, suit or alone or _ANY) for rank, suit, alone in _CARD.findall(text)]


def _refuse_doubtful_x(text: str, hole_size: int) -> None:
    """Where x's bring a hole to four cards or more, as in AsAhxx, or in AAxx with five."""
    if not (parts := _CARDS_AND_X.fullmatch(text)):
        return
    named, filled = parts[1], len(parts[2])
    if 4 <= sum(letter in RANKS for letter in named) + filled <= hole_size:
        free, suited = named + "*" * filled, named + "y" * filled
        raise bad_range(f"write {free} for any other cards, or {suited} for suited ones")


def _steps(ends: list[list[_Card]], sign: str | None) -> Iterator[list[_Card]]:
    """Every step of a run. The ranks in which its ends differ move together."""
    first = ends[0]
    ranks = {at: RANKS.index(card.rank) for at, card in enumerate(first) if card.rank in _OF_RANK}
    shifts: Iterable[int] = [0]
    if sign and not ranks:
        raise bad_range("a run needs ranks to move")
    if len(ends) == 2:
        ranks = {at: rank for at, rank in ranks.items() if first[at] not in ends[1][at : at + 1]}
        reaching = (by for by in range(-12, 13) if _moved(first, ranks, by) == ends[1])
        if (distance := next(reaching, None)) is None:
            raise bad_range("the ends of a run must have the same suits and gaps, as in JT98-8765")
        shifts = range(min(distance, 0), max(distance, 0) + 1)
    elif sign == "+":
        shifts = range(13 - max(ranks.values()))
        if len(shifts) == 1 and min(ranks.values()) < 13 - len(ranks):
            raise bad_range("a plus raises every rank, and an ace cannot rise; write it like AK-AT")
    elif sign == "-":
        shifts = range(-min(ranks.values()), 1)
    return (_moved(first, ranks, by) for by in shifts)


def _moved(cards: list[_Card], ranks: dict[int, int], by: int) -> list[_Card]:
    """No cards, if a rank would leave the deck."""
    if not all(0 <= rank + by < len(RANKS) for rank in ranks.values()):
        return []
    moved = {at: _Card(RANKS[rank + by], cards[at].suit) for at, rank in ranks.items()}
    return [moved.get(at, card) for at, card in enumerate(cards)]


def _with_every_value(cards: list[_Card]) -> Iterator[Patterns]:
    cards = [card for card in cards if card != (_ANY, _ANY)]
    ranks = _choices([card.rank for card in cards], _RANK_VARIABLES, _OF_RANK)
    suits = _choices([card.suit for card in cards], _SUIT_VARIABLES, _OF_SUIT)
    for of_ranks, of_suits in product(ranks, suits):
        yield tuple(sorted(map(int.__and__, of_ranks, of_suits)))


def _choices(symbols: Sequence[str], variables: str, values: dict[str, int]) -> set[Patterns]:
    """Variables differ from each other, and from the values that are named."""
    used = [variable for variable in variables if variable in symbols]
    free = [cards for value, cards in values.items() if value not in symbols]
    known = {_ANY: _EVERY_CARD, **values}
    known |= {symbol: _in_brackets(symbol) for symbol in symbols if symbol[0] == "["}
    return {
        tuple(map((known | dict(zip(used, chosen, strict=True))).__getitem__, symbols))
        for chosen in permutations(free, len(used))
    }


def _in_brackets(text: str) -> int:
    """One card out of a list like [A-T,2s]."""
    cards = 0
    for item in text[1:-1].replace(" ", "").split(","):
        if not re.fullmatch(rf"[-+{RANKS}{SUITS}]+", item):
            raise bad_range("brackets hold ranks, suits and cards, as in [A-T] or [As,Ks]")
        for (pattern,) in read_term(item, 1).alternatives:
            cards |= pattern
    return cards
