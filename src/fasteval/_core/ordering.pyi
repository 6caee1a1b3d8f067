from typing_extensions import disjoint_base

from fasteval._base.types import Floats

@disjoint_base
class Ranges:
    def __init__(self, weights: Floats, known: int) -> None: ...
