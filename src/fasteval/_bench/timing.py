"""How work is timed: the best of interleaved rounds, once the answers have been compared."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from fasteval._bench.answers import agree

Work: TypeAlias = Callable[[], Any]


class Pace(NamedTuple):
    rounds: int
    turn: float  # seconds for which a quick work is repeated in each round
    patience: float  # seconds after which a slow work gets no more rounds, once it has had two


QUICK = Pace(rounds=4, turn=0.01, patience=0.2)
THOROUGH = Pace(rounds=7, turn=0.1, patience=10)


@dataclass
class Job:
    name: str
    target: float  # the least ratio that the project's benchmarks accept, or 0
    ours: Work
    peer: Work
    our_items: float = 1
    peer_items: float = 1
    check: Callable[[Any, Any], object] = agree
    is_long: bool = False  # so long that the run whose answers are compared is the only one
    note: str = ""  # how the two sides' work differs


def timed(work: Work) -> tuple[float, Any]:
    """The seconds that one run takes, and its answer."""
    start = time.perf_counter()
    answer = work()
    return time.perf_counter() - start, answer


def best_times(*works: Work, pace: Pace = THOROUGH) -> list[float]:
    """The least seconds that each takes. They take turns, so a busy moment slows all alike."""
    found: list[list[float]] = [[] for _ in works]
    for round_number in range(pace.rounds):
        for work, runs in zip(works, found, strict=True):
            if round_number < 2 or sum(runs) < pace.patience:
                end = time.perf_counter() + pace.turn
                runs.append(timed(work)[0])
                while time.perf_counter() < end:
                    runs.append(timed(work)[0])
    return [min(runs) for runs in found]


def race(job: Job, pace: Pace = THOROUGH) -> tuple[float, float]:
    """Seconds per item, for fasteval and for the peer."""
    peer, peer_answer = timed(job.peer)
    ours, our_answer = timed(job.ours)
    job.check(our_answer, peer_answer)
    del our_answer, peer_answer  # which can be most of the memory
    if not job.is_long:
        ours, peer = best_times(job.ours, job.peer, pace=pace)
    return ours / job.our_items, peer / job.peer_items


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size * 0.9995:
            return f"{_rounded(seconds / size, 3):,g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def times(ratio: float) -> str:
    """To two digits, which is all that one run can tell."""
    rounded = _rounded(ratio, 2)
    return f"{rounded:,.0f}x" if rounded >= 10 else f"{rounded:#.2g}x"


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")
