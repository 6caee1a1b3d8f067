from collections.abc import Sequence
from typing import Any, final

from typing_extensions import disjoint_base

from fasteval._base.types import Array, Floats
from fasteval._core.exact import Counter

ALLOWED_UNSEEN: int
CHAIN_COUNT: int
DEALS_PER_BATCH: int
ESTIMATE_SIZE: int
RUNOUTS_PER_DEAL: int

def short_batch(trials: float) -> float: ...

@disjoint_base
class RowSolver:
    def __init__(self, order: Sequence[int], hero_only: bool) -> None: ...

@final
class CountedRows(RowSolver):
    def __init__(self, counter: Counter, order: Sequence[int], hero_only: bool) -> None: ...

@final
class RowLoop:
    def __init__(self, shown: int, common: Any, results: Floats) -> None: ...
    def advance(self, cards: Any, others: Array, first: int, row: int) -> tuple[int, str]: ...
    def use(self, solver: RowSolver | None) -> None: ...
    def remember(self, row: int) -> None: ...
    def first_bad(self, cards: Any, others: Array, holes: Any) -> int: ...

def aces_in(decks: Array) -> Array: ...
def card_results(estimates: Floats, cluster: float) -> tuple[Floats, Floats, Floats]: ...

@final
class CardTally:
    def __init__(self, estimates: Floats) -> None: ...

@disjoint_base
class Sampler(RowSolver):
    affordable: float
    batch: int
    cluster: float
    runouts: int
    done: int
    wanted: int
    def __init__(self, question: Any, order: list[int], twins: list[int]) -> None: ...
    @property
    def played(self) -> tuple[int, int]: ...
    def is_short(self) -> bool: ...
    def trials_to_goal(self, batches: int) -> float: ...
    def restart(self, seed: int, first_batches: int) -> None: ...
    def advance(self) -> None: ...
    def sample(self, start: int, stop: int, sums: Floats) -> None: ...
    def add(self, sums: Floats, trials: int) -> None: ...
    def fill_deals(self, first: int, deals: Array) -> None: ...
    def tally_cards(self, start: int, stop: int, tally: CardTally) -> None: ...
    def results(self) -> Floats: ...

@final
class RoundRobinSampler(Sampler): ...

@final
class Source:
    @property
    def list_effort(self) -> int: ...
    def __init__(self, holes: Any, weights: Any = None) -> None: ...

@final
class RejectionSampler(Sampler):
    uses_gibbs: bool
    draws: float
    work: float
    def __init__(
        self,
        question: Any,
        order: list[int],
        twins: list[int],
        sources: list[Source],
        play_draws: float,
        most_draws: float,
        tolls: Floats = ...,
        is_joint: bool = False,
    ) -> None: ...
    def rehearse(self, step_draws: int, steps: int) -> None: ...

@final
class SplittingSampler(Sampler):
    def __init__(
        self, question: Any, order: list[int], twins: list[int], sources: list[Source]
    ) -> None: ...
    @property
    def first_deck(self) -> int: ...
    def rehearse(
        self, at: int, from_deck: bool, decks: Array, wanted: int, most_tries: int
    ) -> tuple[Array, int]: ...
    def choose(self, from_deck: list[bool], efforts: Floats) -> None: ...

@final
class Dealer:
    def __init__(self, steps: list[tuple[Any, Any]]) -> None: ...
    def rehearse(self, most_deals: int, most_attempts: int) -> tuple[int, int, list[int]]: ...

@final
class SystematicSampler(Sampler):
    def __init__(
        self, question: Any, order: list[int], twins: list[int], dealer: Dealer, cycles: list[Any]
    ) -> None: ...

@final
class MetropolisSampler(Sampler):
    def __init__(
        self,
        question: Any,
        order: list[int],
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
