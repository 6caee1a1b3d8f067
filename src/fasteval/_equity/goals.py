"""How far to sample, and from which seed."""

from numbers import Real
from typing import NamedTuple, cast

import numpy as np

from fasteval._base.arguments import generator, whole_number
from fasteval._base.messages import bad_argument
from fasteval._base.types import Seed

_LEAST_STDERR = 1e-6
_MOST_TRIALS = 10**12
_USUAL_SPREAD = 0.3  # of one trial


class Goal(NamedTuple):
    """One of the two."""

    stderr: float | None
    trials: int | None = None

    @property
    def likely_trials(self) -> float:
        return self.trials or (_USUAL_SPREAD / (self.stderr or 1)) ** 2


def read_goal(stderr: float | None, trials: int | None) -> Goal | None:
    """None if the caller gives neither."""
    if stderr is not None and trials is not None:
        raise bad_argument("trials", "give stderr or trials, not both")
    if trials is not None:
        if whole_number(trials, "trials", least=1) > _MOST_TRIALS:
            raise bad_argument("trials", "trials is at most 10^12")
        return Goal(None, int(trials))
    if stderr is None:
        return None
    if isinstance(stderr, bool) or not isinstance(stderr, Real):
        raise TypeError(f"stderr must be a number, not {type(stderr).__name__}")
    if not _LEAST_STDERR <= cast(float, stderr) <= 1:
        raise bad_argument("stderr", f"stderr must be from {_LEAST_STDERR:f} to 1, not {stderr}")
    return Goal(float(stderr))


def draw_seed(rng: Seed) -> int:
    return int(generator(rng).integers(2**64, dtype=np.uint64))
