"""Files in which each hand starts with a site's header line. One file may mix sites."""

import re
from collections.abc import Iterator

from fasteval._io.text import TextFile
from fasteval.histories._formats.pieces import cut_before, with_plain_line_ends
from fasteval.histories._formats.site import with_any_spaces
from fasteval.histories._formats.sites import SITES
from fasteval.histories._script import FAULT, HandText

_STARTS = {name: with_any_spaces(site.start) for name, site in SITES.items()}
_INITIAL = r"(?=[bghiptw*])"  # of any header, which spares most lines a try of each
_HEADER = re.compile(rf"\n[ \t]*+(?i:{_INITIAL}(?:{'|'.join(_STARTS.values())}))")
_SITE = re.compile(  # the same, but slower to search with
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
    for line, piece in cut_before(_HEADER, blocks):
        end = 0
        if header := _SITE.match(piece):
            end = _end_of_first_hand(piece)
            yield HandText(file.path, str(header.lastgroup), line + 1, piece[1:end])
        if (rest := piece[end:].lstrip()) and (_BUTTON.search(rest) or SIGN.search(rest)):
            line += piece.count("\n", 0, len(piece) - len(rest))
            yield HandText(file.path, FAULT, line, f"line {line}: a hand has no known header")


def _end_of_first_hand(piece: str) -> int:
    if piece.count(" is the button") + piece.count("Set dealer") < 2:
        return len(piece)
    first, second, *_ = _BUTTON.finditer(piece)
    gap = piece.rfind("\n\n", first.end(), second.start())
    return len(piece) if gap < 0 else gap
