from typing import final

from fasteval._base.types import Floats

@final
class Race:
    def __init__(self, players: int, prizes: Floats) -> None: ...

def icm_rows(stacks: Floats, prizes: Floats, equities: Floats) -> None: ...
def first_bad_amount(amounts: Floats, least: float, most: float) -> int: ...
