"""What an adapter gives."""

from collections.abc import Callable, Iterable
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeAlias

import numpy as np

from fasteval._base.types import CardArray
from fasteval._bench.timing import Work
from fasteval._model.cards import CARDS, format_cards

Spot: TypeAlias = tuple[list[str], str]  # the players and the board, as text
CARD_NAMES = [format_cards([card]) for card in range(CARDS)]


class Peer:
    """Each method converts its input, and returns the work that is left to be timed.

    It returns None if the peer has no call for that job. Nothing is imported until it is used.
    """

    name: str
    package: str  # to install and to import
    call_note = ""  # what to know about its single calls
    exact_note = ""  # and about its exact equity
    quick_stderr = 0.0  # what its sampling reaches in a fraction of a second

    @cached_property
    def library(self) -> Any:
        return import_module(self.package)

    def is_installed(self) -> bool:
        return find_spec(self.package) is not None

    def build_note(self) -> str:
        """What to know about all of its times."""
        return ""

    def one_by_one(self, hands: CardArray) -> Work:
        """Scores seven-card hands with a call for each."""
        raise NotImplementedError

    def in_bulk(self, hands: CardArray) -> Work | None:
        """Scores them in one call."""
        return None

    def exact(self, spot: Spot) -> Work | None:
        """Gives the equities of the first seats, reading the text as a part of the work."""
        return None

    def sample(self, hole: str, against: str, stderr: float, trials: int) -> Work | None:
        """Gives the same before the flop by Monte Carlo, where `trials` would reach `stderr`."""
        return None


def call_on_each(evaluate: Callable[[Any], Any], rows: list[Any]) -> Work:
    return lambda: [evaluate(row) for row in rows]


def converted(hands: CardArray, deck: Iterable[Any]) -> list[list[Any]]:
    """In the cards of a peer, whose deck is given in our order."""
    rows: list[list[Any]] = np.array(list(deck), object)[hands].tolist()
    return rows
