"""PH Evaluator, which numbers its cards as we do."""

from importlib import import_module

from fasteval._base.types import CardArray
from fasteval._bench.peers.peer import Peer
from fasteval._bench.timing import Work


class PHEvaluator(Peer):
    name = package = "phevaluator"

    def one_by_one(self, hands: CardArray) -> Work:
        try:
            evaluate = import_module("phevaluator._pheval").evaluate_7cards
            self.call_note = "its C function, without its slower Python wrapper"
        except ModuleNotFoundError:  # older versions are all Python
            evaluate = self.library.evaluate_cards
        rows = list(map(tuple, hands.tolist()))
        return lambda: [evaluate(*row) for row in rows]
