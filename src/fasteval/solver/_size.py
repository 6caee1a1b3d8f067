"""A game made ready to solve, and the memory that solving it takes."""

from collections.abc import Mapping
from typing import Any

from fasteval._base.memory import bytes_in_words
from fasteval._base.results import Result
from fasteval._core.solver import DECISION, GameBoards, room_bytes
from fasteval.solver import _boards
from fasteval.solver._boards import list_boards
from fasteval.solver._game import Game
from fasteval.solver._lines import Line, follow
from fasteval.solver._locks import read_locks
from fasteval.solver._tree import Decision, build_tree

_LEAST_FOR_HALVES = 0.002  # a target that half floats reach with ease
_HALVES_PER_POT = 2**-14  # and a higher one where pots grow large, as errors grow with them
_NUMBERS_IN_A_PART = 500_000  # on the turn, as each part has sums of its own
_MOST_TURN_PARTS = 8
_BYTES_A_HAND, _BYTES_A_BOARD = 16, 600  # in the lists of each board


class Plan:
    """All that is known before the large arrays exist."""

    def __init__(self, game: Game, locks: Mapping[str, Any] | None, target: float) -> None:
        self.game, self.target = game, target
        self.tree, self._sizes = build_tree(game)
        self.locks = read_locks(locks, game, self.tree)
        self.symmetries = _boards.symmetries(game, self.locks)
        self.boards = list_boards(game, self.symmetries)
        self.hands = GameBoards(game.reach, self.boards, game.variant)
        self._widths: list[list[int]] = [each.sum(axis=0).tolist() for each in self.hands.widths]
        self.numbers = sum(
            street.rows[0] * widths[0] + street.rows[1] * widths[1]
            for street, widths in zip(self._sizes, self._widths, strict=True)
        )
        self.largest_pot = int(self.tree.table[:, Decision._fields.index("pot")].max())
        self.is_wide = target < max(
            _LEAST_FOR_HALVES, _HALVES_PER_POT * self.largest_pot / game.pot
        )
        # Threads share the boards of the second street, in parts that depend on the game alone.
        self.parts = self.boards[0].next_counts[0]
        if len(self.boards) == 2:
            self.parts = min(self.parts, _MOST_TURN_PARTS, 1 + self.numbers // _NUMBERS_IN_A_PART)

    @property
    def nodes(self) -> int:
        pairs = zip(self._sizes, self.boards, strict=True)
        return sum(street.choices * len(boards.cards) for street, boards in pairs)

    def bytes(self, threads: int) -> int:
        widest = max(int(widths.max()) for widths in self.hands.widths)
        total = self.numbers * 2 * (4 if self.is_wide else 2)
        for depth, street in enumerate(self._sizes):
            is_river, hands = depth == len(self._sizes) - 1, sum(self._widths[depth])
            exits = 0 if is_river else street.nodes - street.rounds
            at_once = min(street.nodes, 12 * street.largest_round) if is_river else street.nodes
            total += room_bytes(at_once, exits, widest) * (min(threads, self.parts) if depth else 1)
            total += street.nodes * (DECISION.itemsize + self.tree.table[0].nbytes)
            total += hands * (_BYTES_A_HAND + 4 * exits) + _BYTES_A_BOARD * len(
                self.boards[depth].cards
            )
            total += (depth == 0) * self.parts * (exits + 7) * widest * 4
        return total


class Size(Result, module="fasteval.solver"):
    """The result of `size`.

    `nodes` counts the choices on every board that is left once suits are merged, and `bytes` is the
    memory that `solve` needs.
    """

    nodes: int
    bytes: int
    _plan: Plan

    def actions(self, line: Line = "") -> tuple[str, ...]:
        """The actions after a line, as `Solution.node` would have them.

        >>> size(["AA", "KK"], "Qs9h4d", pot=100, stack=900).actions("check, bet 33")
        ('fold', 'call', 'raise 199')
        """
        return follow(self._plan.game, self._plan.tree, line).actions

    def __str__(self) -> str:
        return f"{self.nodes:,} nodes, {bytes_in_words(self.bytes)}"
