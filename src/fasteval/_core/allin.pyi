from typing import Any

from fasteval._base.types import Floats

def allin_rows(
    cards: Any, bets: Any, payouts: Floats, net: Floats, row: int, pots: list[Any] | None = None
) -> tuple[int, str]: ...
