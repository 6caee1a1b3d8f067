"""What a row of `hand_equity_many` costs on each street."""

from functools import partial
from typing import Any

import numpy as np

import fasteval as fe
from benchmarks.hands import peer_rows
from benchmarks.job import BRISK, agree, duration
from benchmarks.program import parser
from benchmarks.ranges import RANGES
from fasteval._bench.timing import best_times

# The range, the opponents, each row's dead cards, and the number of rows.
CASES = {
    "One random hand": ("random", 1, 0, 1326),
    "One hand of B": (RANGES["B"], 1, 0, 1326),
    "One hand of B, a dead card": (RANGES["B"], 1, 1, 1326),
    "One hand of B, eight dead cards": (RANGES["B"], 1, 8, 200),
    "Five random hands, to 0.001": ("random", 5, 0, 200),
    "Two hands of B, to 0.001": (RANGES["B"], 2, 0, 40),
    "Five hands of B, to 0.001": (RANGES["B"], 5, 0, 40),
}


def check(found: fe.HandEquities, hole: Any, board: Any, dead: Any, ranges: list[str]) -> None:
    """The first row, against OMPEval."""
    players, settings = [fe.format_cards(hole), *ranges], {"dead": fe.format_cards(dead)}
    if not found.exact[0]:
        settings |= {"exact": False, "stdev": 2e-4}
    expected = peer_rows([(players, fe.format_cards(board))], **settings)
    agree(found.equity, expected, tolerance=1e-9 if found.exact[0] else 0.0045)


def main() -> None:
    print("| Against | Preflop | Flop | Turn | River |\n|---|--:|--:|--:|--:|")
    for name, (against, opponents, dead, rows) in CASES.items():
        holes = np.random.default_rng(1).permutation(fe.COMBOS)[:rows]  # none is repeated
        rest = np.array([fe.deal(1, 13, dead=hole, rng=at)[0] for at, hole in enumerate(holes)])
        call = partial(
            fe.hand_equity_many,
            holes,
            against=against,
            opponents=opponents,
            dead=rest[:, :dead],
            rng=1,
        )
        boards = [rest[:, 8 : 8 + size] for size in (0, 3, 4, 5)]
        for board in boards:
            check(call(board), holes[0], board[0], rest[0, :dead], [against] * opponents)
        streets = [partial(call, board) for board in boards]
        cells = (duration(each / rows) for each in best_times(*streets, pace=BRISK))
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    parser(__doc__).parse_args()
    main()
