"""One place in a solution."""

import html
from functools import cached_property
from typing import Any

import numpy as np

from fasteval._base.messages import bad_argument
from fasteval._base.results import plain
from fasteval._base.tables import Table
from fasteval._base.types import Floats
from fasteval._model.cards import format_cards
from fasteval._model.labels import LABELS
from fasteval._ranges.combos import COMBOS, avoiding, by_cell, grid_size
from fasteval._ranges.hits import LabelledCombos
from fasteval._ranges.value import Range
from fasteval.solver._grids import grid_as_html, grid_as_text
from fasteval.solver._hits import ActionHits
from fasteval.solver._lines import Place
from fasteval.solver._strategy import Strategy
from fasteval.solver._values import Values, met_by

PLAYERS = ("OOP", "IP")


class Node:
    """What happens after a line. Its arrays are in the order of `COMBOS`.

    `player` is 0 or 1, or None before a card and at the end. `actions` are that player's choices.
    `pot` has every chip that is in so far.

    >>> node = solve(["AA,76s", "KK"], "Qs9h4d3c2s", pot=100, stack=100, bets=[1]).node("bet 100")
    >>> node.player, node.actions, node.pot, node.frequencies.round(1).tolist()
    (1, ('fold', 'call'), 200, [0.5, 0.5])
    """

    __module__ = "fasteval.solver"

    def __init__(self, place: Place, strategy: Strategy) -> None:
        self._place, self._strategy = place, strategy
        self.player: int | None = place.node.player if place.state == "acting" else None
        self.actions: tuple[str, ...] = place.actions
        self.board: tuple[int, ...] = place.board
        self.pot: int = place.pot
        self.line: str = place.line
        self.variant: str = place.game.variant.name

    @cached_property
    def strategy(self) -> Floats:
        """(actions, 1326). A combo's shares add up to 1, or are 0 if the player cannot hold it."""
        is_over = self.player is None
        return _frozen(
            np.zeros((0, len(COMBOS))) if is_over else self._strategy.shares(self._place)
        )

    @cached_property
    def ranges(self) -> tuple[Range, Range]:
        """Both players', on arriving here."""
        weights = self._values.reach * self._place.game.weights.max(axis=1, keepdims=True)
        return Range(weights[0], variant=self.variant), Range(weights[1], variant=self.variant)

    @cached_property
    def weights(self) -> Floats:
        """(2, 1326): the chance that each player holds each combo here, card removal included."""
        reach = self._values.reach
        return _frozen(np.array([_parts(reach[me] * met_by(reach[1 - me])) for me in (0, 1)]))

    @cached_property
    def frequencies(self) -> Floats:
        """Each action's share, by `weights`. It is NaN at a node that is never reached."""
        weights = self.weights[self.player or 0]
        found: Floats = self.strategy @ weights + (0 if weights.any() else np.nan)
        return _frozen(found)

    @cached_property
    def ev(self) -> Floats:
        """(2, 1326): what each combo will take from the pot, less what it will still put in.

        It is NaN outside the starting range, and for a combo that the opponent never meets here.
        Before the river, that includes one that blocks all but 0.01% of the opponent's range.
        """
        return _frozen(np.array([self._values.ev(player) for player in (0, 1)]))

    @cached_property
    def action_ev(self) -> Floats:
        """(actions, 1326): the same after each action, for the player who acts."""
        by_action = [self._values.action_ev(action) for action in range(len(self.actions))]
        return _frozen(np.array(by_action).reshape(-1, len(COMBOS)))

    @cached_property
    def equity(self) -> Floats:
        """(2, 1326): each combo's against the opponent's range here, or NaN if it meets none."""
        return _frozen(np.array([self._values.equity(player) for player in (0, 1)]))

    def grid(self) -> Floats:
        """(actions, 13, 13): each class's shares, as in `Range.grid`. NaN if it is not here.

        >>> solution = solve(["AA,76s", "KK"], "Qs9h4d3c2s", pot=100, stack=100, bets=[1])
        >>> solution.node().grid()[:, 0, 0].round(1).tolist()
        [0.0, 1.0]
        """
        weights, size = self.weights[self._actor()], grid_size(self._place.game.variant)
        with np.errstate(invalid="ignore"):
            shares = np.array([by_cell(row * weights) / by_cell(weights) for row in self.strategy])
        return shares[:, :size, :size]

    def hits(self) -> ActionHits:
        """The frequencies of the actions for each made hand and draw.

        >>> solution = solve(["AA,76s", "KK"], "Qs9h4d3c2s", pot=100, stack=100, bets=[1])
        >>> solution.node().hits().frequencies["OVERPAIR"].round(1).tolist()
        [0.0, 1.0]
        """
        weights = self.weights[self._actor()]
        combos = LabelledCombos(self.board, self._place.game.variant)
        groups = {label: held for label in LABELS if (held := weights * combos.having(label)).any()}
        return ActionHits(
            self.actions,
            {str(label.name): float(held.sum()) for label, held in groups.items()},
            {str(label.name): self.strategy @ _parts(held) for label, held in groups.items()},
            self._heading(),
        )

    def to_frame(self) -> Any:
        """A row for each combo of the player who acts. It needs the extra `pandas`.

        The columns are `weight`, `equity`, `ev`, each action's share, and its EV, like `ev check`.

        >>> solution = solve(["AA,76s", "KK"], "Qs9h4d3c2s", pot=100, stack=100, bets=[1])
        >>> round(solution.node().to_frame().loc["AhAd"].to_dict()["ev bet 100"], -1)
        150.0
        """
        player = self._actor()
        by_player = {"weight": self.weights, "equity": self.equity, "ev": self.ev}
        columns = {name: both[player] for name, both in by_player.items()}
        columns |= zip(self.actions, self.strategy, strict=True)
        columns |= {f"ev {name}": ev for name, ev in zip(self.actions, self.action_ev, strict=True)}
        held = np.flatnonzero(self.strategy.any(axis=0))
        names = {"combo": list(map(format_cards, COMBOS[held]))}
        return Table(names | {name: column[held] for name, column in columns.items()}).as_frame()

    def to_dict(self) -> dict[str, Any]:
        """The node in plain JSON types, with None for NaN.

        >>> solution = solve(["AA,76s", "KK"], "Qs9h4d3c2s", pot=100, stack=100, bets=[1])
        >>> solution.node("bet 100").to_dict()["actions"]
        ['fold', 'call']
        """
        names = [
            "line",
            "player",
            "actions",
            "pot",
            "frequencies",
            "strategy",
            "weights",
            "ev",
            "action_ev",
            "equity",
        ]
        found = {name: plain(getattr(self, name)) for name in names}
        return {"board": format_cards(self.board), **found}

    def __str__(self) -> str:
        if self.player is None:
            return f"{self._heading()}."
        return f"{self._summary().as_text(whole=True)}\n\n{grid_as_text(self.actions, self.grid())}"

    __repr__ = __str__

    def _repr_html_(self) -> str:
        if self.player is None:
            return f"<p>{html.escape(self._heading())}.</p>"
        grid = grid_as_html(self.actions, self.grid(), self._heights())
        return self._summary().as_html() + grid

    def _heights(self) -> Floats:
        """How full to draw each cell. The fullest is 1, or a rare line would be all slivers."""
        player, size = self._actor(), grid_size(self._place.game.variant)
        held = by_cell(self._values.reach[player]) * (by_cell(self.weights[player]) > 0)
        shares = held / by_cell(1.0 * avoiding(self.board)).clip(1)
        heights: Floats = shares[:size, :size] / (shares.max() or 1)
        return heights

    @cached_property
    def _values(self) -> Values:
        return Values(self._place, self._strategy)

    def _actor(self) -> int:
        if self.player is None:
            raise bad_argument("line", f"nobody acts {self._place.in_words}")
        return self.player

    def _heading(self) -> str:
        now = "A card comes" if self._place.awaits_card else "The hand is over"
        if self.player is not None:
            now = f"{PLAYERS[self.player]} acts"
        line = f" after {self.line}" if self.line else ""
        return f"{now} on {format_cards(self.board)}{line}, with a pot of {self.pot:,}"

    def _summary(self) -> Table:
        never = "" if self.weights.any() else " Play never gets here."
        return Table(
            {"action": self.actions, "frequency": self.frequencies}, f"{self._heading()}.{never}"
        )


def _parts(weights: Floats) -> Floats:
    return weights / (weights.sum() or 1)


def _frozen(array: Floats) -> Floats:
    array.setflags(write=False)
    return array
