from typing_extensions import disjoint_base

from fasteval._base.types import CardArray, Floats
from fasteval._core.opponent import Opponent

def face_hole(
    opponent: Opponent, hole: tuple[int, ...], board: tuple[int, ...], dead: tuple[int, ...]
) -> tuple[float, float, float]: ...

@disjoint_base
class Facing:
    def __init__(
        self, opponent: Opponent, board: tuple[int, ...], dead: tuple[int, ...]
    ) -> None: ...
    def advance(self, holes: CardArray, results: Floats) -> int: ...
