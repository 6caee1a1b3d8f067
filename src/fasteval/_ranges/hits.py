"""What a range holds on a board, by made hand and by draw."""

from typing import Any

import numpy as np

from fasteval._base.errors import InputError
from fasteval._base.messages import fault
from fasteval._base.results import Result, plain
from fasteval._base.tables import Table, Tabular
from fasteval._base.types import Array, Cards, Floats
from fasteval._model.cards import format_cards
from fasteval._model.labels import (
    LABELS,
    Label,
    Labels,
    check_board_size,
    has_label,
    in_words,
    label_hands,
    label_named,
    read_labels,
)
from fasteval._model.spots import read_board
from fasteval._model.subjects import Named, Subject, headed
from fasteval._model.variant import HOLDEM, Variant
from fasteval._ranges.combos import COMBOS, avoiding, mean_of
from fasteval._ranges.writing import count_in_words

_NAMES = {(type(label), label): str(label.name) for label in LABELS}


class ByLabel(dict[str, Any]):
    """The keys are names, because a Made and a Draw with the same number would be one key."""

    def __missing__(self, label: Label | str) -> Any:
        if isinstance(label, str):
            label = label_named(label)
        return self[_NAMES[type(label), label]]

    def __contains__(self, label: object) -> bool:
        return self.get(label) is not None

    def get(self, label: Any, default: Any = None) -> Any:
        try:
            return self[label]
        except (KeyError, InputError):
            return default


class Hits(Named, Tabular, Result):
    """A range's weighted combos by label, of the `total` that the board does not block.

    `combos`, `shares` and `equity` are dicts by a label's name, and also answer to the label itself
    or to its words. Each combo has one made hand, so those shares sum to 1. Draws overlap them.

    >>> hits = Range("TT+,AK").hits("Kh7h2c")
    >>> hits.combos["TOP_PAIR"], hits.combos[Made.SET], hits.combos["flush draw"], hits.total
    (12.0, 3.0, 0.0, 39.0)
    """

    total: float
    _combos: dict[str, float]
    _equity: dict[str, float] | None

    @property
    def combos(self) -> dict[Any, float]:
        """The weighted number of combos, by label."""
        return ByLabel(self._combos)

    @property
    def shares(self) -> dict[Any, float]:
        """The share of the total, by label."""
        return ByLabel({name: combos / self.total for name, combos in self._combos.items()})

    @property
    def equity(self) -> dict[Any, float] | None:
        """Each group's, with NaN for an empty one. Only `ComboEquity.hits` gives it."""
        return None if self._equity is None else ByLabel(self._equity)

    def to_dict(self) -> dict[str, Any]:
        names = ("total", "combos", "shares", "equity")
        board = format_cards(self._subject[1])
        return {"board": board} | {name: plain(getattr(self, name)) for name in names}

    def _table(self) -> Table:
        held = [label for label in LABELS if self.combos[label]]
        numbers = {"combos": self.combos, "share": self.shares, "equity": self.equity}
        columns = {name: [of[label] for label in held] for name, of in numbers.items() if of}
        note = headed(self._subject, f"{count_in_words(self.total)}.")
        labels = {"label": list(map(in_words, held))}
        return Table(labels | columns, note, exceptions={"combos": ".4g"})


class LabelledCombos:
    """The labels of all combos on one board."""

    def __init__(self, board: Cards | None, variant: Variant) -> None:
        if variant is not HOLDEM:
            raise variant.lacks("labels for made hands and draws, which are for Hold'em")
        self.board = read_board(board)
        check_board_size(len(self.board))
        self._is_free = avoiding(self.board)
        holes = COMBOS[self._is_free]
        boards = np.broadcast_to(np.array(self.board, np.uint8), (len(holes), len(self.board)))
        self._made, self._draws, _ = label_hands(np.hstack([holes, boards]))

    def having(self, labels: Labels) -> Array:
        """For each combo, whether it has any of them."""
        found = np.zeros_like(self._is_free)
        for label in read_labels(labels):
            found[self._is_free] |= has_label(self._made, self._draws, label)
        return found

    def hits(
        self, weights: Floats, subject: Subject, equities: tuple[Floats, Floats] | None = None
    ) -> Hits:
        """`equities` has each combo's equity, and its weight in a mean of those."""
        if not (total := float(weights[self._is_free].sum())):
            raise fault("nothing_to_label", "board", board=format_cards(self.board))
        groups = {str(label.name): self.having(label) for label in LABELS}
        combos = {name: float(weights[group].sum()) for name, group in groups.items()}
        means = equities and {name: mean_of(*equities, group) for name, group in groups.items()}
        return Hits(total, combos, means)._about(subject)
