from typing import Any

from numpy.random import BitGenerator

from fasteval._base.types import CardArray

def deal_rows(hands: CardArray, deck: bytes, bit_generator: BitGenerator) -> None: ...
def skip_dead(dealt: CardArray, dead: CardArray, hands: CardArray, variant: Any) -> int: ...
