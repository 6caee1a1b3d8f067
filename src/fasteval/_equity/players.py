"""Reads players, known hands and ranges alike, into a checked spot."""

from collections.abc import Callable, Iterable, Sized
from functools import lru_cache
from math import comb
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

import numpy as np

from fasteval._base.errors import InputError, about_seat, players_named
from fasteval._base.messages import fault, seat_words
from fasteval._base.types import Cards, Floats
from fasteval._model.cards import BOARD_SIZE, CARDS, format_cards, optional_cards
from fasteval._model.seats import per_seat
from fasteval._model.spots import (
    Hole,
    Spot,
    can_deal,
    check_deal,
    hole_in,
    read_board,
    require_hole,
)
from fasteval._model.subjects import Subject
from fasteval._model.variant import Variant
from fasteval._ranges.combos import CLASSES, COUNT, avoiding, index_of_hole
from fasteval._ranges.holes import HoleList, as_bits
from fasteval._ranges.players import Seat, range_in
from fasteval._ranges.value import Range, require_variant

Player: TypeAlias = Cards | Range

_NUMBERS_OF_WEIGHTS = {len(CLASSES), *(comb(CARDS, size) for size in (2, 4, 5, 6))}
LONGEST_LIST = 1 << 21
_T = TypeVar("_T")


class Players:
    """A checked spot. Each seat has a hole or a range."""

    __slots__ = ("board", "dead", "found", "holes", "ranges", "seats", "shape", "sizes", "variant")

    def __init__(self, seats: list[Seat], board: Hole, dead: Hole, variant: Variant) -> None:
        self.seats, self.board, self.dead, self.variant = seats, board, dead, variant
        self.holes: list[Hole] = []
        self.ranges: list[Range] = []
        self.sizes: list[int] = []  # of the ranges
        self.shape: tuple[Range | None, ...] = ()  # the seats, with None for a hole
        for seat in seats:
            if isinstance(seat, tuple):
                self.holes.append(seat)
                self.shape += (None,)
            else:
                self.shape += (seat,)
                self.ranges.append(seat)
                self.sizes.append(seat._weights.count)
        self.found: dict[object, Any] = {}  # what has been worked out about it

    def on(self, board: tuple[int, ...]) -> "Players":
        return Players(self.seats, board, self.dead, self.variant)

    def check(self, argument: str) -> None:
        if not can_deal(self.holes, len(self.seats), self.board, self.dead, self.variant):
            check_deal(self.known, len(self.ranges), argument)

    @property
    def known(self) -> Spot:
        """Without the ranges, whose seats get no cards."""
        holes = [seat if isinstance(seat, tuple) else () for seat in self.seats]
        return Spot(holes, self.board, self.dead, self.variant)

    @property
    def subject(self) -> Subject:
        if not self.ranges:
            return self.holes, self.board
        return [seat if isinstance(seat, tuple) else seat._name for seat in self.seats], self.board

    @property
    def out_of_deck(self) -> tuple[int, ...]:
        """The dead cards, and those that the variant lacks. Kernels treat them alike."""
        return self.dead + self.variant.missing

    @property
    def unseen(self) -> int:
        """How many cards are not known."""
        held = self.variant.hole_size * len(self.holes)
        return len(self.variant.deck) - held - len(self.board) - len(self.dead)

    @property
    def boards(self) -> int:
        """How many ways there are to complete the board, before any range is dealt."""
        return comb(self.unseen, BOARD_SIZE - len(self.board))

    @property
    def runouts(self) -> int:
        """How many of those can follow one deal."""
        gone = self.variant.hole_size * len(self.seats) + len(self.board) + len(self.dead)
        return comb(len(self.variant.deck) - gone, BOARD_SIZE - len(self.board))

    def from_narrowest(self) -> tuple[list[int], list[Range]]:
        """The seats with known holes and then those with ranges, in that order; and the ranges."""
        seats: list[Any] = self.seats
        sizes = [0 if isinstance(seat, tuple) else seat._weights.count for seat in seats]
        order = sorted(range(len(seats)), key=sizes.__getitem__)
        return order, [seats[at] for at in order[len(self.holes) :]]

    def hero_and_villain(self) -> tuple[int, Range]:
        """Of two seats: the one with a hole or else the narrower range, and the other's range."""
        first, second = self.seats
        if isinstance(first, Range) and (isinstance(second, tuple) or len(second) < len(first)):
            return 1, first
        return 0, cast(Range, second)

    def live(self, seat: int) -> HoleList:
        """A seat's holes, without those that known cards block. Equal ranges share one list."""
        if isinstance(player := self.seats[seat], tuple):
            return HoleList(np.array([as_bits(player)]), np.ones(1))
        if (holes := self.found.get(player)) is None:
            gone = sum(self.holes, self.board + self.dead)
            whole = prepared(listed, player) if can_list(player) else player._weights.listed(gone)
            holes = self.found[player] = whole.without(gone)
        if not len(holes.cards):
            raise _blocked(seat)
        return cast(HoleList, holes)

    def live_holes(self) -> list[HoleList]:
        return [self.live(seat) for seat in range(len(self.seats))]

    def weights(self) -> Floats:
        """For two-card holes: a row for each seat, without the combos that known cards block."""
        free = avoiding(sum(self.holes, self.board + self.out_of_deck))
        rows = np.zeros((len(self.seats), COUNT))
        for at, seat in enumerate(self.seats):
            if isinstance(seat, tuple):
                rows[at, index_of_hole(seat)] = 1
            elif not np.multiply(seat.weights, free, out=rows[at]).any():
                raise _blocked(at)
        return rows


