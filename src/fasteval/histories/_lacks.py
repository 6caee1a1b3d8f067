"""Tells of the hands that a table or a total leaves out, where no row can."""

import logging
from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

from fasteval._base.messages import bad_history

_LOG = logging.getLogger("fasteval.histories")


class _Hand(Protocol):
    @property
    def file(self) -> str: ...
    @property
    def hand(self) -> str: ...
    @property
    def status(self) -> str: ...
    @property
    def cause(self) -> str | None: ...


_H = TypeVar("_H", bound=_Hand)


def telling_of_faults(hands: Iterable[_H], faults: tuple[str, ...]) -> Iterator[_H]:
    """Warns once of hands with these statuses, or raises if there is no other hand."""
    count, example, has_others = 0, "", False
    for hand in hands:
        if hand.status in faults:
            place = f"{hand.file}, hand {hand.hand}" if hand.hand else hand.file
            count, example = count + 1, example or f"{place}: {hand.cause}"
        else:
            has_others = True
        yield hand
    if count and not has_others:
        raise bad_history(example)
    if count:
        others = f", and {count - 1:,} more, for which replay gives the causes" * (count > 1)
        _LOG.warning("left out %s%s", example, others)
