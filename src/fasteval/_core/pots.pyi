from typing import Any

from fasteval._base.types import Array

MAX_CHIPS: int
NO_CHIPS: int
FAULTS: tuple[str, ...]

def showdown_rows(
    cards: tuple[Array, Array, Array],
    stakes: tuple[Array, Array | None, Array, bool],
    buttons: Array,
    results: tuple[Array, Array, Array],
    pots: list[Any] | None = None,
) -> tuple[int, str]: ...
def allin_rows(
    cards: tuple[Array, Array, Array],
    stakes: tuple[Array, Array | None, Array, bool],
    results: tuple[Array, Array],
    row: int,
    pots: list[Any] | None = None,
) -> tuple[int, str]: ...
