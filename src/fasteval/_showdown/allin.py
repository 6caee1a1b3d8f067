"""An all-in as callers give it: known holes, ranges or nothing at each seat, and the chips."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple, TypeVar, cast

from fasteval._base.arguments import is_number
from fasteval._base.errors import InputError, players_named, reseated
from fasteval._base.messages import bad_argument
from fasteval._base.types import Cards, Chips
from fasteval._core.pots import MeanShares
from fasteval._equity.players import Player, Players, read_player, read_players
from fasteval._model.cards import optional_cards
from fasteval._model.seats import per_seat
from fasteval._model.spots import Hole, Spot, check_deal, lists_hands, read_board, read_hole
from fasteval._model.subjects import Subject
from fasteval._model.variant import Variant, variant_named
from fasteval._ranges.players import Seat
from fasteval._ranges.value import Range
from fasteval._showdown.bets import BetArrays, explain_fault, read_bets

_Shares = TypeVar("_Shares", bound=MeanShares)


class AllIn(NamedTuple):
    seats: list[Seat]  # () for one without cards
    has_ranges: bool
    spot: Spot  # in which spare cards stand in for each range, so that the pot rules see a hand
    bets: BetArrays

    @property
    def subject(self) -> Subject:
        if not self.has_ranges:
            return self.spot.holes, self.spot.board
        names = [seat if isinstance(seat, tuple) else seat._name for seat in self.seats]
        return names, self.spot.board

    @property
    def dealt_in(self) -> list[int]:
        return [at for at, hole in enumerate(self.spot.holes) if hole]

    def start(self, kind: type[_Shares]) -> _Shares:
        """A count with nothing in it yet."""
        shares = kind(self.spot, self.bets)
        if shares.fault:
            raise explain_fault(shares.fault, self.spot, self.bets)
        return shares

    @contextmanager
    def players_at(self, seats: Sequence[int]) -> Iterator[Players]:
        """These seats, with the other holes dead. Errors in the block get the table's numbers."""
        holes, board, dead, variant = self.spot
        dead = sum((hole for at, hole in enumerate(holes) if at not in seats), dead)
        try:
            with players_named("holes"):
                yield read_players([self.seats[at] for at in seats], board, dead, variant)
        except InputError as error:
            raise reseated(error, seats.__getitem__) from None


def read_allin(
    holes: Iterable[Player | None],
    board: Cards | None,
    contributions: Iterable[Chips | None],
    folded: Iterable[int],
    dead: Cards | None,
    dead_money: Chips,
    variant: str,
) -> AllIn:
    game = variant_named(variant)
    given = enumerate(per_seat(holes, "holes", most=game.most_seats))
    seats = [_read_seat(hole, at, game) for at, hole in given]
    known = [seat if isinstance(seat, tuple) else () for seat in seats]
    ranges = known.count(()) - seats.count(())
    spot = Spot(known, read_board(board), optional_cards(dead, "dead"), game)
    check_deal(spot, ranges)
    if ranges:
        spot = spot._replace(holes=_with_stand_ins(seats, spot))
    return AllIn(seats, ranges > 0, spot, read_bets(spot, contributions, folded, dead_money))


def check_stderr(stderr: float | None) -> None:
    if stderr is None:
        return
    if not is_number(stderr):
        raise TypeError(f"stderr must be a number, not {type(stderr).__name__}")
    if not 0 < float(stderr) < math.inf:
        raise bad_argument("stderr", f"stderr must be a finite amount above 0, not {stderr}")


def _read_seat(hole: Player | None, at: int, variant: Variant) -> Seat:
    """As `equity` reads a player, but the seat may have no cards."""
    is_list = isinstance(hole, str) and not hole.isalnum() and lists_hands(hole)
    if not is_list and not isinstance(hole, Range):
        try:
            return read_hole(hole, at, variant, "holes")
        except (InputError, TypeError):
            pass
    with players_named("holes"):
        return read_player(cast(Player, hole), at, variant)


def _with_stand_ins(seats: list[Seat], known: Spot) -> list[Hole]:
    spare = iter(known.variant.deck.difference(known.board, known.dead, *known.holes))
    size = known.variant.hole_size
    return [seat if isinstance(seat, tuple) else tuple(islice(spare, size)) for seat in seats]
