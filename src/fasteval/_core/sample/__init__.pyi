from collections.abc import Callable, Iterable
from typing import Any, final

from typing_extensions import disjoint_base

from fasteval._base.types import Array, Floats
from fasteval._core.exact import RangeByPairs

CHAIN_COUNT: int
ESTIMATE_SIZE: int

def short_batch(trials: float) -> float: ...

@disjoint_base
class RowSolver: ...

@final
class KnownRows(RowSolver): ...

@final
class RankPairRows(RowSolver):
    def __init__(self, opponent: RangeByPairs) -> None: ...

@final
class HandRows:
    def __init__(self, solvers: dict[int, RowSolver], known: Any) -> None: ...
    def advance(
        self,
        cards: Any,
        opponents: Array,
        results: list[Floats],
        row: int,
        solve: Callable[[int], Iterable[float]],
    ) -> int: ...
    def first_bad(self, cards: Any, opponents: Array, holes: Any) -> int: ...

@disjoint_base
class Sampler(RowSolver):
    batch: int
    cluster: float
    runouts: int
    done: int
    wanted: int
    def __init__(self, question: Any, twins: list[int]) -> None: ...
    def is_short(self) -> bool: ...
    def trials_to_goal(self, batches: int) -> float: ...
    def restart(self, seed: int, first_batches: int) -> None: ...
    def advance(self) -> None: ...
    def sample(self, start: int, stop: int, sums: Floats) -> None: ...
    def add(self, sums: Floats, trials: int) -> None: ...
    def fill_deals(self, first: int, deals: Array) -> None: ...
    def results(self, order: list[int]) -> Floats: ...

@final
class RoundRobinSampler(Sampler): ...

@final
class Source:
    def __init__(self, holes: Any, weights: Any = None) -> None: ...

@final
class RejectionSampler(Sampler):
    uses_gibbs: bool
    draws: float
    work: float
    def __init__(
        self,
        question: Any,
        twins: list[int],
        sources: list[Source],
        play_draws: float,
        most_draws: float,
        tolls: Floats = ...,
        is_joint: bool = False,
    ) -> None: ...
    def rehearse(self, step_draws: int, steps: int) -> None: ...

@final
class Dealer:
    def __init__(self, steps: list[tuple[Any, Any]]) -> None: ...
    def rehearse(self, most_deals: int, most_attempts: int) -> tuple[int, int, list[int]]: ...

@final
class SystematicSampler(Sampler):
    def __init__(
        self, question: Any, twins: list[int], dealer: Dealer, cycles: list[Any]
    ) -> None: ...

@final
class MetropolisSampler(Sampler):
    def __init__(
        self,
        question: Any,
        twins: list[int],
        dealer: Dealer,
        cycles: list[Any],
        first_offers: float,
        offers: float,
    ) -> None: ...

TRIALS_PER_BLOCK: int

@final
class CommonTrialPlayer:
    counts: Array
    def __init__(self, holes: Array, variant: Any) -> None: ...
    def play(self, opponents: Array, boards: Array, seed: int, block: int) -> None: ...

def estimate_holes(counts: Array) -> Floats: ...
