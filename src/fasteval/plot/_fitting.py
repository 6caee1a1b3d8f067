"""Sizes text as a picture is drawn, since only then is the room for it known."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from fasteval._base.imports import require

_LARGEST, _SMALLEST_WITH_NUMBER = 8, 5  # points
_SHRINKING, _MOST_STEPS = 0.95, 40
_CELL_IN_LETTERS = 2.8  # the side that two lines like "AQo" take, over the size of the font


def entitle(ax: Any, title: str, cell_labels: Sequence[Any] = ()) -> None:
    """Set the title. An artist that draws nothing comes first, and shrinks it and the labels."""
    ax.set_title(as_text(title))
    texts = {label: label.get_text() for label in cell_labels}
    artist = require("matplotlib.artist", "plot").Artist()  # a subclass would need it at import
    artist.set(zorder=-1, in_layout=False)
    artist.draw = partial(_fit, ax, float(ax.title.get_fontsize()), texts)
    ax.add_artist(artist)


def as_text(text: str) -> str:
    return text.replace("$", r"\$")  # two of which would start a formula


def _fit(ax: Any, title_size: float, texts: dict[Any, str], renderer: Any) -> None:
    # Letters snap to whole pixels, so their width is not in proportion to their size.
    for step in range(_MOST_STEPS):
        ax.title.set_fontsize(title_size * _SHRINKING**step)
        if ax.title.get_window_extent(renderer).width <= ax.bbox.width:
            break

    corner, opposite = ax.transData.transform([(0, 0), (1, 1)])
    side = abs(opposite - corner).min() / renderer.points_to_pixels(1)
    size = min(_LARGEST, side / _CELL_IN_LETTERS)
    for label, text in texts.items():
        label.set_text(text if size >= _SMALLEST_WITH_NUMBER else text.partition("\n")[0])
        label.set_fontsize(size)
