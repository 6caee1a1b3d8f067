"""The error for bad input, and how messages refer to rows, seats and users' text."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

_SEAT_NUMBERS: ContextVar[Callable[[int], int]] = ContextVar("seat_numbers", default=int)


class InputError(ValueError):
    """A value that fasteval cannot use.

    `cause` says what is wrong. In a batch, `row` is the index of the first bad row, else None.
    """

    __module__ = "fasteval"

    def __init__(self, cause: str, row: int | tuple[int, ...] | None = None) -> None:
        super().__init__(cause if row is None else f"row {row}: {cause}")
        self.cause = cause
        self.row = row


def quote(text: str, limit: int = 40) -> str:
    """Users' text for a message: short, on one line, and with control characters spelled out."""
    return repr(text if len(text) <= limit else text[:limit] + "...")


def seat_number(seat: int) -> int:
    """The number by which the reader knows a seat."""
    return _SEAT_NUMBERS.get()(seat)


def seat_name(seat: int) -> str:
    return f"seat {seat_number(seat)}"


@contextmanager
def seats_numbered(number_of: Callable[[int], int]) -> Iterator[None]:
    token = _SEAT_NUMBERS.set(number_of)
    try:
        yield
    finally:
        _SEAT_NUMBERS.reset(token)


def seats_from_one() -> AbstractContextManager[None]:
    """Programs count seats from 0, but people at the command line and in files count from 1."""
    return seats_numbered(lambda seat: seat + 1)


@contextmanager
def about(subject: str) -> Iterator[None]:
    """Say which argument or seat an error inside the block is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{subject}: {error.cause}", error.row) from None
    except TypeError as error:
        raise TypeError(f"{subject}: {error}") from None


@contextmanager
def explaining_row(row: int | tuple[int, ...]) -> Iterator[None]:
    """Around the single call's checks, which put into words why a kernel refused a row."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, row) from None
    except TypeError as error:
        raise TypeError(f"row {row}: {error}") from None
    raise InputError("the input changed while it was being read", row)
