"""Long passes over items, arrays and text, with checkpoints on the way."""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from fasteval._base.watch import checkpoint

_PIECE = 1 << 16
_SORTED_AT_ONCE = 256
_T = TypeVar("_T")


def paced(items: Iterable[_T]) -> Iterator[_T]:
    for item in items:
        checkpoint()
        yield item


def pieces(length: int) -> Iterator[slice]:
    return paced(slice(start, start + _PIECE) for start in range(0, length, _PIECE))


def in_order(items: Iterable[_T], key: Callable[[_T], Any]) -> list[_T]:
    """As `sorted`, by a merge of short runs."""
    rest = paced(items)
    runs = list(iter(lambda: sorted(islice(rest, _SORTED_AT_ONCE), key=key), []))
    return runs[0] if len(runs) == 1 else list(paced(heapq.merge(*runs, key=key)))


def search(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    """As `pattern.search`. Only where a match starts is limited, so none is cut in two."""
    if len(text) <= _PIECE:
        return pattern.search(text)
    up_to_match = re.compile(rf"(?s:.{{0,{_PIECE // 4}}}?)(?={pattern.pattern})", pattern.flags)
    for start in paced(range(0, len(text), _PIECE // 4)):
        if found := up_to_match.match(text, start):
            return pattern.match(text, found.end())
    return None
