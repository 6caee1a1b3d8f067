from typing import Any, final

from fasteval._base.types import CardArray, Floats
from fasteval._core.opponent import Opponent

ROUNDING: float

def face_hole(
    opponent: Opponent,
    hole: tuple[int, ...],
    board: tuple[int, ...],
    dead: tuple[int, ...],
    variant: Any,
) -> tuple[float, float, float]: ...

@final
class Facing:
    def __init__(
        self, opponent: Opponent, board: tuple[int, ...], dead: tuple[int, ...], variant: Any
    ) -> None: ...
    def advance(self, holes: CardArray, results: Floats) -> int: ...
    def fill_every_combo(self, results: Floats) -> None: ...
