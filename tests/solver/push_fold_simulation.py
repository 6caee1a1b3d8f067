"""Deals out hands of push or fold, with its own pots and ICM. Only the scores are fasteval's."""

from functools import cache
from itertools import permutations

import numpy as np

import fasteval as fe

BITS = np.uint64(1) << np.arange(52, dtype=np.uint64)
HOLE_BITS = BITS[fe.COMBOS].sum(axis=1)


def icm(stacks, started, prizes):
    """Those without chips finish last, in the order of their starting stacks."""
    alive = [seat for seat, stack in enumerate(stacks) if stack]
    prizes = [*prizes, *[0] * len(stacks)]
    worth = np.zeros(len(stacks))
    for order in permutations(alive):
        left = np.cumsum([stacks[seat] for seat in order[::-1]])[::-1]
        worth[list(order)] += np.prod([stacks[seat] for seat in order] / left) * np.array(
            prizes[: len(order)]
        )
    out = sorted(set(range(len(stacks))) - set(alive), key=lambda seat: -started[seat])
    for seat in out:
        places = [
            len(alive) + at for at, other in enumerate(out) if started[other] == started[seat]
        ]
        worth[seat] = np.mean([prizes[place] for place in places])
    return worth


class Simulation:
    """For three seats or more, with blinds of 0.5 and 1 that every stack covers."""

    def __init__(self, ranges, stacks, ante=0, big_blind_ante=0, prizes=None, others=()):
        self.ranges, self.stacks, self.prizes, self.others = ranges, stacks, prizes, others
        self.order = [*range(2, len(stacks)), 0, 1]
        self.posted = ante + np.array([0.5, 1] + [0] * (len(stacks) - 2))
        self.dead = big_blind_ante * (np.arange(len(stacks)) == 1)
        self.rng = np.random.default_rng(1)
        self.settle = cache(self.settle)

    def settle(self, strengths):
        """A strength is 0 for a seat that folded."""
        strengths = np.array(strengths)
        bets = np.where(strengths, self.stacks - self.dead, self.posted)
        final, below, dead = self.stacks - self.dead - bets, 0, self.dead.sum()
        for level in sorted(set(bets[strengths > 0])):
            contenders = strengths * (bets >= level)
            winners = contenders == contenders.max()
            final += winners * (np.clip(bets, below, level) - below).sum() / winners.sum()
            final += winners * dead / winners.sum()
            below, dead = level, 0
        if self.prizes is None:
            return final
        return icm([*final, *self.others], [*self.stacks, *self.others], self.prizes)[: len(final)]

    def draw(self, options, held):
        picks, left = np.zeros(len(held), int), np.arange(len(held))
        while len(left):
            picks[left] = self.rng.integers(len(options), size=len(left))
            left = left[options[picks[left]] & held[left] != 0]
        return picks

    def play(self, turn, all_in, holes, losses):
        """Every seat's payoffs from this turn on. `holes` has a column for each of `all_in`."""
        if turn == len(self.order) - 1 and not all_in:
            return np.tile(self.settle(tuple(np.arange(len(self.order)) == 1)), (len(holes), 1))
        held = HOLE_BITS[holes].sum(axis=1, dtype=np.uint64)
        if turn == len(self.order) or len(all_in) == 3:
            return self.show_down(all_in, holes, held)
        seat, dealt = self.order[turn], self.draw(HOLE_BITS, held)
        shares = self.ranges(seat, all_in)[dealt]
        pushes = self.rng.random(len(holes)) < shares
        payoffs = np.zeros((2, len(holes), len(self.order)))
        for branch, is_taken in enumerate([~pushes, pushes]):
            after = (
                ((*all_in, seat), np.column_stack([holes, dealt])) if branch else (all_in, holes)
            )
            for rows, record in [(is_taken, losses)] + [(~is_taken, None)] * (losses is not None):
                payoffs[branch, rows] = self.play(turn + 1, after[0], after[1][rows], record)
        if losses is not None:
            gains, classes = (payoffs[1] - payoffs[0])[:, seat], fe.features.COMBO_CLASSES[dealt]
            losses[seat] += np.bincount(classes, gains).clip(0).sum() - shares @ gains
        return payoffs[pushes.astype(int), np.arange(len(holes))]

    def show_down(self, all_in, holes, held):
        board = np.zeros((len(holes), 5), np.uint8)
        for card in range(5 * (len(all_in) > 1)):
            board[:, card] = self.draw(BITS, held)
            held = held | BITS[board[:, card]]
        beaten = np.zeros(holes.shape, int)
        if len(all_in) > 1 and len(holes):
            scores = [fe.evaluate_many(np.hstack([fe.COMBOS[each], board])) for each in holes.T]
            beaten = np.column_stack([sum(score > other for other in scores) for score in scores])
        table = np.zeros((3 ** len(all_in), len(self.order)))
        for key, places in enumerate(np.ndindex((3,) * len(all_in))):
            strengths = np.zeros(len(self.order), int)
            strengths[list(all_in)] = np.add(places, 1)
            table[key] = self.settle(tuple(strengths))
        return table[np.ravel_multi_index(beaten.T, (3,) * len(all_in))]

    def exploitability(self, hands):
        """It is overstated, as each best response is fitted to the hands that judge it."""
        losses = np.zeros(len(self.order))
        self.play(0, (), np.zeros((hands, 0), int), losses)
        return losses.max() / hands
