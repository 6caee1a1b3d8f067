"""What people and spreadsheets write around a range: comments, titles and Excel's sep= line."""

import re
from collections.abc import Callable
from itertools import islice

from fasteval._base.watch import checkpoint
from fasteval._ranges.headings import HAND_HEADINGS, is_header
from fasteval._ranges.items import is_item

JSON = re.compile(r"""\s*(?:\{\s*["']|\[\s*(?:["'{\[\]]|[0-9.e-]+\s*,))""")  # how it starts
_TITLE_LINES = 50
_LINE = re.compile(r"[^\r\n]+")
_COMMENT = re.compile(
    r"""(?:(?<![^\r\n])[ \t"]*+#(?!N/A|[A-Z/0]+[!?])|(?<= )#(?= ))[^\r\n]*"""  # but not #REF!
)
_SEPARATOR_LINE = re.compile(r'(?i)\s*"?sep=(.?)"?[,;\t ]*(?=[\r\n])')
_WORD = re.compile(r"""[^\s,;:|()\[\]{}"'@!]+""")
_TIME = re.compile(r"\b[012]?[0-9](:[0-5][0-9]){1,2}\b")
_EXPONENT = re.compile(r"(?<=[0-9.])e(?=[-+]?[0-9])")
_PROSE = re.compile(r"(?![TJQKAcdhsowxyzCDHSOWXYZtjqka])[^\W\d_]")  # a letter that no hand has
# Mistyped hands too, like AKl.
_CARDS = re.compile(
    r"(?:[2-9TJQKA][TJQKA]|[TJQKA][2-9]|([2-9])\1|[2-9TJQKA][cdhsxyzw]\b|\$[a-zA-Z]).*"
)
# A line like "All pairs" was meant to add hands, and must not be dropped.
_KINDS_OF_HAND = re.compile(
    r"(?i)pair|suited|offsuit|broadway|connect|gapper|rundown|or better|(?:top|best) *[0-9]"
    r"|\b(?:aces|kings|queens|jacks|tens|any|all(?!.?in))\b"
)


def without_notes(text: str, reads_as_title: Callable[[str], bool]) -> str:
    """They become spaces, so that an error still has the right position."""
    if declared := _SEPARATOR_LINE.match(text):
        rest = text[declared.end() :]
        text = " " * declared.end() + (rest.replace("|", "\t") if declared[1] == "|" else rest)
    if "#" in text:
        text = _COMMENT.sub(_blank_comment, text)
    if "\n" not in text and "\r" not in text:
        return text
    lines = list(islice(_LINE.finditer(text), _TITLE_LINES))
    if len(lines) < 2:
        return text
    header = next((at for at, line in enumerate(lines) if is_header(line[0])), 0)
    for at, line in enumerate(lines):
        is_above_header = at < header and _PROSE.search(line[0])
        if not (is_above_header or _is_title(line[0], reads_as_title)):
            return re.sub(r"[^\r\n]", " ", text[: line.start()]) + text[line.start() :]
    return text


def _blank_comment(comment: re.Match[str]) -> str:
    """A column of row numbers may be headed #."""
    checkpoint()
    return comment[0] if is_header(comment[0]) else " " * len(comment[0])


def _is_title(line: str, reads_as_title: Callable[[str], bool]) -> bool:
    if not (cell := line.strip(' \t,;"')):
        return True
    if len(cell) > 200 or re.search(r"[\t;]|,\S", cell):  # it has several cells
        return False
    words = _WORD.findall(_TIME.sub("", cell))
    is_heading = len(words) < 3 and any(word.casefold() in HAND_HEADINGS for word in words)
    if is_heading or _KINDS_OF_HAND.search(cell) or any(map(_names_hands, words)):
        return False
    return reads_as_title(cell)


def is_lower_case_prose(cell: str) -> bool:
    """For a notation in which a capital stands for a rank, and a lone word may be a slip."""
    letters = _PROSE.findall(_EXPONENT.sub("", cell))
    has_letter = any(letter.islower() and letter != "r" for letter in letters)
    return has_letter and len(_WORD.findall(_TIME.sub("", cell))) > 1


def is_prose(cell: str) -> bool:
    is_slip = cell.isascii() and cell.isalpha() and cell.islower() and "range" not in cell
    return bool(_PROSE.search(cell)) and not is_slip and cell[0] != "#"


def _names_hands(word: str) -> bool:
    return bool(_CARDS.fullmatch(word)) or (not word[0].isdigit() and is_item(word))
