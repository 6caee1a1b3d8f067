"""Times our own back ends against each other."""

from functools import partial

import numpy as np

import fasteval
from fasteval._base.types import CardArray, Scores
from fasteval._bench.answers import WrongAnswer
from fasteval._bench.timing import Pace, best_times
from fasteval._core.score import backends, use_backend
from fasteval._model.cards import BOARD_SIZE
from fasteval._model.variant import Variant

HANDS = 10_000_000
_PACE = Pace(rounds=10, turn=0.01, patience=0.6)


def hands_per_second(variant: Variant, workers: int) -> dict[str, float]:
    chosen, cards, scores = fasteval.backend(), _deal(variant), np.empty(HANDS, np.int16)
    evaluate = partial(fasteval.evaluate_many, *cards, workers=workers, variant=variant.name)

    def evaluate_with(name: str) -> Scores:
        use_backend(name)
        return evaluate(out=scores)

    expected, works = evaluate(), {name: partial(evaluate_with, name) for name in backends()}
    try:
        for name, work in works.items():
            scores[:] = 0
            if not np.array_equal(work(), expected):
                raise WrongAnswer(f"the {name} and {chosen} back ends disagree")
        seconds = best_times(*works.values(), pace=_PACE)
    finally:
        use_backend(chosen)
    return {name: HANDS / each for name, each in zip(works, seconds, strict=True)}


def _deal(variant: Variant) -> list[CardArray]:
    """Hands, or for Omaha holes and their boards."""
    cards = fasteval.deal(HANDS, variant.hole_size + BOARD_SIZE, rng=0, variant=variant.name)
    if not variant.is_omaha:
        return [cards]
    return [part.copy() for part in np.hsplit(cards, [variant.hole_size])]
