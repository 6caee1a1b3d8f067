from typing import Any, final

from fasteval._base.types import Floats
from fasteval._core.opponent import Opponent

@final
class QuickSampler:
    def __init__(
        self,
        ranges: list[Opponent],
        seed: int,
        stderr: float | None,
        trials: int | None,
        hero_only: bool,
    ) -> None: ...
    def sample(
        self,
        holes: list[tuple[int, ...]],
        board: tuple[int, ...],
        dead: tuple[int, ...],
        variant: Any,
        results: Floats,
    ) -> int: ...
