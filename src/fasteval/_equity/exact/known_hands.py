"""Every hole is known, so the run-outs are counted by their ranks."""

from fasteval._base.types import Progress
from fasteval._core.exact import Counter
from fasteval._equity.exact.counting import Counting, Exact
from fasteval._equity.question import Question
from fasteval._equity.results import Shares

_BY_SEATS = [Counting(Counter(), tuple(range(seats))) for seats in range(16)]


class KnownHands(Exact):
    seconds = 0  # every other exact method does at least this

    @staticmethod
    def applies(question: Question) -> bool:
        return not question.spot.ranges

    def counting(self) -> Counting:
        return _BY_SEATS[len(self.question.spot.seats)]

    def count(self, workers: int, progress: Progress | None) -> tuple[Shares, float]:
        counter, order = self.counting()
        found = counter.shares(self.question.spot, order)
        assert found, "checked cards always have a run-out"
        return found[0], 1.0
