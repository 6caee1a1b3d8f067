"""Reads players, known hands and ranges alike, into weights over the combos that can be dealt."""

from collections.abc import Iterable, Sized
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np

from fasteval._base.errors import InputError, about, seat_name
from fasteval._base.types import Cards, Floats
from fasteval._core.cards import parse_cards
from fasteval._model.cards import optional_cards
from fasteval._model.seats import per_seat
from fasteval._model.spots import check_deal, read_board, read_hole
from fasteval._ranges.combos import COUNT, avoiding, index_of_hole
from fasteval._ranges.value import Range

Player: TypeAlias = Cards | Range


class Players(NamedTuple):
    """A checked spot. Each seat has a hole or a range."""

    seats: list[tuple[int, ...] | Range]
    board: tuple[int, ...]
    dead: tuple[int, ...]

    @property
    def holes(self) -> list[tuple[int, ...]]:
        return [seat for seat in self.seats if isinstance(seat, tuple)]

    @property
    def runouts(self) -> int:
        """How many boards can follow one deal."""
        deck = 52 - 2 * len(self.seats) - len(self.board) - len(self.dead)
        return comb(deck, 5 - len(self.board))

    def weights(self) -> Floats:
        """A row for each seat, without the combos that known cards block."""
        free = avoiding(self.board + self.dead + sum(self.holes, ()))
        rows = np.zeros((len(self.seats), COUNT))
        for at, seat in enumerate(self.seats):
            if isinstance(seat, tuple):
                rows[at, index_of_hole(seat)] = 1
            else:
                np.multiply(seat.weights, free, out=rows[at])
        return rows


def read_players(players: Iterable[Player], board: Cards | None, dead: Cards | None) -> Players:
    seats = [read_player(player, seat) for seat, player in enumerate(per_seat(players, "players"))]
    spot = Players(seats, read_board(board), optional_cards(dead, "dead"))
    holes = {at: seat for at, seat in enumerate(seats) if isinstance(seat, tuple)}
    check_deal(holes, spot.board, spot.dead, len(seats))
    return spot


def read_player(player: Player, seat: int) -> tuple[int, ...] | Range:
    if isinstance(player, str):
        if hole := hole_in(player):
            return hole
    elif not isinstance(player, Range) and not (isinstance(player, Sized) and len(player) == COUNT):
        if not (hole := read_hole(player, seat)):
            raise InputError(f"{seat_name(seat)} has no cards")
        return hole
    with about(seat_name(seat)):
        combos = Range(player)
    if not combos:
        raise InputError(f"{seat_name(seat)} has an empty range")
    return combos


def hole_in(text: str) -> tuple[int, ...]:
    """The two cards that the text names, or () if it is anything else."""
    try:
        cards = parse_cards(text)
    except InputError:
        return ()
    return cards if len(cards) == 2 else ()


def as_range(player: Player, seat: int) -> Range:
    """A player as a range, even where the hole is known."""
    read = read_player(player, seat)
    return read if isinstance(read, Range) else Range(np.arange(COUNT) == index_of_hole(read))


def opposing_weights(opponent: Player, seen: tuple[int, ...]) -> Floats:
    """The range of a single opponent without the cards that are seen, scaled to 1."""
    weights = as_range(opponent, 1).without(seen).weights
    if not weights.any():
        raise InputError("no possible deal: known cards block the opponent's whole range")
    scaled: Floats = weights / weights.max()
    return scaled
