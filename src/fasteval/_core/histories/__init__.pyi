from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any, Final, TypeAlias, final

from typing_extensions import disjoint_base

from fasteval._core.betting import HandBetting

_Event: TypeAlias = tuple[str, int, Any, int]
_Cards: TypeAlias = tuple[int | None, ...]
_Amount: TypeAlias = int | Decimal

KINDS: Final[dict[str, int]]
VERBS: Final[tuple[str, ...]]
RATES: Final[tuple[str, ...]]
PLAYER: Final[str]
NO_SEAT: Final[int]
LONGEST_LINE: Final[int]
MOST_LISTED_SEATS: Final[int]

class BrokenRule(Exception): ...
class Differs(Exception): ...

def count_lines(text: str, start: int, end: int) -> int: ...
def find_lines(text: str, start: int, openings: bytes) -> list[int]: ...
def read_plain_amount(text: str) -> int | None: ...

@final
class Field:
    def __init__(
        self, kind: str, start: int, end: int, is_amount: bool, read: Callable[[str], Any] | None
    ) -> None: ...

@final
class Shapes:
    def __init__(self, find_fields: Callable[[bytes], tuple[Field, ...] | None]) -> None: ...

@disjoint_base
class Events:
    events: list[_Event]

@final
class Transcript(Events):
    names: list[str]
    numbers: list[int]
    stacks: list[int]
    button: int
    fault: Final[tuple[int, str] | None]
    stack_shape: Final[bytes]
    is_cancelled: Final[bool]
    last_line: Final[int | None]
    heros_hole_size: Final[int]
    def __init__(self, text: bytes = b"") -> None: ...
    def read_opening(self) -> tuple[str, bytes]: ...
    def read_seats(self, shapes: Shapes) -> None: ...
    def read_events(self, shapes: Shapes, first_line: int, lines: Sequence[int]) -> list[int]: ...
    def clockwise(self, is_listed_in_order: bool) -> list[int]: ...
    def find_outsider_with_chips(self) -> tuple[int, int] | None: ...
    def chips_put_in(self) -> list[int]: ...

@final
class Moves:
    def __iter__(self) -> Iterator[tuple[int, int, str, int, int, int, bool]]: ...

@final
class HandRecord:
    file: str
    hand: str
    site: str | None
    venue: str | None
    number: str | None
    time: datetime | None
    variant: str | None
    currency: str | None
    hero: str | None
    tournament: str | None
    identity: str | None
    status: str
    cause: str | None
    source: str | None
    action_texts: list[str] | None
    names_limit: bool
    possible_cap: int
    limit: str
    cap: int
    players: Final[list[str] | None]
    moves: Final[Moves | None]
    places: Final[int]
    big_blind: Final[_Amount | None]
    stacks: Final[list[_Amount | None] | None]
    blinds: Final[tuple[int, ...]]
    forced_bets: Final[tuple[tuple[int, int], list[int], list[int], int]]
    betting: Final[HandBetting]
    is_complete: Final[bool]
    is_cut_off: Final[bool]
    holes: Final[list[str | None] | None]
    board: Final[str | None]
    cards: Final[tuple[list[_Cards], list[_Cards]]]
    showdown: Final[list[bool]]
    mucked: Final[tuple[int, ...]]
    is_settled: Final[bool]
    fees: Final[_Amount | None]
    stated_winnings: Final[list[_Amount] | None]
    side_payments: Final[list[_Amount] | None]
    finishing_stacks: Final[list[_Amount | None] | None]
    rake: Final[_Amount | None]
    won: Final[list[_Amount] | None]
    allin_won: Final[list[float] | None]
    rake_paid: Final[list[float] | None]
    def __init__(self, file: str) -> None: ...
    def take_transcript(
        self, told: Transcript, order: list[int], game: Any, customs: Any
    ) -> None: ...
    def take_script(
        self,
        variant: Any,
        structure: Any,
        players: list[str],
        stacks: Sequence[int],
        places: int,
        big_blind: int,
        steps: Iterable[_Event],
    ) -> None: ...
    def take_payments(
        self,
        winnings: Sequence[_Amount] | None,
        finishing_stacks: Sequence[_Amount | None] | None,
        fees: int | None,
        side_bets: Sequence[int] | None,
    ) -> None: ...
    def money(self, chips: int) -> _Amount: ...
    def play(self) -> None: ...
    def settle(self) -> str: ...
    def packed(self) -> tuple[Any, ...]: ...
    @staticmethod
    def unpacked(packed: tuple[Any, ...]) -> HandRecord: ...
    def all_moves(self) -> list[tuple[str, int, int, int, bool, bool]]: ...

@final
class Tally:
    hands: Final[int]
    counts_by_rate: Final[list[tuple[int, int]]]
    results: Final[tuple[float, ...]]
    def add(self, record: HandRecord, seat: int, is_late: bool) -> None: ...
