from typing import Any, final

from fasteval._base.types import Floats

def face_holes(
    hole: tuple[int, ...], villain: Any, board: tuple[int, ...], dead: tuple[int, ...], variant: Any
) -> Floats: ...

@final
class OmahaSweep:
    def __init__(self, hero: Any, villain: Any, twins: Floats, has_low: bool) -> None: ...
    def add_board(self, board: tuple[int, ...], totals: Floats) -> None: ...
