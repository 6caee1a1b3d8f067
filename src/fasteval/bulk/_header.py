"""Finds a table's header among the titles that people put above it."""

from collections.abc import Sequence

from fasteval.bulk._plan import recognised

TITLE_LINES = 50


def header_rank(names: Sequence[str], line: int, columns: dict[str, str]) -> tuple[int, ...]:
    """The header has the most known names, and then the most cells.

    With no known name anywhere, the first line is the one to show in a message.
    """
    known = recognised(names, columns)
    return known, len(names) if known else 0, -line, len(names)
