"""Exact equity of two players, of whom one or both hold a range."""

from collections.abc import Iterator
from functools import cache
from typing import NoReturn, TypeVar

import numpy as np

from fasteval._base.messages import fault
from fasteval._base.threads import chunk_size, run_chunks
from fasteval._base.types import Array, Floats, Progress
from fasteval._core.facing import ROUNDING, Facing, face_hole
from fasteval._equity.dealable import dealable_weights
from fasteval._equity.players import Players, prepared
from fasteval._equity.results import LEAST_WEIGHT, Equity
from fasteval._ranges.combos import COMBOS, COUNT, HIGH, LOW, avoiding
from fasteval._ranges.value import Range

_FEW_COMBOS = 40  # which are quicker to count from their own side
_Chance = TypeVar("_Chance", float, Floats)


def heads_up_equity(spot: Players, workers: int, progress: Progress | None) -> Equity:
    is_turned = _hero_seat(spot)
    win, tie = hero_chances(spot, is_turned, workers, progress)
    wins = (losses(win, tie), win) if is_turned else (win, losses(win, tie))
    equities = np.array([wins[0] + tie / 2, wins[1] + tie / 2])
    return Equity(equities, np.array(wins), np.array([tie, tie]), np.zeros(2), exact=True, trials=0)


def weighted_shares(spot: Players) -> tuple[float, float]:
    """Both equities, times the weight of all deals on a scale that depends only on the players."""
    seat = _hero_seat(spot)
    hero, villain = spot.seats[seat], spot.seats[1 - seat]
    assert isinstance(villain, Range)
    if isinstance(hero, tuple):
        win, tie, met = face_hole(prepared(villain), hero, spot.board, spot.dead, spot.variant)
        share = met * (win + tie / 2)
    else:
        wins, ties, meets = _chances_by_combo(spot, hero.weights > 0, villain, 1, None)
        dealt = hero.weights / hero.weights.max() * meets
        share, met = (dealt * (wins + ties / 2)).sum(), dealt.sum()
    rest = max(met - share, 0)
    return (rest, share) if seat else (share, rest)


def _hero_seat(spot: Players) -> int:
    """The known hole, or else the narrower range."""
    first, second = spot.seats
    return isinstance(first, Range) and (not isinstance(second, Range) or len(second) < len(first))


def losses(win: _Chance, tie: _Chance) -> _Chance:
    rest = 1 - win - tie
    return abs(rest) * (rest > ROUNDING)


def hero_chances(
    spot: Players, seat: int = 0, workers: int = 1, progress: Progress | None = None
) -> tuple[float, float]:
    """That seat's chances of a win and of a tie. The other holds a range."""
    hero, villain = spot.seats[seat], spot.seats[1 - seat]
    assert isinstance(villain, Range)
    if isinstance(hero, tuple):
        win, tie, met = face_hole(prepared(villain), hero, spot.board, spot.dead, spot.variant)
        if not met:
            _refuse(spot)
        return win, tie
    assert isinstance(hero, Range)
    wins, ties, meets = _chances_by_combo(spot, hero.weights > 0, villain, workers, progress)
    chances = deal_chances(spot, hero.weights, meets)
    return min(float((chances * wins).sum()), 1), min(float((chances * ties).sum()), 1)


def chances_of_every_combo(
    spot: Players, villain: Range, workers: int, progress: Progress | None
) -> Floats:
    """By combo: its chances of a win and of a tie, and the weight that it meets."""
    is_looked_up = not spot.board and not spot.dead
    if is_looked_up or len(villain) > _FEW_COMBOS:
        return _chances_by_combo(spot, np.ones(COUNT, bool), villain, workers, progress)
    found = np.zeros((COUNT, 3))
    Facing(prepared(villain), spot.board, spot.dead, spot.variant).fill_every_combo(found)
    if progress:
        progress(1.0)
    return found.T


def _chances_by_combo(
    spot: Players, wanted: Array, villain: Range, workers: int, progress: Progress | None
) -> Floats:
    """The same, with zeros for the combos that are not wanted."""
    wanted = wanted & avoiding(spot.board + spot.out_of_deck)
    combos = _by_ranks()[wanted[_by_ranks()]]
    holes, opponent, found = COMBOS[combos], prepared(villain), np.empty((len(combos), 3))

    def face_chunk(start: int, stop: int) -> Iterator[int]:
        facing = Facing(opponent, spot.board, spot.dead, spot.variant)
        while start < stop:
            start += facing.advance(holes[start:stop], found[start:stop])
            yield start

    run_chunks(face_chunk, len(combos), chunk_size(len(combos), COUNT, workers), workers, progress)
    chances = np.zeros((3, COUNT))
    chances[:, combos] = found.T
    return chances


def deal_chances(spot: Players, weights: Floats, met: Floats) -> Floats:
    """How often the hero holds each combo, given the weight that it meets."""
    if not (held := weights * (met > 0)).any():
        _refuse(spot)
    dealt = held / held.max() * (met / met.max())
    if not (whole := dealt.sum()) > LEAST_WEIGHT:
        _refuse(spot)
    chances: Floats = dealt / whole
    return chances


def _refuse(spot: Players) -> NoReturn:
    dealable_weights(spot.weights())  # which says why there is no deal
    raise fault("too_light", "players")


@cache
def _by_ranks() -> Array:
    """The combos, with those of the same ranks together."""
    return np.lexsort((LOW // 4, HIGH // 4))
