"""Samples for Omaha, and for crowded tables. _core/drawing.pyx says how deals are drawn."""

import math
from typing import NamedTuple

import numpy as np

from fasteval._base.messages import fault
from fasteval._base.types import Array, Floats, Progress
from fasteval._core.drawing import DrawingSampler
from fasteval._core.estimates import short_batch
from fasteval._core.sampling import RUNOUTS_PER_DEAL
from fasteval._equity.batches import FEWEST_BATCHES, Batches, run_batches
from fasteval._equity.deals import MOST_SECONDS
from fasteval._equity.goals import Goal
from fasteval._equity.hole_lists import live_holes, prepare
from fasteval._equity.players import Players
from fasteval._equity.results import Equity
from fasteval._model.cards import BOARD_SIZE

_DEALS_PER_BATCH = 8
# To find out what a deal costs, in steps that Ctrl-C need not wait for.
_REHEARSED_DEALS, _DRAWS_PER_STEP, _MOST_STEPS = 16, 500_000, 40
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


class Drawing:
    """The seats of a spot, ready to be dealt: known holes first, and then narrow ranges."""

    def __init__(self, spot: Players, steps: int = _MOST_STEPS) -> None:
        self._spot = spot
        holes = [seat for seat in spot.seats if isinstance(seat, tuple)]
        widths = [-1 if isinstance(seat, tuple) else prepare(seat).density for seat in spot.seats]
        order = np.argsort(widths, kind="stable").tolist()
        sources = [_source(spot, seat, at) for at, seat in enumerate(order[len(holes) :])]
        players = [spot.seats[seat] for seat in order]
        twins = [players.index(player) for player in players]
        self._seats = np.argsort(order)
        self._sampler = DrawingSampler(holes, sources, spot.board, spot.dead, spot.variant, twins)
        dealt = draws = 0
        for step in range(steps):
            deals, cost = self._sampler.rehearse(step, _REHEARSED_DEALS - dealt, _DRAWS_PER_STEP)
            dealt, draws = dealt + deals, draws + cost
            if dealt == _REHEARSED_DEALS:
                break
        self.draws = draws / dealt if dealt else math.inf  # for each deal

    def require_deal(self) -> None:
        if self.draws == math.inf:
            raise fault("no_deal_found", "players")

    def run(
        self,
        goal: Goal,
        seed: int,
        workers: int,
        progress: Progress | None,
        hero_only: bool = False,
    ) -> Equity:
        self.require_deal()
        seats = len(self._seats)
        runouts = RUNOUTS_PER_DEAL if len(self._spot.board) < BOARD_SIZE else 1
        trials, redraws = _plan_batch(goal, runouts, self.draws / seats)
        deals = math.ceil(trials / runouts)
        draws = self.draws * (2 if redraws else deals)
        seconds = draws * _DRAWING + deals * seats * _PLAYING_PER_SEAT
        if redraws and seconds * goal.likely_trials / trials > MOST_SECONDS:
            raise fault("too_rare", "players")

        def play(start: int, stop: int, sums: Floats) -> None:
            self._sampler.sample(seed, start, stop, trials, redraws, sums)

        watched = self._seats[:1] if hero_only else self._seats
        sway = trials if redraws else min(trials, runouts)
        batches = Batches(play, trials, sway, seconds, self._seats, watched)
        return run_batches(batches, goal, self._spot.variant, workers, progress)


def _source(spot: Players, seat: int, dealt_before: int) -> _Source:
    """Whichever fails less often."""
    player, size = spot.seats[seat], spot.variant.hole_size
    assert not isinstance(player, tuple)
    if (prepared := prepare(player)).density == 1:
        return _Source()
    unseen = len(spot.variant.deck) - len(sum(spot.known.holes, spot.board + spot.dead))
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