def _blocked(seat: int) -> InputError:
    return fault("range_blocked", "players", [seat], whom=seat_words([seat]))


def once_per_spot(find: Callable[[Players], _T]) -> Callable[[Players], _T]:
    """For what several methods need."""

    def found(spot: Players) -> _T:
        if find not in spot.found:
            spot.found[find] = find(spot)
        return cast(_T, spot.found[find])

    return found


def prepared(form: Callable[[Range], _T], held: Range) -> _T:
    """A range in the form that a method needs. Loops come back to the same few, so those are kept.

    A form takes from 20 KB to megabytes, which is too much to keep on every Range.
    """
    return form(held)


if not TYPE_CHECKING:  # where the cache would hide the types
    prepared = lru_cache(32)(prepared)


def can_list(held: Range) -> bool:
    return len(held) <= LONGEST_LIST


def listed(held: Range) -> HoleList:
    """The heaviest hole weighs 1."""
    holes = held._weights.listed()
    return holes if held._weights.heaviest == 1 else holes.without(())


def read_players(
    players: Iterable[Player], board: Cards | None, dead: Cards | None, variant: Variant
) -> Players:
    seats: list[Any] = per_seat(players, "players", most=variant.most_seats)
    for seat, player in enumerate(seats):
        seats[seat] = read_player(player, seat, variant)
    spot = Players(seats, read_board(board), optional_cards(dead, "dead"), variant)
    spot.check("players")
    return spot


def read_player(player: Player | Seat, seat: int, variant: Variant) -> Seat:
    if isinstance(player, str) and (hole := hole_in(player, variant)):
        return hole
    found: Range | None
    try:
        if isinstance(player, str):
            found = range_in(player, variant)
        elif isinstance(player, Range):
            found = require_variant(player, variant)
        elif isinstance(player, Sized) and len(player) in _NUMBERS_OF_WEIGHTS:
            found = Range(player, variant=variant.name)
        else:
            found = None
    except (InputError, TypeError):
        with about_seat(seat, "players"):  # entered only now, as it costs more than the rest
            raise
    if found is None:
        return require_hole(player, seat, variant, "players")
    if not found._weights.count:
        raise fault("empty_range", "players", [seat])
    return found


def as_range(player: Seat, variant: Variant) -> Range:
    """A player with two cards as a range, even where the hole is known."""
    if isinstance(player, tuple):
        return Range(format_cards(player), variant=variant.name)
    return player


def opposing_weights(opponent: Player, seen: tuple[int, ...], variant: Variant) -> Floats:
    """The range of a single opponent without the cards that are seen, scaled to 1."""
    with players_named("hole", "opponent"):
        combos = as_range(read_player(opponent, 1, variant), variant)
    weights = combos.without(seen + variant.missing).weights
    if not weights.any():
        raise fault("range_blocked", "opponent", whom="the opponent")
    scaled: Floats = weights / weights.max()
    return scaled
