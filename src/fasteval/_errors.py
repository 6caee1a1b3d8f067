"""The error for bad input, and how messages refer to rows, seats and users' text."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_FIRST_SEAT = ContextVar("first_seat", default=0)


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
    return seat + _FIRST_SEAT.get()


def seat_name(seat: int) -> str:
    return f"seat {seat_number(seat)}"


@contextmanager
def seats_from_one() -> Iterator[None]:
    """Programs count seats from 0, but people at the command line and in files count from 1."""
    token = _FIRST_SEAT.set(1)
    try:
        yield
    finally:
        _FIRST_SEAT.reset(token)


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
