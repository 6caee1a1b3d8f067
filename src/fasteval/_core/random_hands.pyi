from numpy.random import BitGenerator

from fasteval._base.types import CardArray

def deal_rows(hands: CardArray, deck: bytes, bit_generator: BitGenerator) -> None: ...
