"""Two ranges of four cards, from the flop on. Each board is swept, with inclusion-exclusion."""

from collections.abc import Iterator

from fasteval._base.threads import sum_chunks
from fasteval._base.types import Floats, Progress
from fasteval._core.exact import (
    LEAST_SWEEPABLE,
    NO_SYMMETRY,
    OmahaRanges,
    OmahaSweeper,
    list_runouts,
    totals_of,
)
from fasteval._equity import costs
from fasteval._equity.exact.counting import Exact
from fasteval._equity.exact.omaha_bitsets import CHUNKS, OmahaBitsets
from fasteval._equity.feasibility import dealable_holes
from fasteval._equity.question import Question
from fasteval._equity.results import Shares

_OUTCOMES = (3, 4)  # as simd/backend.h lays them out


class OmahaSweep(Exact):
    @staticmethod
    def applies(question: Question) -> bool:
        spot = question.spot
        return spot.variant.hole_size == 4 and not spot.holes and OmahaBitsets.applies(question)

    def __init__(self, question: Question) -> None:
        self.question = question
        spot, holes = question.spot, sum(map(len, question.spot.ranges))
        per_board = costs.OMAHA_BOARD + costs.OMAHA_HOLE * holes
        per_board *= costs.OMAHA_LOW if spot.variant.has_low else 1
        self.seconds = costs.OMAHA_SETUP + costs.OMAHA_SETUP_HOLE * holes + spot.boards * per_board

    def count(self, workers: int, progress: Progress | None) -> tuple[Shares, float]:
        spot, (seat, _) = self.question.spot, self.question.spot.hero_and_villain()
        hero, villain = dealable_holes(spot)[:: -1 if seat else 1]
        ranges = OmahaRanges(hero, villain, spot.variant.has_low)
        runouts = list_runouts(spot.board, spot.dead, NO_SYMMETRY)

        def add_boards(start: int, stop: int, totals: Floats) -> Iterator[int]:
            sweeper = OmahaSweeper(ranges)
            for at in range(start, stop):
                sweeper.add_outcomes(runouts, at, totals)
                yield at + 1

        size = len(runouts)
        outcomes = sum_chunks(add_boards, size, -(-size // CHUNKS), _OUTCOMES, workers, progress)
        all_deals = spot.runouts * hero.weights.sum() * villain.weights.sum()
        found = self.from_totals(totals_of(outcomes), (seat, 1 - seat), [hero.unit, villain.unit])
        if found and outcomes.max() > LEAST_SWEEPABLE * all_deals:  # as only a sweep can tell
            return found
        return OmahaBitsets(self.question).count(workers, None)
