"""Cuts a stream of text into hands."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from fasteval._base.messages import bad_history
from fasteval._core.histories import count_lines

_Headers: TypeAlias = Callable[[str, int], Iterable[re.Match[str]]]

LONGEST_HAND = 1_000_000  # characters
_LONGEST_SKIP = 20_000_000  # characters without a header, after which a file is given up
_LONGEST_HEADER = 500


def with_plain_line_ends(blocks: Iterable[str]) -> Iterator[str]:
    """The text also gains a line end before its first line and after its last."""
    decoder = io.IncrementalNewlineDecoder(None, translate=True)
    yield "\n"
    yield from map(decoder.decode, blocks)
    yield decoder.decode("\n", final=True)


def cut_before(
    find_headers: _Headers, blocks: Iterable[str]
) -> Iterator[tuple[int, str | None, str]]:
    """Pieces of `with_plain_line_ends`, each after its line and the last group of its header.

    `find_headers` is like a pattern's `finditer`.
    Of a piece that is far too long for a hand, only enough is kept to show that.
    """
    pending, line, group, skipped = "", 0, None, 0
    for block in blocks:
        pending, start = pending + block, 0
        for match in find_headers(pending, 0):
            end = match.start()
            if end and not skipped:
                yield line, group, pending[start:end]
            line += count_lines(pending, start, end)
            start, group, skipped = end, match.lastgroup, 0
        pending = pending[start:]
        if len(pending) > LONGEST_HAND:
            if not skipped:
                yield line, group, pending
            dropped, pending = pending[:-_LONGEST_HEADER], pending[-_LONGEST_HEADER:]
            line, skipped = line + dropped.count("\n"), skipped + len(dropped)
            if skipped > _LONGEST_SKIP:
                raise bad_history(f"no hand starts in the 20 MB before line {line}")
    if not skipped:
        yield line, group, pending
