"""A solved game, and its file."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from fasteval._base.errors import quote
from fasteval._base.messages import bad_argument
from fasteval._base.tables import AMOUNT, Table
from fasteval._base.types import Array, FilePath
from fasteval._io.arrays import ArrayFormat
from fasteval._model.cards import format_cards
from fasteval._ranges.combos import mean_of
from fasteval.solver._game import Game, read_game
from fasteval.solver._lines import Line, follow
from fasteval.solver._locks import Lock
from fasteval.solver._node import PLAYERS, Node
from fasteval.solver._run import Outcome
from fasteval.solver._strategy import StoredStreet, Strategy
from fasteval.solver._tree import Tree

_FORMAT = ArrayFormat("solution", 1)


class Solution:
    """The result of `solve`.

    `ev` has both players' expected chips. `exploitability` is the mean of what they would gain by a
    best response, as a share of the starting pot. `converged` says that it reached its target.
    `streets` names those that have a strategy, which are all unless it was saved without some.

    >>> solution = solve(["AA,76s", "KK"], "Qs9h4d3c2s", pot=100, stack=100, bets=[1])
    >>> round(sum(solution.ev)), solution.converged, solution.streets
    (100, True, ('river',))
    """

    __module__ = "fasteval.solver"

    def __init__(self, game: Game, strategy: Strategy, outcome: Outcome, target: float) -> None:
        self._game, self._strategy, self._target = game, strategy, target
        self.ev: tuple[float, float] = outcome.ev
        self.exploitability: float = outcome.exploitability
        self.iterations: int = outcome.iterations
        self.converged: bool = outcome.exploitability <= target
        self.board: tuple[int, ...] = game.board
        self.pot: int = game.pot
        self.stack: int = game.stack
        self.variant: str = game.variant.name
        self.streets: tuple[str, ...] = game.streets[: len(strategy.streets)]

    @cached_property
    def equity(self) -> tuple[float, float]:
        """Both players' shares of the pot if nobody bet."""
        root = self.node()
        weights = root.weights[0]
        first = mean_of(root.equity[0], weights, weights > 0)
        return first, 1 - first

    def node(self, line: Line = "") -> Node:
        """What happens after a line of actions and cards. An amount is the total for the round.

        >>> solution = solve(["AA,76s", "KK"], "Qs9h4d3c", pot=100, stack=100, bets=[1])
        >>> solution.node("check, check, 7d, bet 100").actions
        ('fold', 'call')
        """
        place = follow(self._game, self._strategy.tree, line)
        if place.depth >= len(self.streets):
            street = self._game.streets[place.depth]
            raise bad_argument("line", f"this solution was saved without the {street}")
        return Node(place, self._strategy)

    def save(self, path: FilePath, streets: str | Iterable[str] | None = None) -> None:
        """Write a file for `load`. `streets` names those to keep, from the first on.

        Nodes on the streets that are kept lose nothing, and the river is nearly all of the size.

        >>> solution = solve(["AA,76s", "KK"], "Qs9h4d3c", pot=100, stack=100, bets=[1])
        >>> solution.save("spot.solution", streets=["turn"])
        """
        _FORMAT.save(path, *self._parts(self._count_of(streets)))

    def to_dict(self) -> dict[str, Any]:
        """Its figures in plain JSON types. `Node.to_dict` has a strategy.

        >>> solve(["AA", "KK"], "Qs9h4d3c2s", pot=100, stack=100).to_dict()["equity"]
        [1.0, 0.0]
        """
        names = ["pot", "stack", "variant", "exploitability", "converged", "iterations"]
        figures = {"board": format_cards(self.board), "ev": [*self.ev], "equity": [*self.equity]}
        return figures | {name: getattr(self, name) for name in names}

    def __str__(self) -> str:
        return self._table().as_text()

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return self._table().as_html()

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution._from_parts, (*self._parts(len(self.streets)), _FORMAT.version)

    def _table(self) -> Table:
        short = "" if self.converged else f", short of the target of {100 * self._target:.3g}%"
        note = (
            f"Board {format_cards(self.board)}, pot {self.pot:,}, stack {self.stack:,}.\n"
            f"Exploitable for {100 * self.exploitability:.3g}% of the pot "
            f"after {self.iterations:,} iterations{short}."
        )
        columns = {"player": PLAYERS, "equity": self.equity, "ev": self.ev}
        return Table(columns, note, exceptions={"ev": AMOUNT})

    def _count_of(self, streets: str | Iterable[str] | None) -> int:
        if streets is None:
            return len(self.streets)
        names = {streets} if isinstance(streets, str) else set(streets)
        if not names or names != set(self.streets[: len(names)]):
            given = quote(", ".join(sorted(map(str, names))))
            choices = f"the first one or more of {', '.join(self.streets)}"
            raise bad_argument("streets", f"the streets to save are {choices}, not {given}")
        return len(names)

    def _parts(self, depth: int) -> tuple[dict[str, Any], dict[str, Array]]:
        strategy = self._strategy
        locks = [lock for lock in strategy.locks if lock.place.depth < depth]
        header = {
            "game": self._game.plain(),
            "outcome": {name: getattr(self, name) for name in Outcome._fields},
            "target": self._target,
            "streets": self.streets[:depth],
            "symmetries": strategy.symmetries,
            "unit": strategy.unit,
            "locks": [lock.place.line for lock in locks],
        }
        arrays = {"tree": strategy.tree.table}
        arrays |= {f"lock_{number}": lock.shares for number, lock in enumerate(locks)}
        for street, stored in zip(self.streets[:depth], strategy.streets, strict=False):
            arrays |= {f"{street}_{name}": array for name, array in stored._asdict().items()}
        return header, arrays

    @staticmethod
    def _from_parts(header: dict[str, Any], arrays: dict[str, Array], version: int) -> "Solution":
        """Pickles hold this name, and the version of the parts."""
        game = read_game(**header["game"])
        tree = Tree(arrays["tree"], len(game.streets))
        streets = [
            StoredStreet(*(arrays[f"{street}_{name}"] for name in StoredStreet._fields))
            for street in header["streets"]
        ]
        locks = [
            Lock(follow(game, tree, line), arrays[f"lock_{number}"])
            for number, line in enumerate(header["locks"])
        ]
        symmetries = list(map(tuple, header["symmetries"]))
        strategy = Strategy(tree, streets, symmetries, locks, float(header["unit"]))
        if not strategy.is_whole(game):
            raise ValueError("a solution's arrays do not fit its tree")
        (first, second), exploitability, iterations = Outcome(**header["outcome"])
        outcome = Outcome((float(first), float(second)), float(exploitability), int(iterations))
        return Solution(game, strategy, outcome, float(header["target"]))

    _from_parts.__func__.__module__ = __module__  # type: ignore[attr-defined]


def load(path: FilePath) -> Solution:
    """Read what `Solution.save` wrote. A damaged or cut file is an `InputError`.

    >>> solve(["AA", "KK"], "Qs9h4d3c2s", pot=100, stack=100).save("spot.solution")
    >>> load("spot.solution").node().actions
    ('check', 'bet 33', 'bet 75')
    """
    with _FORMAT.loading(path) as (header, arrays):
        return Solution._from_parts(header, arrays, header["version"])
