"""Sizes text as a picture is drawn, since only then is the room for it known."""

from collections.abc import Sequence
from typing import Any

from fasteval._base.imports import require

_LARGEST, _SMALLEST_WITH_NUMBER = 8, 5  # points
_SHRINKING, _MOST_STEPS = 0.95, 40
_CELL_IN_LETTERS = 2.8  # the side that two lines like "AQo" take, over the size of the font


class TextFitter:
    """Draws nothing. It comes first, and shrinks the title and the labels of a grid's cells."""

    def __init__(self, ax: Any, labels: Sequence[Any] = ()) -> None:
        self._title, self._title_size = ax.title, float(ax.title.get_fontsize())
        self._labels = {label: label.get_text() for label in labels}
        self._ax = ax
        artist = require("matplotlib.artist", "plot").Artist()  # a subclass would need it at import
        artist.set(zorder=-1, in_layout=False)
        artist.draw = self.draw
        ax.add_artist(artist)

    def draw(self, renderer: Any) -> None:
        # Letters snap to whole pixels, so their width is not in proportion to their size.
        for step in range(_MOST_STEPS):
            self._title.set_fontsize(self._title_size * _SHRINKING**step)
            if self._title.get_window_extent(renderer).width <= self._ax.bbox.width:
                break

        corner, opposite = self._ax.transData.transform([(0, 0), (1, 1)])
        side = abs(opposite - corner).min() / renderer.points_to_pixels(1)
        size = min(_LARGEST, side / _CELL_IN_LETTERS)
        for label, text in self._labels.items():
            label.set_text(text if size >= _SMALLEST_WITH_NUMBER else text.partition("\n")[0])
            label.set_fontsize(size)
