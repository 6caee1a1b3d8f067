"""pkrbot, which has the cards and the `evaluate` of eval7, but no equity."""

from typing import Any

from fasteval._base.types import CardArray
from fasteval._bench.peers.peer import CARD_NAMES, Peer, call_on_each, converted
from fasteval._bench.timing import Work


class Pkrbot(Peer):
    name = package = "pkrbot"

    def one_by_one(self, hands: CardArray) -> Work:
        return call_on_each(self.library.evaluate, self.cards(hands))

    def cards(self, hands: CardArray) -> list[list[Any]]:
        return converted(hands, map(self.library.Card, CARD_NAMES))
