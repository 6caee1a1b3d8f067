"""Runs the planned method, and has a rough answer ready in case the time runs out."""

import math

from fasteval._base.types import Progress
from fasteval._base.watch import OutOfTime
from fasteval._equity.plan import plan, plan_small
from fasteval._equity.question import Goal, Question
from fasteval._equity.results import Equity, equity_from

_ROUGH = Goal(0.02)


def answer(question: Question, workers: int, progress: Progress | None, timeout: float) -> Equity:
    spot, small = question.spot, plan_small(question, timeout)
    if small and (found := small.counter.shares(spot, small.order)):
        return equity_from(found[0], spot.variant)
    if timeout == math.inf or question.patience == math.inf:
        return plan(question).run(workers, progress)
    return _improved(rough_answer(question, timeout), question, workers, progress, timeout)


def rough_answer(question: Question, timeout: float) -> Equity:
    patience = None if question.patience is None else 0
    goal = question.goal if question.goal.likely_trials < _ROUGH.likely_trials else _ROUGH
    return plan(question._replace(goal=goal, patience=patience, timeout=timeout)).run(1, None)


def _improved(
    rough: Equity, question: Question, workers: int, progress: Progress | None, timeout: float
) -> Equity:
    """A sampler that runs out of time gives what it has, which may be the rougher of the two."""
    if rough.exact:
        return rough
    goal = question.goal._replace(seconds=min(question.goal.seconds, timeout))
    try:
        found = plan(question._replace(goal=goal, timeout=timeout)).run(workers, progress)
    except OutOfTime:
        return rough
    is_finished = found.trials == goal.trials or found.stderr.max() <= (goal.stderr or 0)
    return found if is_finished or found.stderr.max() <= rough.stderr.max() else rough
