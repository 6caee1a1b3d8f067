"""Reads players, known hands and ranges alike, into a checked spot."""

from collections.abc import Iterable, Sized
from functools import lru_cache
from math import comb
from typing import NamedTuple, TypeAlias, cast

import numpy as np

from fasteval._base.errors import InputError, about_seat, players_named
from fasteval._base.messages import fault
from fasteval._base.types import Cards, Floats
from fasteval._core.opponent import Opponent
from fasteval._model.cards import BOARD_SIZE, CARDS, format_cards, optional_cards
from fasteval._model.seats import per_seat
from fasteval._model.spots import Spot, check_deal, read_board, require_hole
from fasteval._model.subjects import Subject
from fasteval._model.variant import Variant, variant_named
from fasteval._ranges.combos import COUNT, avoiding, index_of_hole
from fasteval._ranges.players import Seat, read_text
from fasteval._ranges.value import CodedRange, Range, require_variant

Player: TypeAlias = Cards | Range

_NUMBERS_OF_WEIGHTS = (COUNT, comb(CARDS, 4))


class Players(NamedTuple):
    """A checked spot. Each seat has a hole or a range."""

    seats: list[Seat]
    board: tuple[int, ...]
    dead: tuple[int, ...]
    variant: Variant

    @property
    def known(self) -> Spot:
        """Without the ranges, whose seats get no cards."""
        holes = [seat if isinstance(seat, tuple) else () for seat in self.seats]
        return Spot(holes, self.board, self.dead, self.variant)

    @property
    def subject(self) -> Subject:
        return [seat if isinstance(seat, tuple) else seat._name for seat in self.seats], self.board

    @property
    def out_of_deck(self) -> tuple[int, ...]:
        """The dead cards, and those that the variant lacks. Kernels treat them alike."""
        return self.dead + self.variant.missing

    @property
    def runouts(self) -> int:
        """How many boards can follow one deal."""
        dealt = self.variant.hole_size * len(self.seats) + len(self.board)
        return comb(CARDS - len(self.out_of_deck) - dealt, BOARD_SIZE - len(self.board))

    def weights(self) -> Floats:
        """For two-card holes: a row for each seat, without the combos that known cards block."""
        free = avoiding(self.board + self.out_of_deck + sum(self.known.holes, ()))
        rows = np.zeros((len(self.seats), COUNT))
        for at, seat in enumerate(self.seats):
            if isinstance(seat, tuple):
                rows[at, index_of_hole(seat)] = 1
            elif isinstance(seat, Range):
                np.multiply(seat.weights, free, out=rows[at])
        return rows


def read_players(
    players: Iterable[Player], board: Cards | None, dead: Cards | None, variant: Variant
) -> Players:
    listed = enumerate(per_seat(players, "players", most=variant.most_seats))
    seats = [read_player(player, seat, variant) for seat, player in listed]
    spot = Players(seats, read_board(board), optional_cards(dead, "dead"), variant)
    known = spot.known
    check_deal(known, ranges=known.holes.count(()), argument="players")
    return spot


def read_player(player: Player | Seat, seat: int, variant: Variant) -> Seat:
    found: Seat | None
    try:
        if isinstance(player, str):
            found = read_text(player, variant)
        elif isinstance(player, Range | CodedRange):
            found = require_variant(player, variant)
        elif isinstance(player, Sized) and len(player) in _NUMBERS_OF_WEIGHTS:
            found = Range(player, variant=variant.name)
        else:
            found = None
    except (InputError, TypeError):
        with about_seat(seat, "players"):  # entered only now, as it costs more than the rest
            raise
    if found is None:
        return require_hole(cast(Cards, player), seat, variant, "players")
    if not found:
        raise fault("empty_range", "players", [seat])
    return found


@lru_cache(16)
def prepared(held: Range) -> Opponent:
    """Loops come back to the same few ranges. Each takes 250 KB, too much to keep on a Range."""
    return Opponent(held.weights, variant_named(held.variant).hole_count)


def as_range(player: Seat, variant: Variant) -> Range:
    """A player with two cards as a range, even where the hole is known."""
    if isinstance(player, tuple):
        return Range(format_cards(player), variant=variant.name)
    assert isinstance(player, Range)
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
