"""PokerKit, whose equity is always sampled."""

from functools import partial

from fasteval._base.types import CardArray
from fasteval._bench.peers.peer import CARD_NAMES, Peer, call_on_each, converted
from fasteval._bench.timing import Work


class PokerKit(Peer):
    name = package = "pokerkit"
    call_note = "it also finds the best five cards"
    quick_stderr = 0.03

    def one_by_one(self, hands: CardArray) -> Work:
        deck = self.library.Card.parse("".join(CARD_NAMES))
        return call_on_each(self.library.StandardHighHand.from_game, converted(hands, deck))

    def sample(self, hole: str, against: str, stderr: float, trials: int) -> Work:
        kit = self.library
        ranges = [kit.parse_range(text) for text in (hole, against)]
        game = 2, 5, kit.Deck.STANDARD, [kit.StandardHighHand]
        return partial(kit.calculate_equities, ranges, [], *game, sample_count=trials)
