"""treys, which takes a hole and a board."""

from functools import cached_property
from typing import Any

from fasteval._base.types import CardArray
from fasteval._bench.peers.peer import Peer
from fasteval._bench.timing import Work
from fasteval.compat import to_treys


class Treys(Peer):
    name = package = "treys"

    @cached_property
    def _evaluator(self) -> Any:
        return self.library.Evaluator()

    def one_by_one(self, hands: CardArray) -> Work:
        evaluate = self._evaluator.evaluate
        rows = [(cards[:2], cards[2:]) for cards in to_treys(hands).tolist()]
        return lambda: [evaluate(hole, board) for hole, board in rows]
