"""Cuts a stream of text into hands."""

import io
import re
from collections.abc import Iterable, Iterator

from fasteval._base.messages import bad_history

LONGEST_HAND = 1_000_000  # characters
_LONGEST_SKIP = 20_000_000  # characters without a header, after which a file is given up
_LONGEST_HEADER = 500


def with_plain_line_ends(blocks: Iterable[str]) -> Iterator[str]:
    """The text also gains a line end before its first line and after its last."""
    decoder = io.IncrementalNewlineDecoder(None, translate=True)
    yield "\n"
    yield from map(decoder.decode, blocks)
    yield decoder.decode("\n", final=True)


def cut_before(header: re.Pattern[str], blocks: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Pieces of `with_plain_line_ends`, each with the line on which it starts.

    Of a piece that is far too long for a hand, only enough is kept to show that.
    """
    pending, line, skipped = "", 0, 0
    for block in blocks:
        pending, start = pending + block, 0
        for match in header.finditer(pending, 1):
            end = match.start()
            if not skipped:
                yield line, pending[start:end]
            line, start, skipped = line + pending.count("\n", start, end), end, 0
        pending = pending[start:]
        if len(pending) > LONGEST_HAND:
            if not skipped:
                yield line, pending
            dropped, pending = pending[:-_LONGEST_HEADER], pending[-_LONGEST_HEADER:]
            line, skipped = line + dropped.count("\n"), skipped + len(dropped)
            if skipped > _LONGEST_SKIP:
                raise bad_history(f"no hand starts in the 20 MB before line {line}")
    if not skipped:
        yield line, pending
