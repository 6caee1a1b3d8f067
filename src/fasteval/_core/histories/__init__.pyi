from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

_Event: TypeAlias = tuple[Any, int, Any, int]

PLAYER: str
NO_SEAT: int
LONGEST_LINE: int

def read_amounts(texts: Iterable[str], read: Callable[[str], int]) -> list[int]: ...
def read_events(
    text: bytes, numbers: Sequence[int], names: list[str], fields_of: Mapping[bytes, Any]
) -> tuple[list[_Event], list[int]]: ...
def seats_with(events: list[_Event], kinds: frozenset[str]) -> set[int]: ...
def group_events(
    events: list[_Event], order: list[int], groups: dict[str, str]
) -> dict[str | None, list[_Event]]: ...
def chips_by_seat(events: list[_Event] | None, seats: int) -> list[int] | None: ...
