"""Monte Carlo for every next card at once. _core/sample/next_cards.pxi has the method."""

import math

import numpy as np

from fasteval._base.threads import run_chunks
from fasteval._base.types import Floats, Progress, Seed
from fasteval._base.watch import STEP_SECONDS
from fasteval._core.sample import DEALS_PER_BATCH, ESTIMATE_SIZE, CardTally, card_results
from fasteval._equity import costs
from fasteval._equity.players import Players
from fasteval._equity.question import Goal, Question
from fasteval._equity.sample.deals import FairDeals
from fasteval._equity.sample.monte_carlo import PILOT_BATCHES, MonteCarlo
from fasteval._equity.sample.rejection import Rejection
from fasteval._equity.sample.splitting import Splitting
from fasteval._model.cards import BOARD_SIZE, CARDS

_LIKELY_DEALS = 100_000
_CHUNKS_PER_ROUND = 128
_RARELY_FREE = 1 / 4  # of the deals that a usual card gets


class SharedSample:
    """It begins with a pilot run, which shows the `rare` cards that the seats seldom leave."""

    def __init__(self, spot: Players, cards: list[int], rng: Seed, workers: int) -> None:
        self._workers, self._cards = workers, cards
        self._method, dealing, self._cluster = _source_of_deals(spot, rng)
        size, seats = spot.variant.hole_size, len(spot.seats)
        showdowns = (spot.unseen - size * len(spot.ranges)) // (BOARD_SIZE - len(spot.board))
        per_seat = costs.SHOWDOWN_SEAT[size] + costs.SHOWDOWN_LOW * spot.variant.has_low
        self._batch_seconds = DEALS_PER_BATCH * (
            dealing + showdowns * (costs.SHOWDOWN + seats * per_seat)
        )
        self._sums, self._done = np.zeros((CARDS, seats, ESTIMATE_SIZE)), 0
        self._play_until(2 * PILOT_BATCHES)
        trials = card_results(self._sums, self._cluster)[0]
        least = max(_RARELY_FREE * np.quantile(trials[cards], 0.75), PILOT_BATCHES)
        self.rare = [card for card in cards if trials[card] < least]

    def reach(self, goal: Goal, progress: Progress) -> None:
        """For all but the rare cards."""
        usual = [card for card in self._cards if card not in self.rare]
        affordable = int(goal.seconds / self._batch_seconds)
        while usual:
            error = card_results(self._sums, self._cluster)[2][usual].max()
            best, least = (
                self._done * (error / each) ** 2 for each in (goal.stderr or 1, goal.roughest)
            )
            if (wanted := min(best, max(least, affordable))) <= self._done:
                return
            progress(self._done / wanted)
            self._play_until(math.ceil(min(1.01 * wanted, 2 * self._done)))

    def results(self) -> dict[int, tuple[Floats, Floats]]:
        """Equities and standard errors, for all but the rare cards."""
        _, equities, errors = card_results(self._sums, self._cluster)
        seats = np.argsort(self._method.order)
        usual = (card for card in self._cards if card not in self.rare)
        return {card: (equities[card, seats], errors[card, seats]) for card in usual}

    def _play_until(self, batches: int) -> None:
        """If it is cut short, the chunks that are done still count."""
        chunk = math.ceil(STEP_SECONDS / self._batch_seconds)
        while (size := min(batches - self._done, chunk * _CHUNKS_PER_ROUND)) > 0:
            sums = np.zeros((-(-size // chunk), *self._sums.shape))

            def play(start: int, stop: int, sums: Floats = sums) -> None:
                tally = CardTally(sums[start // chunk])
                self._method.sampler.tally_cards(self._done + start, self._done + stop, tally)

            try:
                run_chunks(play, size, chunk, self._workers)
            finally:
                self._sums += sums.sum(axis=0)
            self._done += size


def _source_of_deals(spot: Players, rng: Seed) -> tuple[MonteCarlo, float, float]:
    """Also the seconds for one deal, and how many deals a rare one may bring."""
    question = Question(spot, Goal(costs.ROUGHEST), None, rng)
    if Splitting.applies(question) and Rejection(question).sampler.draws > costs.DRAWS_TO_SPLIT:
        splitting = Splitting(question)
        if splitting.seconds < math.inf:
            sampler = splitting.sampler
            return splitting, splitting.dealing_seconds, sampler.cluster / sampler.runouts
    deals = FairDeals(spot, _LIKELY_DEALS, rng)
    return deals.method, deals.seconds, 1
