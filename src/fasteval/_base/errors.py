"""The error for bad input, and how it gains a row, a subject and other seat numbers."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TypeAlias

# A message in pieces. Each int is a seat number, which stays open to renumbering.
Words: TypeAlias = tuple[str | int, ...]
Row: TypeAlias = int | tuple[int, ...] | None


class InputError(ValueError):
    """A value that fasteval cannot use.

    `cause` says what is wrong, and `code` names the kind of fault for programs. Where they are
    known, `argument` names the argument at fault, `seats` lists the seats, and `row` is the index
    of a batch's first bad row.

    >>> try:
    ...     equity_many([["AhKh", "QsQd"], ["AhKh", "AhQd"]])
    ... except InputError as error:
    ...     print(error.code, error.argument, error.seats, error.row)
    card_in_two_holes holes (0, 1) 1
    """

    __module__ = "fasteval"

    code = "bad_value"
    argument: str | None = None
    seats: tuple[int, ...] = ()

    def __init__(
        self,
        cause: str,
        row: Row = None,
        *,
        code: str | None = None,
        argument: str | None = None,
        seats: Iterable[int] = (),
    ) -> None:
        self.code = code or self.code
        self.argument = argument
        self.seats = tuple(seats)
        self._word((cause,), row)

    def _word(self, words: Words, row: Row) -> None:
        self._words, self.row = words, row
        self.cause = "".join(map(str, words))
        self.args = (self.cause if row is None else f"row {row}: {self.cause}",)


def reworded(error: InputError, words: Words, row: Row) -> InputError:
    """The same fault in other words, or at another row."""
    other = type(error)("", code=error.code, argument=error.argument, seats=error.seats)
    other._word(words, row)
    return other


def at_row(error: InputError, row: Row) -> InputError:
    return reworded(error, error._words, row)


def prefixed(error: InputError, *prefix: str | int) -> InputError:
    return reworded(error, (*prefix, *error._words), error.row)


def with_other_ending(error: InputError, start: str, ending: str) -> InputError:
    """For a message whose ending begins with `start`. Any other stays as it is."""
    for at, word in enumerate(error._words):
        kept, found, _ = str(word).partition(start)
        if found:
            return reworded(error, (*error._words[:at], kept + ending), error.row)
    return error


def reseated(error: InputError, seat_of: Callable[[int], int]) -> InputError:
    """For a call that was given only some of a table's seats."""
    words = tuple(seat_of(part) if isinstance(part, int) else part for part in error._words)
    other = reworded(error, words, error.row)
    other.seats = tuple(map(seat_of, error.seats))
    return other


def cause_from_one(error: InputError) -> str:
    """Programs count seats from 0, but people at the command line and in files count from 1."""
    return "".join([str(part + 1) if isinstance(part, int) else part for part in error._words])


def counting_from_one(error: InputError) -> InputError:
    return reworded(error, (cause_from_one(error),), error.row)


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[:limit] + "..."


def quote(text: str, limit: int = 40) -> str:
    """Users' text for a message: short, on one line, and with control characters spelled out."""
    return repr(clipped(text, limit))


def about(subject: str, argument: str | None = None) -> AbstractContextManager[None]:
    """Say what an error inside the block is about: an argument, unless another is named."""
    return _about((subject, ": "), argument or subject, seats=())


def about_seat(seat: int, argument: str) -> AbstractContextManager[None]:
    return _about(("seat ", seat, ": "), argument, seats=(seat,))


class players_named:
    """For a call that takes each seat as an argument of its own, rather than in `players`.

    The last name stands for any further seats too.
    """

    def __init__(self, *names: str) -> None:
        self._names = names

    def __enter__(self) -> None:
        """A class, since a generator would take a tenth of a quick call."""

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, InputError) and error.argument == "players":
            error.argument = self._names[min(max(error.seats, default=-1), len(self._names) - 1)]


@contextmanager
def _about(prefix: Words, argument: str, seats: tuple[int, ...]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        other = prefixed(error, *prefix)
        other.argument, other.seats = argument, seats or error.seats
        raise other from None
    except TypeError as error:
        raise TypeError("".join(map(str, (*prefix, error)))) from None


@contextmanager
def naming_row(row: int | tuple[int, ...], **plurals: str) -> Iterator[None]:
    """Around a single call on one row of a batch.

    `plurals` gives the batch's names for the single call's arguments, where they differ.
    """
    try:
        yield
    except InputError as error:
        error.argument = plurals.get(error.argument or "", error.argument)
        raise at_row(error, row) from None
    except TypeError as error:
        raise TypeError(f"row {row}: {error}") from None


@contextmanager
def explaining_row(row: int | tuple[int, ...], **plurals: str) -> Iterator[None]:
    """The same, around checks that must fail: they put into words why a kernel refused the row."""
    with naming_row(row, **plurals):
        yield
    raise InputError("the input changed while it was being read", row)
