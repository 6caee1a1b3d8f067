"""Finds the hands of a PHH file, without reading it as one TOML document."""

import re
import tomllib
from collections import deque
from collections.abc import Iterator
from itertools import islice

from fasteval._io.text import TextFile
from fasteval.histories._formats.pieces import LONGEST_HAND, cut_before, with_plain_line_ends
from fasteval.histories._terms import HandText

FORMAT = "phh"
SIGN = re.compile(r"\n[ \t]*+(?:variant|actions|starting_stacks)[ \t]*=")

_HEADER = re.compile(  # even if unclosed
    r"""\n[ \t]*+\[[ \t]*+([\w-]++|"[^"\n]*"(?=[ \t]*\])|'[^'\n]*'(?=[ \t]*\]))"""
    r"[ \t]*+\]?[ \t]*+(?:#.*+)?(?=\n)"
)
_CONTENT = re.compile(r"\n[ \t]*+[^\s#]")
_MOST_FALSE_HEADERS = 50  # in one hand


def split_hands(file: TextFile) -> Iterator[HandText]:
    """The context of each is its name, which is "" in a file of one hand."""
    pieces, has_hands = _with_sub_tables(file), False
    waiting: deque[HandText] = deque()
    while hand := (waiting.popleft() if waiting else next(pieces, None)):
        if not _looks_closed(hand.text) and not _is_toml(hand.text):
            waiting.extend(islice(pieces, _MOST_FALSE_HEADERS - len(waiting)))
            hand = _with_its_end(hand, waiting)
        has_hands = True
        yield hand
    if not has_hands:
        yield HandText(file.path, FORMAT, 1, "")


def _with_sub_tables(file: TextFile) -> Iterator[HandText]:
    """After fields with no header, only a number starts another hand: [notes] is a sub-table."""
    nameless = ""
    for line, _, piece in cut_before(_HEADER.finditer, with_plain_line_ends(file)):
        header = _HEADER.match(piece + "\n")
        is_sub_table = header and not header[1].isdigit() and SIGN.search(nameless)
        if not header or (is_sub_table and len(nameless) <= LONGEST_HAND):
            nameless += piece
            continue
        if _CONTENT.search(nameless):
            yield HandText(file.path, FORMAT, 1, nameless[1:] + "\n")
        nameless = ""
        name = header[1].strip("'\"") or '""'
        yield HandText(file.path, FORMAT, line + 1, piece[1:] + "\n", name)
    if _CONTENT.search(nameless):
        yield HandText(file.path, FORMAT, 1, nameless[1:])


def _looks_closed(text: str) -> bool:
    has_open_string = text.count("'''") % 2 or text.count('"""') % 2
    return text.count("[") == text.count("]") and not has_open_string


def _is_toml(text: str) -> bool:
    try:
        return len(text) <= LONGEST_HAND and tomllib.loads(text) is not None
    except (ValueError, RecursionError):
        return False


def _with_its_end(hand: HandText, following: deque[HandText]) -> HandText:
    """What seemed a header may be a line of an array or a string. If not, the hand is broken."""
    text = hand.text
    for count, piece in enumerate(following, start=1):
        if len(text := text + piece.text) > LONGEST_HAND:
            break
        if not _looks_closed(piece.text) and _is_toml(text):
            for _ in range(count):
                following.popleft()
            return hand._replace(text=text)
    return hand
