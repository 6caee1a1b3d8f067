"""What one term of an Omaha range stands for, such as AxKx, [A-T]ss or JT98-8765.

A term becomes alternatives, each of which is a few patterns.
"""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from fasteval._base.messages import bad_range
from fasteval._model.cards import RANKS, SUITS
from fasteval._ranges.omaha.variables import (
    ANY,
    EVERY_CARD,
    OF_RANK,
    RANK_VARIABLES,
    SUIT_VARIABLES,
    Card,
    Patterns,
    Spend,
    with_every_value,
)

CARD_MACROS = {
    "$B": "A-J",
    "$M": "T-7",
    "$Z": "6-2",
    "$L": "A,8-2",
    "$N": "K-9",
    "$F": "K-J",
    "$R": "A-T",
    "$W": "A,5-2",
}
CARD_MACRO = rf"(?i:\$(?!n[pt])[{''.join(macro[1] for macro in CARD_MACROS)}])"

_SUIT = f"[{SUITS}{SUIT_VARIABLES}]"
_BRACKETS = r"\[[^\]]*\]"
_ANY_RANK = rf"(?<!\*)\*(?={_SUIT}(?!{_SUIT}))"  # in *s, but not in the shape of AA**ds
_CARD = re.compile(
    rf"([{RANKS}{RANK_VARIABLES}]|{_BRACKETS}|{_ANY_RANK})({_SUIT}?)|\*|({_SUIT})|([{{}}])"
)
_ONE_CARD = re.compile(rf"([{RANKS}][{SUITS}]?|[{SUITS}])(?:\+|-(?:[{RANKS}][{SUITS}]?)?)?")
_BRACED = re.compile(r"(?:[^{}]|\{[^{}]+\})*")
_RUN = re.compile(rf"((?:[^-+\[]|{_BRACKETS})+)(?:([-+])(.*))?")
_SHAPE = re.compile(r"(.+?)(ds|ss|[rR])")
_FILLED_WITH_X = re.compile(f"([{RANKS}]+)(x+)")
_CARDS_AND_X = re.compile(f"((?:[{RANKS}][{SUITS}]?)+)(xx+)")
_AS_IN_HOLDEM = re.compile(rf"([{RANKS}]{{2,}})(ds|ss|s|o)(?:\**|x+)")
# Only the rank variables have a case of their own, so that the o of AKo is never one.
_SPELLINGS = str.maketrans("tjqkaCDHSWXYZ♣♦♥♠♧♢♡♤–", "TJQKAcdhswxyzcdhscdhs-", "\ufe0f")
_SHAPES = {"ds": "xxyy", "ss": "xxyz!xxyy", "r": "*!xx"}


def read_term(text: str, hole_size: int, spend: Spend) -> tuple[set[Patterns], str]:
    """Its alternatives, and range text that its holes must also match, if any."""
    text = re.sub(_BRACKETS, lambda brackets: _without_macros(brackets[0], "{}"), text)
    text = _without_macros(text, "[{}]").translate(_SPELLINGS).replace("10", "T")
    alternatives: set[Patterns] = set()
    shapes = set()
    for spelling in _spellings(text, hole_size, spend):
        steps, shape = _read_run(spelling, hole_size)
        alternatives.update(*(with_every_value(cards, spend) for cards in steps))
        shapes.add(shape)
    if len(shapes) > 1:
        raise bad_range("the choices in brackets must have the same number of cards")
    return alternatives, _SHAPES.get(shapes.pop(), "")


def _without_macros(text: str, form: str) -> str:
    return re.sub(CARD_MACRO, lambda macro: form.format(CARD_MACROS[macro[0].upper()]), text)


def _spellings(text: str, hole_size: int, spend: Spend) -> Iterator[str]:
    """One for each choice in brackets that hold more than a card, as [KK-JJ] and [Ax,Kx] do."""
    pieces = re.split(f"({_BRACKETS})", text)
    choices = [
        _choices_in(piece, hole_size) if at % 2 else [piece] for at, piece in enumerate(pieces)
    ]
    if choices != [[piece] for piece in pieces]:
        if re.search("[-+]", "".join(pieces[::2])):
            raise bad_range("beside a run in brackets, another needs brackets of its own")
        spend(10 * math.prod(map(len, choices)))
    return map("".join, product(*choices))


def _choices_in(brackets: str, hole_size: int) -> list[str]:
    items = _items_in(brackets)
    if all(map(_ONE_CARD.fullmatch, items)):
        return [brackets]
    if not all(re.fullmatch(r"[-+*\w]+", item) for item in items):
        raise bad_range("brackets hold ranks, suits, cards and runs, as in [A-T] or [As,Ks]")
    if not re.search("[-+,]", brackets):
        raise bad_range("in brackets, put commas between the choices, as in [A,K]")
    choices = []
    for item in items:
        steps, shape = _read_run(item, hole_size)
        if shape:
            raise bad_range(f"the shape {shape} goes after the brackets")
        choices += ["".join(map(_spelled, cards)) for cards in steps]
    return choices


def _items_in(brackets: str) -> list[str]:
    return brackets[1:-1].replace(" ", "").split(",")


def _spelled(card: Card) -> str:
    """A suit by itself would join the rank before it."""
    return card.rank.replace(ANY, "[2+]") + card.suit.strip(ANY)


