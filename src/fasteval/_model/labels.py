"""What a hole adds to a board in Hold'em: one made hand, and any draws."""

import enum
import re
from collections.abc import Sequence
from typing import Self, TypeAlias

import numpy as np

from fasteval._base.errors import quote
from fasteval._base.messages import bad_argument
from fasteval._base.types import Array, CardArray
from fasteval._core.score import score_rows
from fasteval._core.study import label_rows
from fasteval._model.cards import FLOP_SIZE
from fasteval._model.variant import HOLDEM


class Made(enum.IntEnum):
    """Made hands, worst first. What the board gives everyone does not count.

    >>> Made.OVERPAIR > Made.TOP_PAIR
    True
    """

    __module__ = "fasteval"

    NOTHING = 0
    ACE_HIGH = 1
    WEAK_PAIR = 2
    SECOND_PAIR = 3
    POCKET_BELOW_TOP = 4
    TOP_PAIR = 5
    OVERPAIR = 6
    TWO_PAIR = 7
    TRIPS = 8
    SET = 9
    STRAIGHT = 10
    FLUSH = 11
    FULL_HOUSE = 12
    QUADS = 13
    STRAIGHT_FLUSH = 14


class Draw(enum.IntFlag):
    """Draws, of which a hand may have several. There are none on the river.

    >>> Draw.GUTSHOT in Draw.GUTSHOT | Draw.FLUSH_DRAW
    True
    """

    __module__ = "fasteval"

    FLUSH_DRAW = 1
    NUT_FLUSH_DRAW = 2
    BACKDOOR_FLUSH = 4
    OPEN_ENDED = 8
    GUTSHOT = 16
    OVERCARDS = 32

    def __or__(self, other: int) -> Self:
        if isinstance(other, Made):  # whose number would be taken for other draws
            raise TypeError("| joins only draws: put made hands and draws in a list")
        return super().__or__(other)


Label: TypeAlias = Made | Draw
Labels: TypeAlias = str | Label | Sequence[str | Label]
LABELS: tuple[Label, ...] = (*reversed(Made), *Draw)

_DRAWS_OR_BETTER = {
    Draw.GUTSHOT: Draw.GUTSHOT | Draw.OPEN_ENDED,
    Draw.BACKDOOR_FLUSH: Draw.BACKDOOR_FLUSH | Draw.FLUSH_DRAW,
}
_OTHER_NAMES: dict[str, Label] = {
    "air": Made.NOTHING,
    "four of a kind": Made.QUADS,
    "oesd": Draw.OPEN_ENDED,
    "open-ended straight draw": Draw.OPEN_ENDED,
    "backdoor flush draw": Draw.BACKDOOR_FLUSH,
}


def in_words(label: Label) -> str:
    return str(label.name).lower().replace("n_ended", "n-ended").replace("_", " ")


def _plain(name: str) -> str:
    """Whatever its case, spacing and number."""
    return re.sub(r"[\s_-]+", "", name.lower()).rstrip("s")


_BY_NAME = {
    _plain(name): label
    for name, label in ({in_words(label): label for label in LABELS} | _OTHER_NAMES).items()
}


def label_named(name: str) -> Label:
    if (label := _BY_NAME.get(_plain(name))) is None:
        names = ", ".join(map(in_words, LABELS))
        raise bad_argument("labels", f"there is no label {quote(name.strip())}: they are {names}")
    return label


def read_labels(labels: Labels) -> list[Label]:
    """From text like "top pair+, flush draw", in which a plus means that or better."""
    if isinstance(labels, Made | Draw):
        return [labels]
    if isinstance(labels, str):
        items = [item.strip() for item in labels.split(",") if item.strip()] or [""]
        return [label for item in items for label in _read_item(item)]
    if not isinstance(labels, list | tuple):  # a set merges a Made and a Draw of the same number
        raise TypeError(f"labels are text, a Made, a Draw or a list, not {type(labels).__name__}")
    return [label for item in labels for label in read_labels(item)]


def _read_item(item: str) -> list[Label]:
    if not item.endswith("+"):
        return [label_named(item)]
    least = Made.WEAK_PAIR if _plain(item[:-1]) == "pair" else label_named(item[:-1])
    if isinstance(least, Draw):
        return [_DRAWS_OR_BETTER.get(least, least)]
    return [label for label in Made if label >= least]


def has_label(made: Array, draws: Array, label: Label) -> Array:
    found: Array = made == label if isinstance(label, Made) else draws & label != 0
    return found


def check_board_size(size: int) -> None:
    if size < FLOP_SIZE:
        raise bad_argument("board", f"labels need a board of 3 to 5 cards, not {size}")


def label_hands(cards: CardArray) -> tuple[Array, Array, int]:
    """For rows of a hole and then a board: made hands, draws, and the first bad row or -1."""
    scores = np.empty(len(cards), np.int16)
    made, draws = np.empty((2, len(cards)), np.uint8)
    score_rows(HOLDEM, cards, (), scores)
    return made, draws, label_rows(cards, scores, HOLDEM.ranking.category_of_score, made, draws)
