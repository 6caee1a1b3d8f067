"""The results of equity calculations."""

from dataclasses import dataclass

from fasteval._errors import seat_name
from fasteval._results import Result
from fasteval._types import Floats


@dataclass(frozen=True, eq=False)
class Equity(Result):
    """For each player: the share of the pot, and how often it is won alone or shared."""

    equity: Floats
    win: Floats
    tie: Floats
    stderr: Floats
    exact: bool
    trials: int

    def __str__(self) -> str:
        lines = [
            f"{seat_name(seat)}: equity {equity:7.2%}, win {win:7.2%}, tie {tie:7.2%}"
            for seat, (equity, win, tie) in enumerate(
                zip(self.equity, self.win, self.tie, strict=True)
            )
        ]
        return "\n".join([*lines, precision(self)])


def precision(result: Equity) -> str:
    """How far a result can be trusted, in words."""
    if result.exact:
        return "exact"
    return f"sampled: {result.trials:,} trials, standard error up to {result.stderr.max():.4%}"


@dataclass(frozen=True, eq=False)
class Equities(Result):
    """Exact equity, win and tie for each row and seat."""

    equity: Floats
    win: Floats
    tie: Floats
