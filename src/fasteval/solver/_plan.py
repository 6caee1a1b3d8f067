"""A game made ready to solve, and the memory that solving it takes."""

from collections.abc import Mapping
from typing import Any

from fasteval._base.errors import InputError
from fasteval._base.memory import bytes_in_words, free_memory
from fasteval._base.messages import bad_argument
from fasteval._base.results import Result
from fasteval._core.solver import DECISION, ROUNDS_AT_ONCE, GameBoards, room_bytes
from fasteval.solver import _boards
from fasteval.solver._game import Game, read_game
from fasteval.solver._lines import Line, follow
from fasteval.solver._locks import read_locks
from fasteval.solver._tree import Tree, build_tree

_MOST_GROWTH = 10_000  # of the pot; floats then still find a value to 0.02% of the first pot
_LEAST_FOR_HALVES = 0.002  # a target that half floats nearly always reach
_HALVES_PER_GROWTH = 2**-14  # and a higher one where pots grow large, as errors grow with them
_NUMBERS_IN_A_PART, _MOST_TURN_PARTS = 500_000, 8  # on a turn, as each part has sums of its own
_BYTES_A_HAND, _BYTES_A_BOARD = 16, 600  # in the lists of each board
_SURELY_FREE = 20_000_000  # bytes, for which asking the system would slow a river by a tenth


class Plan:
    """All that is known before the large arrays exist."""

    def __init__(self, game: Game, locks: Mapping[str, Any] | None, target: float) -> None:
        self.game, self.target = game, target
        self.tree, self._sizes = build_tree(game)
        self.largest_pot = max(street.largest_pot for street in self._sizes)
        growth = self.largest_pot / game.pot
        if growth > _MOST_GROWTH:
            cause = f"the pot could grow {growth:,.0f} times, and the limit is {_MOST_GROWTH:,}"
            raise bad_argument("stack", f"{cause}; give a smaller stack, or cap the raises")
        self.is_wide = target < max(_LEAST_FOR_HALVES, _HALVES_PER_GROWTH * growth)

        self.locks = read_locks(locks, game, self.tree)
        self.symmetries = _boards.symmetries(game, self.locks)
        self.boards = _boards.list_boards(game, self.symmetries)
        self.hands = GameBoards(game.reach, self.boards, game.variant)
        self._widths: list[list[int]] = [each.sum(axis=0).tolist() for each in self.hands.widths]
        self.numbers = self.nodes = 0
        for street, widths, boards in zip(self._sizes, self._widths, self.boards, strict=True):
            self.numbers += street.rows[0] * widths[0] + street.rows[1] * widths[1]
            self.nodes += street.choices * len(boards.cards)
        # Threads share the boards of the second street, in parts that depend on the game alone.
        self.parts = self.boards[0].next_counts[0]
        if len(self.boards) == 2:
            self.parts = min(self.parts, _MOST_TURN_PARTS, 1 + self.numbers // _NUMBERS_IN_A_PART)

    def bytes(self, threads: int) -> int:
        total, widest = self.numbers * 2 * (4 if self.is_wide else 2), self.hands.widest
        for depth, street in enumerate(self._sizes):
            exits, at_once = street.nodes - street.rounds, street.nodes
            if depth == len(self._sizes) - 1:
                exits, at_once = 0, min(at_once, ROUNDS_AT_ONCE * street.largest_round)
            total += room_bytes(at_once, exits, widest) * (min(threads, self.parts) if depth else 1)
            total += street.nodes * (DECISION.itemsize + self.tree.table[0].nbytes)
            total += sum(self._widths[depth]) * (_BYTES_A_HAND + 4 * exits)
            total += len(self.boards[depth].cards) * _BYTES_A_BOARD
            total += (depth == 0) * self.parts * (exits + 7) * widest * 4
        return total


def check_memory(nodes: int, needed: int, max_memory: float | None) -> None:
    if max_memory is None and needed < _SURELY_FREE:
        return
    if needed > (limit := free_memory() if max_memory is None else max_memory):
        raise InputError(
            f"this game has {nodes:,} nodes and needs {bytes_in_words(needed)}, but "
            f"{bytes_in_words(limit)} is {'free' if max_memory is None else 'the limit'}. To "
            "shrink it, give fewer sizes, above all on the river; allow no leads or fewer raises; "
            "or narrow the ranges. An exploitability under 0.2% doubles the memory",
            code="too_large",
            argument="max_memory",
        )


class Size(Result, module="fasteval.solver"):
    """The result of `size`.

    `nodes` counts the choices on every board that is left once suits are merged, and `bytes` is the
    memory that `solve` needs.

    >>> size(["AA", "KK"], "Qs9h4d3c2s", pot=100, stack=100, bets=[1]).nodes
    4
    """

    nodes: int
    bytes: int
    _settings: dict[str, Any]

    def actions(self, line: Line = "") -> tuple[str, ...]:
        """The actions after a line, as `Solution.node` would have them.

        >>> size(["AA", "KK"], "Qs9h4d", pot=100, stack=900).actions("check, bet 33")
        ('fold', 'call', 'raise 199')
        """
        return follow(*self._betting(), line).actions

    def _betting(self) -> tuple[Game, Tree]:
        game = read_game(**self._settings)
        return game, build_tree(game)[0]

    def __str__(self) -> str:
        return f"{self.nodes:,} nodes, {bytes_in_words(self.bytes)}"
