"""`push_fold`, and its result."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from fasteval._base.arguments import is_listing
from fasteval._base.messages import bad_argument
from fasteval._base.results import Result
from fasteval._base.tables import Table, Tabular
from fasteval._base.threads import check_options, within
from fasteval._base.types import Floats, Progress
from fasteval._base.watch import Watch
from fasteval._model.seats import position_names, seat_at
from fasteval._ranges.combos import CELLS
from fasteval._ranges.value import Range
from fasteval.solver._push_fold.gains import Gains
from fasteval.solver._push_fold.regrets import find_equilibrium
from fasteval.solver._push_fold.seating import MOST_ALL_IN, read_seating
from fasteval.solver._push_fold.showdowns import three_way


class Chart(Tabular, Result, module="fasteval.solver"):
    """The result of `push_fold`.

    `spots` lists every choice, as a seat and the seats that are all-in before it. `positions` names
    each seat. `exploitability` is the most that a seat gains by deviating: in big blinds a hand, or
    as a share of the prizes.

    >>> chart = push_fold([10, 10], (0.5, 1))
    >>> chart.spots, chart.positions
    (((1, ()), (0, (1,))), ('BB', 'BTN'))
    """

    spots: tuple[tuple[int, tuple[int, ...]], ...]
    positions: tuple[str, ...]
    exploitability: float
    _note: str
    _weights: Floats  # by spot and class, as are the gains
    _gains: Floats

    def range(self, seat: int, after: Iterable[int] = ()) -> Range:
        """What a seat goes all-in with, after those seats have and the rest so far have folded.

        >>> chart = push_fold([10, 10], (0.5, 1))
        >>> "Kh2d" in chart.range(0, after=[1]), "KhQd" in chart.range(0, after=[1])
        (False, True)
        """
        return Range(self._weights[self._row(seat, after)])

    def ev(self, seat: int, after: Iterable[int] = ()) -> Floats:
        """What each combo gains there over folding, in the units of the stacks or of the prizes.

        >>> push_fold([10, 10], (0.5, 1)).ev(1)[combo_index(["AhAd", "7h2d"])].round(1).tolist()
        [3.5, -0.5]
        """
        return np.take(self._gains[self._row(seat, after)], CELLS)

    def to_dict(self) -> dict[str, Any]:
        names = ("seat", "after", "share", "range")
        spots = [dict(zip(names, row, strict=True)) for row in self._rows()]
        return {
            "positions": [*self.positions],
            "exploitability": self.exploitability,
            "spots": spots,
        }

    def _rows(self) -> list[tuple[int, list[int], float, str]]:
        ranges = map(Range, self._weights)
        return [
            (seat, list(after), float(held.weights.mean()), str(held))
            for (seat, after), held in zip(self.spots, ranges, strict=True)
        ]

    def _table(self) -> Table:
        seats, afters, shares, ranges = zip(*self._rows(), strict=True)
        columns = {
            "position": [self.positions[seat] for seat in seats],
            "after": [", ".join(self.positions[seat] for seat in after) or "-" for after in afters],
            "share": shares,
            "range": [
                {0: "-", 1: "any"}.get(share, text)
                for share, text in zip(shares, ranges, strict=True)
            ],
        }
        return Table(columns, self._note, floats=".1%")

    def _row(self, seat: int, after: Iterable[int]) -> int:
        count = len(self.positions)
        if not is_listing(after) and not isinstance(after, set | frozenset):
            raise TypeError(f"after must be a list of seats, not {type(after).__name__}")
        seat, before = (
            seat_at(seat, count, "seat"),
            [seat_at(each, count, "after") for each in after],
        )
        for row, (who, all_in) in enumerate(self.spots):
            if who == seat and sorted(all_in) == sorted(before):
                return row
        raise bad_argument("after" if before else "seat", self._why_no_spot(seat, before))

    def _why_no_spot(self, seat: int, before: list[int]) -> str:
        def named(seat: int) -> str:
            return f"seat {seat} ({self.positions[seat]})"

        if not before:
            return f"{named(seat)} acts last, so it has no choice until someone is all-in"
        if len(set(before)) < len(before):
            return "after lists a seat twice"
        for other in before:
            if (seat, (other,)) not in self.spots:
                return f"{named(other)} does not act before {named(seat)}"
        return f"at most {MOST_ALL_IN} players are all-in, so {named(seat)} folds there"


def push_fold(
    stacks: Iterable[float],
    blinds: Iterable[float],
    *,
    ante: float = 0,
    big_blind_ante: float = 0,
    prizes: Iterable[float] | None = None,
    others: Iterable[float] = (),
    workers: int = 1,
    progress: Progress | None = None,
) -> Chart:
    """An equilibrium of the game in which each player in turn folds or goes all-in.

    >>> chart = push_fold([10, 10], (0.5, 1))
    >>> round(float(chart.range(1).weights.mean()), 3), chart.exploitability < 0.001
    (0.583, True)

    There are 2 to 9 seats, numbered as in `Hand`, so the last has the button. `stacks` are those
    before any forced bet, and amounts may be fractions. With `prizes` the payoffs are those of
    `icm`, and `others` are the stacks at other tables. At most three players are all-in, and the
    cards of those who fold are not removed.
    """
    threads = check_options(workers, progress)
    with Watch(progress, None) as watch:
        seating = read_seating(stacks, blinds, ante, big_blind_ante, prizes, others)
        count = len(seating.seats)
        first_part = 0 if count == 2 else 2 / count
        thirds = three_way(threads, within(watch.report, 0, first_part)) if count > 2 else None
        game = Gains(seating, thirds)
        found = find_equilibrium(seating, game, within(watch.report, first_part, 1 - first_part))
    rows = sorted(range(len(game.choices)), key=lambda row: game.choices[row][0])
    seated = [[seating.seats[player] for player in game.choices[row]] for row in rows]
    exploitability = found.exploitability / seating.unit
    unit = "big blinds a hand" if prizes is None else "of the prizes"
    cap = f"\nOnce {MOST_ALL_IN} are all-in, the rest must fold." * (count > MOST_ALL_IN)
    return Chart(
        tuple((seats[-1], tuple(seats[:-1])) for seats in seated),
        position_names(count),
        exploitability,
        f"{seating.words} By deviating, a seat gains at most {exploitability:.2g} {unit}.{cap}",
        found.strategy[rows],
        found.gains[rows],
    )
