"""A river solver: CFR+ with one bet size, on a vector of 1,326 combos at every node."""

import numpy as np

import fasteval as fe
from fasteval.features import Terminals

# A node is the actions so far: x checks, b bets, f folds and c calls. Player 0 acts first.
ACTIONS = {"": "xb", "x": "xb", "b": "fc", "xb": "fc"}


class River:
    """Amounts are in pots, and a value is what a combo takes from the pot, less its own bets."""

    def __init__(self, board, ranges, bet):
        self.terminals, self.bet = Terminals(board), bet
        self.ranges = [fe.Range(text).without(board).weights for text in ranges]
        self.regrets = {node: np.zeros((2, 1326)) for node in ACTIONS}
        self.played = {node: np.zeros((2, 1326)) for node in ACTIONS}

    def solve(self, iterations):
        for iteration in range(1, iterations + 1):
            for hero in (0, 1):
                self.train("", hero, iteration * self.ranges[hero], self.ranges[1 - hero])
        return self

    def train(self, node, hero, own_reach, reach):
        if node not in ACTIONS:
            return self.leaf(node, hero, reach)
        strategy = shares(self.regrets[node])
        choices = zip((node + action for action in ACTIONS[node]), strategy, strict=True)
        if len(node) % 2 != hero:
            return sum(self.train(to, hero, own_reach, reach * share) for to, share in choices)
        values = np.array([self.train(to, hero, own_reach * share, reach) for to, share in choices])
        expected = (strategy * values).sum(axis=0)
        self.regrets[node] = np.maximum(self.regrets[node] + values - expected, 0)
        self.played[node] += own_reach * strategy
        return expected

    def leaf(self, node, hero, reach):
        if node.endswith("f"):
            return self.terminals.fold(reach) * (len(node) % 2 == hero)
        bet = self.bet if "b" in node else 0
        return self.terminals.showdown(reach, win=1 + bet, tie=0.5, lose=-bet)

    def strategy(self, node):
        return shares(self.played[node])

    def best_response(self, node, hero, reach):
        if node not in ACTIONS:
            return self.leaf(node, hero, reach)
        choices = zip((node + action for action in ACTIONS[node]), self.strategy(node), strict=True)
        if len(node) % 2 != hero:
            return sum(self.best_response(to, hero, reach * share) for to, share in choices)
        return np.max([self.best_response(to, hero, reach) for to, _ in choices], axis=0)

    def exploitability(self):
        """What a perfect opponent gains on average, as a share of the pot."""
        first, second = self.ranges
        best = first @ self.best_response("", 0, second) + second @ self.best_response("", 1, first)
        return (best / (first @ self.terminals.fold(second)) - 1) / 2


def shares(weights):
    totals = weights.sum(axis=0)
    return np.divide(weights, totals, out=np.full_like(weights, 0.5), where=totals > 0)


wide = River("Ks9s4d2sJh", ["22+,A2s+,K9s+,QTs+,ATo+,KJo+", "30%"], bet=0.75).solve(200)
print(f"Two wide ranges: exploitable by {wide.exploitability():.3%} of the pot")

# The first player has the nuts or nothing, and the second can only beat a bluff.
toy = River("KcKd8h4s2c", ["KhKs,65s", "QQ"], bet=1).solve(1000)
bets = toy.ranges[0] * toy.strategy("")[1]
bluffs = bets @ fe.Range("65s").weights / bets.sum()
print(f"Nuts or air: {bluffs:.1%} of pot-sized bets are bluffs, and theory says a third")
