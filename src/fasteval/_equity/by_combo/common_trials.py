"""Monte Carlo with common random numbers, for any opponents.

A trial deals the opponents and a board. A hole plays the trials that leave its cards free, and
those are a fair sample of the deals that it can meet.
"""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from fasteval._base.messages import fault
from fasteval._base.threads import run_chunks, thread_count
from fasteval._base.types import Array, Floats, Progress
from fasteval._base.watch import STEP_SECONDS, OutOfTime, checkpoint
from fasteval._core.sample import TRIALS_PER_BLOCK, CommonTrialPlayer, estimate_holes
from fasteval._equity import costs
from fasteval._equity.by_combo.findings import UNTRIED_ERROR, Findings
from fasteval._equity.by_combo.question import ComboQuestion, Way
from fasteval._equity.feasibility import dealable_holes
from fasteval._equity.sample.deals import FairDeals
from fasteval._model.cards import BOARD_SIZE

_WIDEST_SPREAD = 0.5  # of one trial
# Trials also weigh a hole, so one that nearly always wins or loses still plays for this spread.
_LEAST_SPREAD = 0.25
_PILOT_TRIALS = 1000  # that a usual hole plays before the rest are planned
_GROWTH = 1.4  # of the sample from one round to the next, at most


class CommonTrials(Way):
    @staticmethod
    def applies(question: ComboQuestion) -> bool:
        return True

    def __init__(self, question: ComboQuestion) -> None:
        self.question = question
        spot, variant = question.opponents, question.spot.variant
        unknown = variant.hole_size - len(question.shared)
        deck = len(variant.deck.difference(spot.board, spot.dead, *spot.holes))
        undealt = deck - variant.hole_size * len(spot.ranges)
        spare = math.comb(undealt - (BOARD_SIZE - len(spot.board)), unknown)
        # The chances that a hole is left free: by the run-out, and by that and random opponents.
        self._free_of_runout = spare / math.comb(undealt, unknown)
        self._usually_free = spare / math.comb(deck, unknown)

        halves, pairs = 1 + variant.has_low, len(spot.seats) * variant.hole_size / 2
        self._trial_seconds = halves * (costs.COMMON_TRIAL + costs.COMMON_PAIR * pairs)
        self._hole_seconds = halves * costs.COMMON_HOLE
        self._per_trial = self._trial_seconds + self._hole_seconds * len(question.holes)
        self._likely_trials = (_WIDEST_SPREAD / costs.ROUGHEST) ** 2 / self._usually_free
        self.seconds = self._likely_trials * self._per_trial

    def run(self, findings: Findings, progress: Progress) -> Array:
        size = len(self.question.holes)
        if size * self._usually_free < 1:  # fewer than one hole would play each trial
            self.run_roughly(findings, costs.BRIEF_BY_COMBO)  # in case the time runs out
            return np.ones(size, bool)
        if self.seconds + self._likely_trials * self._deals.seconds > costs.LONGEST_JOB:
            raise fault("too_rare", "players")
        sample = _Sample(self.question, self._deals)
        try:
            is_rare = self._reach_goal(sample, progress)
        except OutOfTime:
            self._note(sample, findings)
            raise
        self._note(sample, findings)
        return is_rare

    def run_roughly(self, findings: Findings, seconds: float) -> None:
        sample = _Sample(self.question, self._deals)
        sample.play_until(seconds / (self._per_trial + self._deals.seconds))
        self._note(sample, findings)

    @cached_property
    def _deals(self) -> FairDeals:
        spot = self.question.opponents
        spot.live_holes()  # now, since they are needed even once the time is up
        if self.question.shared:  # which often leaves no deal, and a sampler is slow to find that
            dealable_holes(spot)
        return FairDeals(spot, int(self._likely_trials), self.question.seed())

    def _reach_goal(self, sample: "_Sample", progress: Progress) -> Array:
        """A hole leaves the sample once it has reached the goal."""
        pilot = _PILOT_TRIALS / self._usually_free
        while sample.trials < pilot:
            sample.play_until(min(4 * sample.trials, pilot))
        usual = sample.trials * self._usually_free
        is_rare: Array = sample.counts[:, 0] < usual * costs.RARELY_FREE
        sample.keep(~is_rare)
        checkpoint()
        goal = self._affordable_goal(sample.trials_for(costs.ROUGHEST))
        while (is_short := (needed := sample.trials_for(goal)) > sample.trials).any():
            progress(sample.trials / needed.max())
            sample.keep(is_short)
            sample.play_until(min(max(_GROWTH * sample.trials, needed.min()), 1.01 * needed.max()))
        return is_rare

    def _affordable_goal(self, roughest_trials: Floats) -> float:
        seconds = roughest_trials.max(initial=0) * (self._trial_seconds + self._deals.seconds)
        seconds += roughest_trials.sum() * self._hole_seconds * math.sqrt(_GROWTH)
        allowed = self.question.patience * costs.SAMPLE_SHARE
        goal = costs.ROUGHEST * math.sqrt(seconds / allowed)
        return min(max(goal, costs.FINEST_BY_COMBO), costs.ROUGHEST)

    def _note(self, sample: "_Sample", findings: Findings) -> None:
        if not sample.trials:
            return
        counts, trials = sample.by_hole()
        equity, stderr = estimate_holes(counts)
        is_untried = counts[:, 0] == 0
        equity[is_untried], stderr[is_untried] = np.nan, UNTRIED_ERROR
        met = counts[:, 0] / (trials * self._free_of_runout)
        first, *others = self.question.opponents.live_holes()
        if not others:
            met *= first.weights.sum() * first.unit
        findings.note(self.question.places, equity, stderr, met, in_own_unit=bool(others))


