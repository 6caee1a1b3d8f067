"""The postflop solver against plain Discounted CFR, and tables of its memory and other spots."""

import ctypes
import json
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import permutations
from pathlib import Path
from typing import Any

import numpy as np

import fasteval as fe
from benchmarks.job import Job, agree, compiled, duration
from benchmarks.program import chosen
from benchmarks.ranges import RANGES
from fasteval import solver
from fasteval._bench.timing import timed

POT, STACK, TARGET = 180, 910, 0.005
BETS, RAISE = {"flop": 0.52, "turn": 0.55, "river": 0.7}, 0.45
GAME = {
    "pot": POT,
    "stack": STACK,
    "bets": {street: [size] for street, size in BETS.items()},
    "raises": [RAISE],
}
PLAYERS = [RANGES["A"], RANGES["B"]]
BOARDS = {"flop": "QsJh2d", "turn": "QsJh2d7c", "river": "QsJh2d7c3s"}
SPOTS = {
    "A v B, a rainbow flop": (PLAYERS, "QsJh2d", "holdem"),
    "A v B, a two-tone flop": (PLAYERS, "QsJh2h", "holdem"),
    "A v B, a flop of one suit": (PLAYERS, "QhJh2h", "holdem"),
    "A v B, a paired flop": (PLAYERS, "QsQh2d", "holdem"),
    "C v F, a rainbow flop": ([RANGES["C"], RANGES["F"]], "QsJh2d", "holdem"),
    "C v F, a turn": ([RANGES["C"], RANGES["F"]], "QsJh2d7c", "holdem"),
    "A v B, a turn": (PLAYERS, "QsJh2d7c", "holdem"),
    "Any two cards each, a turn": (["random", "random"], "QsJh2d7c", "holdem"),
    "Short deck, 30% each, a rainbow flop": (["30%", "30%"], "QsJh6d", "short_deck"),
    "Short deck, any two cards each, a turn": (["random", "random"], "QsJh6d7c", "short_deck"),
}
PUBLISHED = Path(__file__).parents[2] / "shared/data/outside/figures/solver_standard_spot.json"


class Spot(ctypes.Structure):
    _fields_ = (
        ("weights", ctypes.POINTER(ctypes.c_float)),
        ("scores", ctypes.POINTER(ctypes.c_uint16)),
        ("board", ctypes.c_int * 5),
        ("board_size", ctypes.c_int),
        ("pot", ctypes.c_int),
        ("stack", ctypes.c_int),
        ("bets", ctypes.c_double * 3),
        ("raise", ctypes.c_double),
        ("target", ctypes.c_double),
        ("most_iterations", ctypes.c_int),
    )


class Answer(ctypes.Structure):
    _fields_ = (
        ("ev", ctypes.c_double),
        ("exploitability", ctypes.c_double),
        ("bytes", ctypes.c_size_t),
        ("iterations", ctypes.c_int),
    )


@cache
def plain_solver() -> Any:
    solve = compiled("plain_solver.c").solve
    solve.argtypes, solve.restype = [ctypes.POINTER(Spot)], Answer
    return solve


def peer(board: str, most_iterations: int = 10_000) -> Callable[[], Answer]:
    """The peer is given its ranges parsed and its hands scored, outside the timed part."""
    cards = [int(card) for card in fe.parse_cards(board)]
    weights = np.array([fe.Range(text).weights for text in PLAYERS], np.float32)
    scores = np.zeros((52, 52, 1326), np.uint16)
    for run_out in permutations(set(range(52)) - set(cards), 5 - len(cards)):
        full = [*cards, *run_out]
        scores[full[3], full[4]] = fe.evaluate_many(fe.COMBOS, full, blocked="zero")
    arrays = [np.ctypeslib.as_ctypes(array.ravel()) for array in (weights, scores)]
    sizes = tuple(BETS.values()), RAISE
    spot = Spot(*arrays, tuple(cards), len(cards), POT, STACK, *sizes, TARGET, most_iterations)
    return partial(plain_solver(), spot)


def check(ours: solver.Solution, theirs: Answer) -> None:
    """A strategy's EV is within twice its exploitability of the game's value."""
    assert max(ours.exploitability, theirs.exploitability) <= TARGET
    agree([ours.ev[0]], [theirs.ev], 2 * POT * (ours.exploitability + theirs.exploitability))


def solving() -> Iterator[Job]:
    for street, target in (("river", 3), ("turn", 5), ("flop", 5)):
        board = BOARDS[street]
        name = f"`solver.solve`, A v B, the {street} {board}, to 0.5% of the pot"
        ours = partial(solver.solve, PLAYERS, board, **GAME, exploitability=TARGET)
        yield Job(name, target, ours, peer(board), check=check, is_long=street == "flop")


def megabytes(count: int) -> str:
    return f"{count / 1e6:,.{2 if count < 1e7 else 0}f} MB"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def memory() -> None:
    print("| Board | Nodes | fasteval | Peer | Share |\n|---|--:|--:|--:|--:|")
    for board in BOARDS.values():
        # The peer has allocated everything by the end of its first iteration.
        ours, theirs = solver.size(PLAYERS, board, **GAME), peer(board, 1)().bytes
        sizes = megabytes(ours.bytes), megabytes(theirs), f"{ours.bytes / theirs:.0%}"
        print_row(board, f"{ours.nodes:,}", *sizes)


def workers() -> None:
    print("| Board | One worker | Two workers | Ratio |\n|---|--:|--:|--:|")
    evs, times = [], []
    for count in (1, 2):
        spent, solution = timed(
            partial(solver.solve, PLAYERS, BOARDS["flop"], **GAME, workers=count)
        )
        evs.append(solution.ev)
        times.append(spent)
        del solution
    agree(*evs, tolerance=0)
    print_row(BOARDS["flop"], *map(duration, times), f"{times[0] / times[1]:.2f}x")


def spots() -> None:
    print("| Spot | Board | Iterations | Time | Memory |\n|---|---|--:|--:|--:|")
    for name, (players, board, variant) in SPOTS.items():
        size = solver.size(players, board, **GAME, variant=variant)
        spent, solution = timed(partial(solver.solve, players, board, **GAME, variant=variant))
        assert solution.converged
        print_row(name, board, solution.iterations, duration(spent), megabytes(size.bytes))
        del solution


def published() -> None:
    if not PUBLISHED.exists():
        print(
            f"Skipped PioSOLVER's spot: the third-party {PUBLISHED.name} is not beside the project."
        )
        return
    spot = json.loads(PUBLISHED.read_text(encoding="utf-8"))
    game = {name: spot[name] for name in GAME}
    solve = partial(solver.solve, spot["ranges"], spot["board"], **game, exploitability=0.001)
    spent, solution = timed(solve)
    print("| PioSOLVER's 3betpotFAST | fasteval | Published |\n|---|--:|--:|")
    print_row("Equity", f"{solution.equity[0]:.3%}", f"{spot['equity']:.3%}")
    print_row("EV", f"{solution.ev[0]:.2f}", f"{spot['ev']:.2f}")
    print_row("Bets first", f"{solution.node().frequencies[1]:.1%}", f"{spot['bets_first']:.1%}")
    print_row("Time to 0.1% of the pot", duration(spent), "")
    agree([solution.equity[0]], [spot["equity"]], 1e-5)
    agree([solution.ev[0]], [spot["ev"]], 2 * spot["pot"] * solution.exploitability)


def main() -> None:
    tables = {table.__name__: table for table in (memory, workers, spots, published)}
    for name in chosen(__doc__, "table", tables):
        tables[name]()
        print()


if __name__ == "__main__":
    main()
