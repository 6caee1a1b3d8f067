"""OMPEval, as the package pokerfast builds and wraps it."""

import ctypes
import os
from functools import cached_property, partial
from importlib import import_module, metadata
from typing import Any

import numpy as np

from fasteval._base.types import Array, CardArray
from fasteval._bench.peers.peer import Peer, Spot
from fasteval._bench.timing import Work


class OMPEval(Peer):
    name = "OMPEval"
    package = "pokerfast"
    call_note = "each call goes through ctypes"
    quick_stderr = 0.0002

    @cached_property
    def library(self) -> Any:
        return import_module("pokerfast.equity")

    def build_note(self) -> str:
        # PyPI takes no wheel with a plain Linux tag, so such a one was built from source.
        tags = metadata.distribution(self.package).read_text("WHEEL") or ""
        if "-linux_" in tags or "POKERFAST_OMPEVAL_LIB" in os.environ:
            return ""
        return "pokerfast's wheels are not built for this CPU"

    def one_by_one(self, hands: CardArray) -> Work:
        evaluate, rows, score = self._evaluate(), list(map(bytes, hands)), (ctypes.c_uint16 * 1)()
        return lambda: [evaluate(row, 1, 7, score) or score[0] for row in rows]  # 0 is success

    def in_bulk(self, hands: CardArray) -> Work:
        evaluate, scores = self._evaluate(), np.empty(len(hands), np.uint16)
        cards, out = hands.ctypes.data_as(ctypes.c_char_p), np.ctypeslib.as_ctypes(scores)

        def work() -> Array:
            evaluate(cards, len(scores), 7, out)
            return scores

        return work

    def exact(self, spot: Spot) -> Work:
        return partial(self.equity, *spot)

    def sample(self, hole: str, against: str, stderr: float, trials: int) -> Work:
        return partial(self.equity, [hole, against], exact=False, stdev=stderr)

    def equity(self, players: list[str], board: str = "", dead: str = "", **settings: Any) -> Any:
        return self.library.equity(players, board, dead, threads=1, **settings)

    def _evaluate(self) -> Any:
        """The C function, as pokerfast's own `evaluate` would spend its time on reading text.

        Its suits are in another order than ours, which changes no score.
        """
        return self.library._load().pf_evaluate
