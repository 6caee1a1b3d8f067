"""Cards as text and as numbers, and dealing them."""

import operator
from collections.abc import Iterable, Mapping
from itertools import chain
from math import comb

import numpy as np

from fasteval._core.cards import card_name, parse_cards, parse_cell, parse_rows
from fasteval._core.dealing import deal_rows
from fasteval._errors import InputError, about, explaining_row, seat_name
from fasteval._imports import load
from fasteval._parallel import run_chunks
from fasteval._rows import NO_CARD, as_array, refuse_range
from fasteval._types import CardArray, Cards, Rows, Seed, is_int

RANKS = "23456789TJQKA"
SUITS = "cdhs"
_CHUNK = 1 << 16


def format_cards(cards: Cards) -> str:
    """The cards as text like "AhTc"."""
    return "".join(map(card_name, parse_cards(cards)))


def parse_many(texts: Rows) -> CardArray:
    """One row of cards for each text, padded with NO_CARD to the longest."""
    array = None if isinstance(texts, list) else as_array(texts, "texts")
    if array is not None and (array.ndim == 0 or (array.size and array.dtype.kind in "iu")):
        raise TypeError("parse_many takes a sequence of texts; parse_cards reads a single hand")
    if array is None and texts and isinstance(texts[0], list | tuple):
        array = as_array(texts, "texts")
    cells = texts if array is None else array.reshape(-1)
    shape = (len(texts),) if array is None else array.shape

    rows, start = np.empty((len(cells), 0), np.uint8), 0
    while start < len(cells):
        # A short first chunk finds the width, which later chunks seldom exceed.
        stop = start + (_CHUNK if start else 256)
        chunk: Rows = cells[start:stop]
        longest = parse_rows(chunk if array is None else chunk.tolist(), rows[start:stop])
        if longest > rows.shape[1]:
            narrower, rows = rows, np.empty((len(cells), longest), np.uint8)
            rows[:start] = NO_CARD
            rows[:start, : narrower.shape[1]] = narrower[:start]
            continue
        first_cards = rows[start:stop, :1]
        for bad in start + np.flatnonzero((first_cards >= 52) & (first_cards != NO_CARD)):
            with explaining_row(int(bad)):
                parse_cell(cells[bad])
        start = stop
    return rows.reshape(*shape, rows.shape[1])


def deal(n: int, k: int = 7, *, dead: Cards = (), rng: Seed = None) -> CardArray:
    """`n` rows of `k` different cards, uniformly at random from a deck without `dead`."""
    n, k = whole_number(n, "n"), whole_number(k, "k")
    deck = bytes(sorted(set(range(52)).difference(optional_cards(dead, "dead"))))
    if k > len(deck):
        raise InputError(f"cannot deal {k} cards from a deck of {len(deck)}")
    source = generator(rng).bit_generator
    try:
        hands = np.empty((n, k), np.uint8)
    except ValueError:
        raise InputError("n is more hands than any array can hold") from None
    run_chunks(lambda start, stop: deal_rows(hands[start:stop], deck, source), n, _CHUNK)
    return hands


def generator(rng: Seed) -> "np.random.Generator":
    try:
        source: np.random.Generator = load("numpy.random").default_rng(rng)
    except ValueError as error:
        raise InputError(f"bad random seed: {error}") from None
    return source


def whole_number(value: int, name: str, least: int = 0) -> int:
    if not is_int(value):
        raise TypeError(f"{name} must be an int, not {type(value).__name__}")
    if value < least:
        raise InputError(f"{name} must be at least {least}, not {value}")
    return operator.index(value)


def optional_cards(cards: Cards | None, name: str) -> tuple[int, ...]:
    """A board or dead cards, where None means no cards."""
    try:
        return () if cards is None else parse_cards(cards)
    except (InputError, TypeError):
        with about(name):  # entered only now, as it costs more than the parsing
            raise


def read_board(board: Cards | None) -> tuple[int, ...]:
    cards = optional_cards(board, "board")
    if len(cards) > 5:
        raise InputError(f"a board has at most 5 cards, not {len(cards)}: {format_cards(cards)}")
    return cards


def read_hole(hole: Cards | None, seat: int) -> tuple[int, ...]:
    """Two cards, or none."""
    try:
        cards = () if hole is None else parse_cards(hole)
    except (InputError, TypeError):
        with about(seat_name(seat)):
            refuse_range(hole)
            raise
    if len(cards) not in (0, 2):
        raise InputError(
            f"{seat_name(seat)}: a hole is two cards, not {len(cards)}: {format_cards(cards)}"
        )
    return cards


def check_deal(
    holes: Mapping[int, Iterable[int]], board: Iterable[int], dead: tuple[int, ...], seats: int
) -> None:
    """Refuse a card in two places, or a deck too thin for so many holes and a board."""
    seen: dict[int, int | str] = {}
    places: dict[int | str, Iterable[int]] = {"on the board": board, "dead": dead}
    for place, cards in chain(holes.items(), places.items()):
        for card in cards:
            if seen.setdefault(card, place) != place:
                one, other = (
                    at if isinstance(at, str) else f"held by {seat_name(at)}"
                    for at in (seen[card], place)
                )
                raise InputError(f"{card_name(card)} is both {one} and {other}")
    if 2 * seats + 5 + len(dead) > 52:
        raise InputError(f"no possible deal: {len(dead)} dead cards leave too few for the board")


def card_row(cards: Iterable[int]) -> CardArray:
    """Checked cards as a batch of one row."""
    return np.array([list(cards)], np.uint8)


def all_combinations(cards: int, size: int) -> CardArray:
    """Every choice from the lowest so many cards, each ascending; those of low cards come first."""
    rows = np.empty((1, 0), np.uint8)
    for held in range(size):
        tops = range(held, cards)
        rows = np.vstack([np.insert(rows[: comb(top, held)], held, top, axis=1) for top in tops])
    return rows
