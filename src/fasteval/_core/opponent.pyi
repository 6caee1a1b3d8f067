from typing import final

from fasteval._base.types import Floats

@final
class Opponent:
    def __init__(self, weights: Floats, combos_in_deck: int = ...) -> None: ...
    @property
    def is_random(self) -> bool: ...
