"""Finds a chart by Discounted CFR, with predictive updates, as plain ones cycle on a bubble."""

from typing import NamedTuple

import numpy as np

from fasteval._base.types import Array, Floats, Progress
from fasteval.solver._push_fold.gains import Gains
from fasteval.solver._push_fold.seating import Seating

_CHECK_EVERY, _MOST_STEPS = 100, 2000
# Third players are slow to update and soon settled, so they learn only every so many steps.
_THIRDS_AT_FIRST, _THIRDS_LATER = 4, 10
# In big blinds. A clean edge needs more than a low exploitability, and gets these steps over seats.
_GOAL, _GOAL_FOR_EACH_CLASS, _STEPS_FOR_EDGES = 2e-4, 1e-3, 3600
_LEAST_MIX = 0.05


class Equilibrium(NamedTuple):
    strategy: Floats
    gains: Floats
    exploitability: float  # in payoffs
    worst_loss: float  # of one class at one choice


class _Learner:
    """The regrets of some choices, for folding and for going all-in, and their average strategy."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._regrets, self._steps, self._total = np.zeros((2, *shape)), 0, 0.0
        self.current, self.average = np.full(shape, 0.5), np.zeros(shape)

    def learn(self, gains: Floats) -> None:
        grown = self._steps**1.5
        self._regrets *= np.where(self._regrets > 0, grown / (grown + 1), 0.5)
        newest = np.array([-self.current * gains, (1 - self.current) * gains])
        self._regrets += newest
        weights = (self._regrets + newest).clip(1e-300)
        self.current = weights[1] / weights.sum(axis=0)
        self._steps += 1
        self._total += self._steps**4
        self.average += (self.current - self.average) * (self._steps**4 / self._total)


def find_equilibrium(seating: Seating, game: Gains, progress: Progress) -> Equilibrium:
    is_forced = np.array([seating.has_no_choice(choice) for choice in game.choices])[:, None]
    sizes = np.array(list(map(len, game.choices)))
    levels = [np.flatnonzero(sizes == size) for size in (1, 2, 3)]
    learners = [_Learner(game.gains[rows].shape) for rows in levels]
    checked: list[Equilibrium] = []
    for step in range(1, _MOST_STEPS + 1):
        progress(step / (step + _CHECK_EVERY))
        thirds_learn = step % (_THIRDS_LATER if checked else _THIRDS_AT_FIRST) == 1
        for size, rows in enumerate(levels, 1):
            if size < 3 or (len(rows) and thirds_learn):
                current = np.concatenate([each.current for each in learners])
                game.update(np.maximum(current, is_forced), with_thirds=size == 3)
                learners[size - 1].learn(game.gains[rows])
        if step % _CHECK_EVERY == 0:
            average = _tidied(np.concatenate([each.average for each in learners]))
            checked.append(found := _measured(game, np.maximum(average, is_forced), is_forced))
            is_clean = found.worst_loss <= _GOAL_FOR_EACH_CLASS * seating.big_blind
            may_stop = is_clean or step * len(seating.seats) >= _STEPS_FOR_EDGES
            if may_stop and found.exploitability <= _GOAL * seating.big_blind:
                return found
    return min(checked, key=lambda found: found.exploitability)


def _tidied(strategy: Floats) -> Floats:
    """A weight like 0.98 is what is left of early iterations, and only clutters a chart."""
    is_pure = abs(strategy - 0.5) > 0.5 - _LEAST_MIX
    return np.where(is_pure, strategy.round(), strategy.round(2))


def _measured(game: Gains, strategy: Floats, is_forced: Array) -> Equilibrium:
    """A player acts at most once, so its best response takes the better action at each choice."""
    game.update(strategy, with_thirds=True)
    lost = (game.gains.clip(0) - strategy * game.gains) * ~is_forced
    by_player = np.bincount(
        [choice[-1] for choice in game.choices], (lost * game.chances).sum(axis=1)
    )
    return Equilibrium(strategy, game.gains.copy(), float(by_player.max()), float(lost.max()))
