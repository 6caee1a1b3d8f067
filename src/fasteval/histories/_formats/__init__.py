"""The formats of hand histories, told apart by their content."""

from collections.abc import Callable, Iterator

from fasteval._base.messages import bad_history
from fasteval._core.histories import HandRecord
from fasteval._io.text import TextFile
from fasteval.histories._formats import ipoker, phh, phh_pieces, pokernow, text_files
from fasteval.histories._formats.lines import LineReader
from fasteval.histories._formats.pieces import LONGEST_HAND
from fasteval.histories._formats.sites import SITES
from fasteval.histories._terms import FAULT, HandText

_SITES = {**SITES, pokernow.FORMAT: pokernow.SITE}
_PHH_ENDINGS = (".phh", ".phhs", ".phh.gz", ".phhs.gz")
_SPLITTERS = {
    module.SIGN: module.split_hands for module in (text_files, phh_pieces, ipoker, pokernow)
}
# A site's reader is added when it is first needed, and learns the lines that recur as it goes.
_READERS = {phh_pieces.FORMAT: phh.read_hand, ipoker.FORMAT: ipoker.read_hand}


def splitter_for(file: TextFile) -> Callable[[TextFile], Iterator[HandText]] | None:
    """By the sign that comes first, as one format may quote another. None if there is no sign."""
    head = "\n" + file.peek().replace("\r", "\n")
    splitter, end = None, len(head)
    for sign, candidate in _SPLITTERS.items():
        if found := sign.search(head, 0, end):
            splitter, end = candidate, found.start()
    if splitter is None and file.path.lower().endswith(_PHH_ENDINGS):
        return phh_pieces.split_hands  # which says what is wrong with it
    return splitter


def read_hand(hand: HandText, record: HandRecord) -> None:
    if hand.format == FAULT:
        raise bad_history(hand.text)
    if len(hand.text) > LONGEST_HAND:
        raise bad_history(f"the hand at line {hand.line} is over the limit of 1 MB")
    if hand.format not in _READERS:
        _READERS[hand.format] = LineReader(_SITES[hand.format])
    _READERS[hand.format](hand, record)
