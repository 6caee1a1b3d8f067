"""eval7, whose equity is that of one hand against one range."""

from typing import Any

from fasteval._base.types import CardArray
from fasteval._bench.peers.peer import CARD_NAMES, Peer, Spot, call_on_each, converted
from fasteval._bench.timing import Work
from fasteval._core.cards import parse_cards
from fasteval._model.cards import BOARD_SIZE


class Eval7(Peer):
    name = package = "eval7"
    exact_note = "nearly all of eval7's time goes on reading the range"
    quick_stderr = 0.002

    def one_by_one(self, hands: CardArray) -> Work:
        deck = map(self.library.Card, CARD_NAMES)
        return call_on_each(self.library.evaluate, converted(hands, deck))

    def exact(self, spot: Spot) -> Work | None:
        (hole, against, *others), board = spot
        if others or len(parse_cards(board)) < BOARD_SIZE:  # it would not deal the rest
            return None
        equity, read_range = self.library.py_hand_vs_range_exact, self.library.HandRange
        return lambda: [equity(self._cards(hole), read_range(against), self._cards(board))]

    def sample(self, hole: str, against: str, stderr: float, trials: int) -> Work:
        cards, combos = self._cards(hole), self.library.HandRange(against)
        return lambda: [self.library.py_hand_vs_range_monte_carlo(cards, combos, [], trials)]

    def _cards(self, text: str) -> list[Any]:
        return [self.library.Card(CARD_NAMES[card]) for card in parse_cards(text)]
