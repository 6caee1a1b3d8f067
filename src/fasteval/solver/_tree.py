"""The betting tree, without its cards.

A round of betting depends only on its street, its pot and who may lead, so each is built once.
Every node but the first of a round has one check or call that closes the round. That is its exit.
"""

from collections import Counter
from functools import cached_property
from typing import Any, NamedTuple, cast

import numpy as np

from fasteval._base.errors import InputError
from fasteval._base.messages import bad_argument
from fasteval._base.types import Array
from fasteval._core.betting import HandBetting
from fasteval._model.cards import POSTFLOP
from fasteval.game._stakes import Structure
from fasteval.solver._bet_sizes import ALL_IN
from fasteval.solver._game import Game

_MOST_NODES = 250_000  # in different rounds
_MOST_RAISES = 100  # in a round
_CHECK = 0


class Decision(NamedTuple):
    """A row of a tree's table. Its actions are a fold, its exit and its children, if it has each.

    Once the players are all-in, a round is two checks that nobody is shown.
    """

    player: int
    parent: int  # counted from this node, and so 0 for the first of a round
    pot: int
    price: int  # the total that it faces in this round
    to_call: int
    parent_paid: int
    first_child: int  # counted from this node
    children: int
    round_size: int = 0  # for the first of a round
    next_round: int = 0  # the row that its exit leads to, before the river

    @property
    def actions(self) -> Any:
        """How many there are. It also works on columns, as do the rest."""
        return self.children + (self.to_call > 0) + (self.parent < 0)

    @property
    def rows(self) -> Any:
        """How many numbers a strategy needs for each hand."""
        actions = self.actions
        return actions * (actions > 1)

    def prizes(self, game: Game) -> tuple[Any, Any]:
        """What the winner takes after a fold here, and at a showdown after its exit."""
        matched = self.pot - self.to_call
        return game.after_rake(matched) + self.to_call, game.after_rake(self.pot + self.to_call)


class Street(NamedTuple):
    """All of a street's rounds, one for each exit of the street before, in the order of those."""

    nodes: Decision  # of columns
    starts: Array  # of each round, and then the end
    first_rows: Array  # of each node, among those of its player
    rows: tuple[int, int]

    @property
    def exits(self) -> int:
        return int(self.starts[-1]) - (len(self.starts) - 1)


class StreetSize(NamedTuple):
    rounds: int
    nodes: int
    largest_round: int
    largest_pot: int
    choices: int  # the nodes with more than one action
    rows: tuple[int, int]


class Tree:
    def __init__(self, table: Array, depth: int) -> None:
        self.table, self._depth = table, depth

    def __getitem__(self, row: int) -> Decision:
        return Decision(*self.table[row].tolist())

    def is_whole(self) -> bool:
        """Whether a table from a file is a list of rounds, each with its nodes linked both ways."""
        if self.table.dtype != np.int64 or self.table.shape[1:] != (len(Decision._fields),):
            return False
        nodes: Any = Decision(*self.table.T)
        firsts, others = np.flatnonzero(nodes.parent == 0), np.flatnonzero(nodes.parent)
        parents = others + nodes.parent[others]
        among_siblings = others - parents - nodes.first_child[parents]
        return bool(
            np.array_equal(nodes.round_size[firsts], np.diff(firsts, append=len(self.table)))
            and np.array_equal(nodes.children, np.bincount(parents, minlength=len(self.table)))
            and ((among_siblings >= 0) & (among_siblings < nodes.children[parents])).all()
            and (nodes.parent <= 0).all()
            and not nodes.player[firsts].any()
            and np.array_equal(nodes.player[others], 1 - nodes.player[parents])
            and np.isin(nodes.next_round, firsts).all()
        )

    @cached_property
    def streets(self) -> list[Street]:
        streets, firsts = [], np.zeros(1, np.int64)
        for _ in range(self._depth):
            sizes = self.table[firsts, Decision._fields.index("round_size")]
            starts = np.concatenate([[0], sizes.cumsum()])
            listed = np.arange(starts[-1]) + np.repeat(firsts - starts[:-1], sizes)
            nodes: Any = Decision(*self.table[listed].T)
            rows = nodes.rows
            second = (rows * nodes.player).cumsum()
            first = rows.cumsum() - second
            first_rows = np.where(nodes.player, second, first) - rows
            streets.append(Street(nodes, starts, first_rows, (int(first[-1]), int(second[-1]))))
            firsts = nodes.next_round[nodes.parent < 0]
        return streets


