from typing import Any

from fasteval._base.types import Floats

def equity_rows(
    cards: Any,
    equity: Floats,
    win: Floats,
    tie: Floats,
    row: int,
) -> tuple[int, bool]: ...
def count_heads_up(
    hero_high: int, hero_low: int, villain_high: int, villain_low: int
) -> tuple[int, int]: ...
