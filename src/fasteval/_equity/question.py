"""What is asked of a spot, and what a method of answering must offer."""

import math
from abc import ABC, abstractmethod
from numbers import Real
from typing import NamedTuple, cast, final

import numpy as np

from fasteval._base.arguments import generator, whole_number
from fasteval._base.messages import bad_argument
from fasteval._base.types import Progress, Seed
from fasteval._core.sample import RowSolver
from fasteval._equity import costs
from fasteval._equity.players import Players
from fasteval._equity.results import Equity

_LEAST_STDERR = 1e-6
_MOST_TRIALS = 10**12


class Goal(NamedTuple):
    """How far to sample: to an error, or for some trials.

    After about `seconds` of work, an error of up to `roughest` will do instead.
    """

    stderr: float | None
    trials: int | None = None
    roughest: float = 0
    seconds: float = math.inf

    def seconds_for(self, whole_job: float) -> float:
        """How long a sampler runs, if it would take so long to reach the goal."""
        if not (self.stderr and self.roughest):
            return whole_job
        return min(whole_job, max(self.seconds, whole_job * (self.stderr / self.roughest) ** 2))

    @property
    def likely_trials(self) -> float:
        return self.trials or (costs.USUAL_SPREAD / (self.stderr or 1)) ** 2


class Question(NamedTuple):
    """An exact answer is preferred if it takes no more seconds than `patience`, or than a sample.

    So an infinite patience demands one. With None, the answer must be sampled.
    """

    spot: Players
    goal: Goal
    patience: float | None
    rng: Seed = None
    hero_only: bool = False  # whether only the first seat's result is wanted
    timeout: float = math.inf

    def seed(self) -> int:
        """Drawn once, however many samplers are weighed."""
        found = self.spot.found
        if "seed" not in found:
            found["seed"] = self.rng if isinstance(self.rng, DrawnSeed) else draw_seed(self.rng)
        return cast(int, found["seed"])


class Method(ABC):
    """A way to answer. To make one is to find out how many `seconds` it would take."""

    least_seconds = costs.ANY_SETUP  # it is not even made if another takes less than this
    seconds: float

    @staticmethod
    @abstractmethod
    def applies(question: Question) -> bool: ...

    def __init__(self, question: Question) -> None:
        self.question = question

    @abstractmethod
    def run(self, workers: int, progress: Progress | None) -> Equity: ...

    @staticmethod
    def row_solver(question: Question) -> RowSolver | None:
        """A sampler in a form that the core can run on rows of other known cards."""
        return None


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


def default_goal(stderr: float) -> Goal:
    return Goal(stderr, None, costs.ROUGHEST, costs.USUAL_SECONDS)


@final
class DrawnSeed(int):
    """One that the rows of a call share."""


def draw_seed(rng: Seed) -> int:
    return int(generator(rng).integers(2**64, dtype=np.uint64))