def build_tree(game: Game) -> tuple[Tree, list[StreetSize]]:
    """The sizes count every copy of a round, which may be too many to list."""
    table: list[list[int]] = []
    sizes = []
    copies = Counter({(game.pot, False): 1})
    exits: list[tuple[list[int], tuple[int, bool]]] = []
    for street in game.streets:
        first_rows, rounds = {}, []
        for key, count in copies.items():
            first_rows[key] = len(table)
            rounds.append((_build_round(game, POSTFLOP.index(street), *key, len(table)), count))
            table += rounds[-1][0]
        for row, key in exits:
            row[-1] = first_rows[key]
        sizes.append(_measure(rounds))
        copies, exits = Counter(), []
        for rows, count in rounds if street != "river" else ():
            for row in rows[1:]:
                node = Decision(*row)
                key = node.pot + node.to_call, node.player == 0 and game.leads is not None
                copies[key] += count
                exits.append((row, key))
    return Tree(np.array(table, np.int64), len(sizes)), sizes


def _measure(rounds: list[tuple[list[list[int]], int]]) -> StreetSize:
    nodes, choices, largest_pot, by_player = 0, 0, 0, [0, 0]
    for rows, count in rounds:
        nodes += count * len(rows)
        for node in map(Decision._make, rows):
            largest_pot = max(largest_pot, node.pot + node.to_call)
            if stored := node.rows:
                choices += count
                by_player[node.player] += count * stored
    total, largest = sum(count for _, count in rounds), max(len(rows) for rows, _ in rounds)
    return StreetSize(total, nodes, largest, largest_pot, choices, (by_player[0], by_player[1]))


def _build_round(game: Game, street: int, pot: int, is_lead: bool, built: int) -> list[list[int]]:
    """Breadth first, so that a node's children are side by side."""
    stack = game.stack - (pot - game.pot) // 2
    if not stack:
        return [[0, 0, pot, 0, 0, 0, 1, 1, 2, 0], [1, -1, pot, 0, 0, 0, 0, 0, 0, 0]]
    rows: list[list[int]] = []
    structure = Structure("no", 1, 1, antes=(), dead_antes=(pot,), blinds=(), late_antes=())
    waiting = [(HandBetting([stack + pot, stack], 1, structure), 0, 0, -1)]
    for at, (betting, parent, paid, raises) in enumerate(waiting):
        if raises > _MOST_RAISES or built + len(waiting) > _MOST_NODES:
            raise _endless(raises > _MOST_RAISES)
        player, first_child = cast(int, betting.actor), len(waiting)
        if raises >= 0:
            sizes = () if raises == game.max_raises else game.raises[player][street]
        else:
            sizes = (game.leads if game.leads and is_lead and not at else game.bets[player])[street]
        all_in = betting.legal()[3]
        totals = {all_in if size == ALL_IN else betting.pot_raise(size) for size in sizes}
        for total in [_CHECK] * (at == 0) + (sorted(filter(None, totals)) if all_in else []):
            after = betting.copy()
            after.act(total)
            waiting.append((after, at, after.pot - betting.pot, raises + (total != _CHECK)))
        state = betting.pot, betting.price, betting.to_call, paid
        rows.append(
            [player, parent - at, *state, first_child - at, len(waiting) - first_child, 0, 0]
        )
    rows[0][Decision._fields.index("round_size")] = len(rows)
    return rows


def _endless(is_long: bool) -> InputError:
    found = f"over {_MOST_RAISES} raises in a round" if is_long else f"over {_MOST_NODES:,} nodes"
    advice = "cap the raises, or give larger raises or fewer sizes"
    return bad_argument("raises", f"the betting tree has no end in sight, with {found}; {advice}")
