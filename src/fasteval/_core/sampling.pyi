from typing import final

from fasteval._types import CardArray, Floats

@final
class Sampler:
    @property
    def batch_trials(self) -> int: ...
    def __init__(
        self,
        wheels: list[tuple[CardArray, Floats, Floats]],
        board: tuple[int, ...],
        dead: tuple[int, ...],
        twins: list[int],
    ) -> None: ...
    def survey(self, tries: int) -> tuple[float, float]: ...
    def sample(
        self, seed: int, start: int, stop: int, batch_trials: int, in_turn: bool, totals: Floats
    ) -> None: ...