class _Sample:
    """The `trials` so far, and the `counts` of the holes that still play them."""

    def __init__(self, question: ComboQuestion, deals: FairDeals) -> None:
        self._question, self._deals = question, deals
        size = len(question.holes)
        self.trials, self.counts = 0, np.zeros((size, 3), np.uint32)
        self._playing = np.arange(size)
        self._final_counts, self._final_trials = self.counts.copy(), np.zeros(size)

    def play_until(self, trials: float) -> None:
        """At least one more block. Counts are whole numbers, so threads cannot change them."""
        question, first = self._question, self.trials // TRIALS_PER_BLOCK
        blocks = max(math.ceil(trials / TRIALS_PER_BLOCK) - first, 1)
        holes, seed, found = question.holes[self._playing], question.seed(), []
        step = max(int(STEP_SECONDS / self._deals.seconds), 1)

        def play_blocks(start: int, stop: int) -> Iterator[int]:
            player = CommonTrialPlayer(holes, question.spot.variant)
            found.append(player.counts)
            for block in range(first + start, first + stop):
                end, drawn = (block + 1) * TRIALS_PER_BLOCK, []
                for at in range(end - TRIALS_PER_BLOCK, end, step):
                    drawn.append(self._deals.draw(at, min(at + step, end)))
                    yield block - first
                opponents, boards = map(np.concatenate, zip(*drawn, strict=True))
                player.play(opponents, boards, seed, block)
                yield block - first + 1

        chunk = math.ceil(blocks / thread_count(question.workers))
        run_chunks(play_blocks, blocks, chunk, question.workers, lambda _: checkpoint())
        for counts in found:
            self.counts += counts
        self.trials += blocks * TRIALS_PER_BLOCK

    def trials_for(self, stderr: float) -> Floats:
        """Roughly, for each hole that still plays. It has that error if it needs no more."""
        least = _LEAST_SPREAD / np.sqrt(self.counts[:, 0])
        needed: Floats = (
            self.trials * (np.maximum(estimate_holes(self.counts)[1], least) / stderr) ** 2
        )
        return needed

    def keep(self, is_kept: Array) -> None:
        if not is_kept.all():
            self._finish(np.flatnonzero(~is_kept))
            self._playing, self.counts = self._playing[is_kept], self.counts.compress(is_kept, 0)

    def by_hole(self) -> tuple[Array, Floats]:
        """The counts of all holes, and how many trials each was there for."""
        self._finish(np.arange(len(self._playing)))
        return self._final_counts, self._final_trials

    def _finish(self, rows: Array) -> None:
        holes = self._playing[rows]
        self._final_counts[holes], self._final_trials[holes] = (
            self.counts.take(rows, 0),
            self.trials,
        )
