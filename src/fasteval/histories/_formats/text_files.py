"""Files in which each hand starts with a site's header line. One file may mix sites."""

import re
from collections.abc import Iterator

from fasteval._core.histories import find_lines
from fasteval._io.text import TextFile
from fasteval.histories._formats.pieces import cut_before, with_plain_line_ends
from fasteval.histories._formats.site import with_any_spaces
from fasteval.histories._formats.sites import SITES
from fasteval.histories._terms import FAULT, HandText

_STARTS = {name: with_any_spaces(site.start) for name, site in SITES.items()}
# How each of them may begin, which spares other lines a try of the pattern.
_OPENINGS = b"".join(
    [b"poke", b"wina", b"tour", b"game", b"hand", b"igni", b"bova", b"bodo", b"****"]
)
_HEADER = re.compile(
    r"\n[ \t]*+(?i:" + "|".join(f"(?P<{name}>{start})" for name, start in _STARTS.items()) + ")"
)
# Each hand names its button once, so that one whose header is damaged can still be noticed.
_BUTTON = re.compile(r" is the button|Set dealer")
SIGN = re.compile(rf"{_HEADER.pattern}|\n\*\*\* (?:HOLE CARDS|PRE-FLOP) \*\*\*")


def split_hands(file: TextFile) -> Iterator[HandText]:
    # Files that were joined end to end keep their byte order marks.
    blocks = (
        block.replace("\n\ufeff", "\n").replace("\ufeff", "\n").replace("\xa0", " ")
        for block in with_plain_line_ends(file)
    )
    for line, site, piece in cut_before(_find_headers, blocks):
        end = 0
        if site:
            end = _end_of_first_hand(piece)
            yield HandText(file.path, site, line + 1, piece[1:end])
        if (rest := piece[end:].lstrip()) and (_BUTTON.search(rest) or SIGN.search(rest)):
            line += piece.count("\n", 0, len(piece) - len(rest))
            yield HandText(file.path, FAULT, line, f"line {line}: a hand has no known header")


def _find_headers(text: str, start: int) -> Iterator[re.Match[str]]:
    return filter(None, (_HEADER.match(text, end) for end in find_lines(text, start, _OPENINGS)))


def _end_of_first_hand(piece: str) -> int:
    if piece.count(" is the button") + piece.count("Set dealer") < 2:
        return len(piece)
    first, second, *_ = _BUTTON.finditer(piece)
    gap = piece.rfind("\n\n", first.end(), second.start())
    return len(piece) if gap < 0 else gap