def _read_run(text: str, hole_size: int) -> tuple[Iterator[list[Card]], str]:
    """The cards of each step, and their shape. Most terms have only one step."""
    if not (run := _RUN.fullmatch(text)):
        raise bad_range("expected cards like AA, AxKx, JT98-8765 or [A-T]")
    ends = [_read_end(end, hole_size) for end in run.group(1, 3) if end]
    shapes = {shape for _, shape in ends if shape}
    if len(shapes) > 1 or (run[2] == "+" and run[3]):
        raise bad_range("a run is like JJ+, AKQJ- or KK-TT, and both its ends have the same suits")
    return _steps([cards for cards, _ in ends], run[2]), shapes.pop() if shapes else ""


def _read_end(text: str, hole_size: int) -> tuple[list[Card], str]:
    """Its cards, and the shape that follows a whole hole."""
    shaped = _SHAPE.fullmatch(text)
    if shaped and len(cards := _cards(shaped[1], hole_size)) == hole_size:
        return cards, shaped[2].lower()
    if doubtful := _AS_IN_HOLDEM.fullmatch(text):
        raise bad_range(_readings(*doubtful.groups()))
    if len(cards := _cards(text, hole_size)) > hole_size:
        raise bad_range(f"it has {len(cards)} cards, but a hole has {hole_size}")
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


def _cards(text: str, hole_size: int) -> list[Card]:
    if len(text) == hole_size and (filled := _FILLED_WITH_X.fullmatch(text)):
        text = filled[1] + ANY * len(filled[2])
    _refuse_doubtful_x(text, hole_size)
    if unknown := _CARD.sub("", text):
        hint = "it is no rank, suit or variable"
        if unknown[0] in "01.":
            hint = "a weight is written like AA@50"
        elif unknown[0].upper() in RANK_VARIABLES:
            hint = "a letter that stands for a rank is a capital"
        raise bad_range(f"{unknown[0]!r} does not fit here: {hint}")
    if not _BRACED.fullmatch(text):
        raise bad_range("braces go round cards that are not paired, as in A{$W$W}")
    cards: list[Card] = []
    braces = 0
    for rank, suit, alone, brace in _CARD.findall(text):
        if brace:
            braces = len(cards) + 1 if brace == "{" else 0
        elif rank.startswith("["):
            cards.append(Card(ANY, suit or ANY, _in_brackets(rank), braces))
        else:
            cards.append(Card(rank or ANY, suit or alone or ANY, EVERY_CARD, braces))
    return cards


def _refuse_doubtful_x(text: str, hole_size: int) -> None:
    """Where x's bring a hole to four cards or more, as in AsAhxx, or in AAxx with five."""
    if not (parts := _CARDS_AND_X.fullmatch(text)):
        return
    named, filled = parts[1], len(parts[2])
    if 4 <= sum(letter in RANKS for letter in named) + filled <= hole_size:
        free, suited = named + "*" * filled, named + "y" * filled
        raise bad_range(f"write {free} for any other cards, or {suited} for suited ones")


def _steps(ends: list[list[Card]], sign: str | None) -> Iterator[list[Card]]:
    """Every step of a run. The ranks in which its ends differ move together."""
    first = ends[0]
    ranks = {at: RANKS.index(card.rank) for at, card in enumerate(first) if card.rank in OF_RANK}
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
        _refuse_climbing_kicker(first, ranks)
    elif sign == "-":
        shifts = range(-min(ranks.values()), 1)
    return (_moved(first, ranks, by) for by in shifts)


def _refuse_climbing_kicker(cards: list[Card], ranks: dict[int, int]) -> None:
    """In Hold'em a plus raises only the kicker, and in ProPokerTools every rank."""
    low, top, ace = min(ranks.values()), max(ranks.values()), len(RANKS) - 1
    if top == ace and low <= ace - len(ranks):
        raise bad_range("a plus raises every rank, and an ace cannot rise; write it like AK-AT")
    if len(set(ranks.values())) == 2 and top - low > 1:
        kickers = {at: rank for at, rank in ranks.items() if rank == low}
        steps = cards, _moved(cards, kickers, top - 1 - low), _moved(cards, ranks, ace - top)
        start, climbed, raised = ("".join(map(_spelled, step)) for step in steps)
        raise bad_range(
            f"tools disagree about this plus; write {climbed}-{start} to raise the kicker, or "
            f"{raised}-{start} to raise both ranks"
        )


def _moved(cards: list[Card], ranks: dict[int, int], by: int) -> list[Card]:
    """No cards, if a rank would leave the deck."""
    if not all(0 <= rank + by < len(RANKS) for rank in ranks.values()):
        return []
    moved = {at: cards[at]._replace(rank=RANKS[rank + by]) for at, rank in ranks.items()}
    return [moved.get(at, card) for at, card in enumerate(cards)]


@lru_cache(64)
def _in_brackets(brackets: str) -> int:
    """One card out of a list like [A-T,2s]."""
    listed = 0
    for item in _items_in(brackets):
        for cards in _read_run(item, 1)[0]:
            ((pattern,),) = with_every_value(cards, lambda _: None)
            listed |= pattern
    return listed
