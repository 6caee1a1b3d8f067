"""A strategy on the grid of classes, as text and as HTML."""

from collections.abc import Sequence

import numpy as np

from fasteval._base.types import Floats
from fasteval._model.cards import RANKS
from fasteval._ranges.combos import class_name

_FOLD, _PASSIVE, _SMALLEST, _LARGEST = (
    (90, 150, 210),
    (95, 185, 110),
    (245, 140, 115),
    (170, 40, 45),
)


def action_colours(actions: Sequence[str]) -> list[str]:
    """Blue for a fold, green for a check or call, and reds that darken as bets grow."""
    passive = [_FOLD, _PASSIVE] if actions[0] == "fold" else [_PASSIVE]
    reds = np.linspace(_SMALLEST, _LARGEST, max(len(actions) - len(passive), 3)).round().astype(int)
    return ["#{:02x}{:02x}{:02x}".format(*colour) for colour in [*passive, *reds]][: len(actions)]


def grid_as_text(actions: Sequence[str], shares: Floats) -> str:
    """Each class has the letter of its commonest action, and that action's percentage."""
    letters = ["X" if name == "check" else name[0].upper() for name in actions]
    if len(sized := [at for at, name in enumerate(actions) if " " in name]) > 1:
        letters[sized[0] :] = [f"{letters[at]}{number}" for number, at in enumerate(sized, 1)]

    def cell(of_class: Floats) -> str:
        if np.isnan(of_class[0]):
            return "."
        percent = round(100 * of_class.max())
        return letters[of_class.argmax()] + (f":{percent}" if percent < 100 else "")

    ranks = RANKS[::-1][: shares.shape[1]]
    table = [ranks, *(list(map(cell, row)) for row in shares.transpose(1, 2, 0))]
    width = max(map(len, letters)) + 3
    rows = [
        f"{rank} {' '.join(text.ljust(width) for text in row)}".rstrip()
        for rank, row in zip(" " + ranks, table, strict=True)
    ]
    key = ", ".join(f"{letter} is {name}" for letter, name in zip(letters, actions, strict=True))
    note = "Each class's commonest action, and its percentage. Suited hands are top right."
    return "\n".join([*rows, note, f"{key}."])


def grid_as_html(actions: Sequence[str], shares: Floats, heights: Floats) -> str:
    """Each cell is split by action, and filled as high as its weight in the range."""
    colours = action_colours(actions)

    def cell(row: int, column: int) -> str:
        of_class, style, title = shares[:, row, column], "color:#999;background:#f5f5f5", ""
        if not np.isnan(of_class[0]):
            ends = of_class.cumsum()
            stops = ",".join(
                f"{colour} {end - share:.1%} {end:.1%}"
                for colour, share, end in zip(colours, of_class, ends, strict=True)
            )
            fill = (
                f"linear-gradient(90deg,{stops}) bottom/100% {heights[row, column]:.0%} no-repeat"
            )
            style = f"color:#000;background:{fill} #f5f5f5"
            title = ", ".join(map("{} {:.0%}".format, actions, of_class))
        name = class_name(row, column)
        return f'<td title="{title}" style="text-align:center;padding:8px 4px;{style}">{name}</td>'

    size = range(shares.shape[1])
    body = "".join(f"<tr>{''.join(cell(row, column) for column in size)}</tr>" for row in size)
    key = " ".join(map('<span style="color:{}">■</span> {}'.format, colours, actions))
    return f'<table style="font-size:11px">{body}</table><p>{key}</p>'
