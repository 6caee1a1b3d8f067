"""Every hole is known, so the run-outs are counted by their ranks."""

from fasteval._base.types import Progress
from fasteval._core.exact import equity_of_spot
from fasteval._core.sample import KnownRows, RowSolver
from fasteval._equity.exact.counting import Exact
from fasteval._equity.question import Question
from fasteval._equity.results import Shares


class KnownHands(Exact):
    seconds = 0  # every other exact method does at least this

    @staticmethod
    def applies(question: Question) -> bool:
        return not question.spot.ranges

    def count(self, workers: int, progress: Progress | None) -> tuple[Shares, float]:
        spot = self.question.spot
        return equity_of_spot(spot.holes, spot.board, spot.dead, spot.variant), 1.0

    @staticmethod
    def row_solver(question: Question) -> RowSolver:
        return KnownRows()
