"""Sampled Omaha equity. _core/omaha_sampling.pyx says how deals are drawn."""

import math
from typing import NamedTuple

import numpy as np

from fasteval._base.messages import fault
from fasteval._base.types import Array, Floats, Progress
from fasteval._core.estimates import short_batch
from fasteval._core.omaha_sampling import OmahaSampler
from fasteval._core.sampling import RUNOUTS_PER_DEAL
from fasteval._equity.batches import FEWEST_BATCHES, Batches, run_batches
from fasteval._equity.deals import MOST_SECONDS
from fasteval._equity.goals import Goal
from fasteval._equity.omaha.ranges import live_holes, prepare
from fasteval._equity.players import Players
from fasteval._equity.results import Equity
from fasteval._model.cards import BOARD_SIZE, CARDS

_DEALS_PER_BATCH = 8
_TRIAL_DEALS, _MOST_DRAWS = 16, 2 * 10**7  # to find out what a deal costs
_DRAWS_TO_REDRAW = 10  # one seat, roughly
# Rough seconds on one core.
_DRAWING, _PLAYING_PER_SEAT = 20e-9, 100e-9


class _Source(NamedTuple):
    """What a seat draws from: a list, or else the deck."""

    cards: Array | None = None
    totals: Floats | None = None
    weights: Floats | None = None
    codes: Array | None = None
    heaviest: float = 1


class Dealing:
    """The seats of a spot, ready to be dealt: known holes first, and then narrow ranges."""

    def __init__(self, spot: Players) -> None:
        holes = [seat for seat in spot.seats if isinstance(seat, tuple)]
        widths = [-1 if isinstance(seat, tuple) else prepare(seat).density for seat in spot.seats]
        order = np.argsort(widths, kind="stable").tolist()
        sources = [_source(spot, seat, at) for at, seat in enumerate(order[len(holes) :])]
        players = [spot.seats[seat] for seat in order]
        twins = [players.index(player) for player in players]
        self.seats = np.argsort(order)
        self.sampler = OmahaSampler(holes, sources, spot.board, spot.dead, spot.variant, twins)
        self.draws = self.sampler.draws_per_deal(_TRIAL_DEALS, _MOST_DRAWS)
        if self.draws == math.inf:
            raise fault("no_deal_found", "players")


def _source(spot: Players, seat: int, dealt_before: int) -> _Source:
    """Whichever fails less often."""
    player, size = spot.seats[seat], spot.variant.hole_size
    assert not isinstance(player, tuple)
    if (prepared := prepare(player)).density == 1:
        return _Source()
    unseen = CARDS - len(sum(spot.known.holes, spot.board + spot.dead))
    fits = math.comb(unseen - size * dealt_before, size) / math.comb(unseen, size)
    if (live := live_holes(spot, seat)) is None or prepared.density > fits:
        return _Source(None, None, prepared.weights, prepared.codes, prepared.weights.max())
    return _Source(live.cards, None if live.weights.min() == 1 else live.weights.cumsum())


def _plan_batch(goal: Goal, runouts: int, draws_per_seat: float) -> tuple[int, bool]:
    """Its trials, and whether it redraws. Then one deal may decide it all, so it must be short."""
    short = 4 * short_batch(goal.likely_trials)
    if (deals := int(min(draws_per_seat / _DRAWS_TO_REDRAW, short / runouts))) > 1:
        return deals * runouts, True
    deals = min(int(goal.likely_trials / runouts / FEWEST_BATCHES), _DEALS_PER_BATCH)
    return deals * runouts or max(1, min(int(short / 2), runouts)), False


def sample(
    spot: Players,
    goal: Goal,
    seed: int,
    workers: int,
    progress: Progress | None,
    hero_only: bool = False,
) -> Equity:
    dealing = Dealing(spot)
    runouts = RUNOUTS_PER_DEAL if len(spot.board) < BOARD_SIZE else 1
    trials, redraws = _plan_batch(goal, runouts, dealing.draws / len(spot.seats))
    deals = math.ceil(trials / runouts)
    draws = dealing.draws * (2 if redraws else deals)
    seconds = draws * _DRAWING + deals * len(spot.seats) * _PLAYING_PER_SEAT
    if redraws and seconds * goal.likely_trials / trials > MOST_SECONDS:
        raise fault("too_rare", "players")

    def play(start: int, stop: int, sums: Floats) -> None:
        dealing.sampler.sample(seed, start, stop, trials, redraws, sums)

    watched = dealing.seats[:1] if hero_only else dealing.seats
    sway = trials if redraws else min(trials, runouts)
    batches = Batches(play, trials, sway, seconds, dealing.seats, watched)
    return run_batches(batches, goal, spot.variant, workers, progress)
