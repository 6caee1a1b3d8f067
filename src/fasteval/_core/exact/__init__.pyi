from typing import Any, final

import numpy as np

from fasteval._base.types import Array, CardArray, Floats

def equity_rows(cards: Any, results: list[Floats], row: int) -> tuple[int, bool]: ...
def equity_of_spot(
    holes: list[tuple[int, ...]], board: tuple[int, ...], dead: tuple[int, ...], variant: Any
) -> list[Floats]: ...
def count_heads_up(holes: list[tuple[int, ...]], variant: Any) -> tuple[int, int]: ...

@final
class Deals:
    def __init__(
        self, ranges: list[Any], board: tuple[int, ...], dead: tuple[int, ...], variant: Any
    ) -> None: ...
    def count(self, odometer: Array, stop: int, totals: Floats) -> None: ...

@final
class RangeByPairs:
    def __init__(self, weights: Floats) -> None: ...

ROUNDING: float

def chances_of_hole(
    opponent: RangeByPairs,
    hole: tuple[int, ...],
    board: tuple[int, ...],
    dead: tuple[int, ...],
    variant: Any,
) -> tuple[float, float, float]: ...

@final
class HolesAgainstRange:
    def __init__(
        self, opponent: RangeByPairs, board: tuple[int, ...], dead: tuple[int, ...], variant: Any
    ) -> None: ...
    def advance(self, holes: CardArray, results: Floats) -> int: ...
    def fill_every_combo(self, results: Floats) -> None: ...

def count_against_holes(
    hole: tuple[int, ...], villain: Any, board: tuple[int, ...], dead: tuple[int, ...], variant: Any
) -> Floats: ...

@final
class OmahaSweeper:
    def __init__(self, hero: Any, villain: Any, twins: Floats, has_low: bool) -> None: ...
    def add_board(self, board: tuple[int, ...], totals: Floats) -> None: ...

RUNOUT: np.dtype[np.void]
NO_SYMMETRY: CardArray

def list_runouts(board: tuple[int, ...], dead: tuple[int, ...], symmetries: CardArray) -> Array: ...

@final
class Ranges:
    def __init__(self, weights: Floats, known: int, variant: Any) -> None: ...

def sweep_three(ranges: Ranges, runouts: Array, totals: Floats) -> None: ...
def weigh_deals(ranges: Ranges) -> float: ...
def sweep_histograms(ranges: Ranges, runouts: Array, totals: Floats) -> None: ...
