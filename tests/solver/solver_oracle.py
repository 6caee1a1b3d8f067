"""What a postflop strategy is worth, and its best response, by meeting every pair of holes.

It imports nothing from fasteval. It builds the tree by the rules, deals every card, and reads
only the `actions` and `strategy` of a solution's nodes. A range maps holes to weights.
"""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache

from tests import oracle

STREETS = {3: "flop", 4: "turn", 5: "river"}
HOLES = [(high, low) for high in range(52) for low in range(high)]
COLUMNS = {hole: column for column, hole in enumerate(HOLES)}
CARD_NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
strength = cache(oracle.high)


@dataclass(frozen=True)
class State:
    board: tuple
    line: str = ""
    player: int | None = 0
    put: tuple = (0, 0)  # chips since the game began
    settled: int = 0  # what each had put in when this round began
    wagers: int = 0  # this round's bet and raises
    caller: int | None = None  # who ended the last round with a call
    folder: int | None = None

    def after(self, step, **changes):
        return replace(self, line=f"{self.line}, {step}" if self.line else step, **changes)

    @property
    def is_over(self):
        return self.player is None and (self.folder is not None or len(self.board) == 5)


@dataclass
class Game:
    ranges: list
    board: tuple
    pot: int
    stack: int
    bets: object = (0.33, 0.75)
    raises: object = (1,)
    leads: object = None
    max_raises: int | None = None
    rake: float = 0
    rake_cap: float | None = None
    variant: str = "holdem"
    locked: dict = field(default_factory=dict)  # the holes that may not deviate, by line

    def cards_to_come(self, board):
        deck = range(4 * oracle.lowest_rank(self.variant), 52)
        return [card for card in deck if card not in board]

    def sizes(self, state):
        sizes = self.raises if state.wagers else self.bets
        if self.leads is not None and not state.wagers and state.player == state.caller == 0:
            sizes = self.leads
        if isinstance(sizes, tuple) and isinstance(sizes[0], list | dict):
            sizes = sizes[state.player]
        return sizes.get(STREETS[len(state.board)], []) if isinstance(sizes, dict) else sizes

    def wagers(self, state):
        """The amounts that the player may bring its chips up to."""
        low, high = sorted(state.put)
        is_capped = self.max_raises is not None and state.wagers > self.max_raises
        if high == self.stack or is_capped:
            return []
        pot = self.pot + 2 * high
        extras = (
            self.stack if size == "all-in" else int(Fraction(str(size)) * pot)
            for size in self.sizes(state)
        )
        return sorted({min(high + max(extra, high - low, 1), self.stack) for extra in extras})

    def choices(self, state):
        player, high, steps = state.player, max(state.put), {}
        if state.wagers:
            steps["fold"] = {"player": None, "folder": player}
            steps["call"] = {"player": None, "put": (high, high), "caller": player}
        else:
            steps["check"] = {"player": None, "caller": None} if player else {"player": 1}
        for total in self.wagers(state):
            steps[f"{'raise' if state.wagers else 'bet'} {total - state.settled}"] = {
                "player": 1 - player,
                "put": (high, total) if player else (total, high),
                "wagers": state.wagers + 1,
            }
        return {step: state.after(step, **changes) for step, changes in steps.items()}

    def dealt(self, state, card):
        player, board = 0 if state.put[0] < self.stack else None, (*state.board, card)
        changes = {"board": board, "player": player, "settled": state.put[0], "wagers": 0}
        return state.after(CARD_NAMES[card], **changes)

    def share(self, hole, other, board):
        """The hole's part of the pot at a showdown."""
        board = tuple(sorted(board))
        mine, theirs = strength(hole, board, self.variant), strength(other, board, self.variant)
        return ((mine > theirs) + (mine >= theirs)) / 2

    def winnings(self, state, hero, hole, other):
        """What the hero has won at the end, less what it has put in."""
        matched = min(state.put)
        pot = self.pot + 2 * matched
        pot -= min(self.rake * pot, pot if self.rake_cap is None else self.rake_cap)
        if state.folder is None:
            return pot * self.share(hole, other, state.board) - matched
        return pot * (state.folder != hero) - matched

    def equity(self, hole, reach, board):
        shares = [
            (weight, self.share(hole, other, full))
            for other, weight in met(hole, reach).items()
            for full in oracle.full_boards(board, {*hole, *other}, self.variant)
        ]
        return sum(weight * share for weight, share in shares) / sum(w for w, _ in shares)


def without(cards, reach):
    return {hole: w for hole, w in reach.items() if hole[0] not in cards and hole[1] not in cards}


def met(hole, reach):
    """The part of the opponent's reach that can be dealt beside the hole."""
    return {other: weight for other, weight in without(hole, reach).items() if weight}


@dataclass
class Visit:
    """A node of the tree, with the strategy there and each player's reach."""

    state: State
    reach: list
    children: dict = field(default_factory=dict)  # by action, or by card
    strategy: dict = field(default_factory=dict)  # by action, and then by hole
    # Counterfactual values by player and hole: winnings, summed over the opponent's reach.
    values: list = field(default_factory=list)
    best_values: list = field(default_factory=list)  # the same, for a best response

    def walk(self):
        yield self
        for child in self.children.values():
            yield from child.walk()

    def mass(self, hero, hole):
        return sum(met(hole, self.reach[1 - hero]).values())

    def deals(self):
        return sum(weight * self.mass(0, hole) for hole, weight in self.reach[0].items())

    def mean(self, hero, values):
        return sum(w * values[hole] for hole, w in self.reach[hero].items()) / self.deals()

    def ev(self, hero, hole, action=None):
        """Chips that are already in the pot are no longer a cost."""
        values = (self if action is None else self.children[action]).values
        return values[hero][hole] / self.mass(hero, hole) + self.state.put[hero]


def visit(game, solution, state, reach):
    here = Visit(state, reach)
    if state.player is not None:
        node, choices = solution.node(state.line), game.choices(state)
        assert node.actions == tuple(choices), (state.line, node.actions, tuple(choices))
        for (action, onward), row in zip(choices.items(), node.strategy, strict=True):
            mine = reach[state.player]
            shares = here.strategy[action] = {hole: float(row[COLUMNS[hole]]) for hole in mine}
            kept = list(reach)
            kept[state.player] = {hole: weight * shares[hole] for hole, weight in mine.items()}
            here.children[action] = visit(game, solution, onward, kept)
    elif not state.is_over:
        for card in game.cards_to_come(state.board):
            kept = [without([card], each) for each in reach]
            here.children[card] = visit(game, solution, game.dealt(state, card), kept)
    for hero in (0, 1):
        pairs = {hole: worth(game, here, hero, hole) for hole in reach[hero]}
        here.values.append({hole: value for hole, (value, _) in pairs.items()})
        here.best_values.append({hole: best for hole, (_, best) in pairs.items()})
    return here


def worth(game, here, hero, hole):
    """The hole's counterfactual value by the strategy, and by a best response."""
    state = here.state
    if state.is_over:
        others = met(hole, here.reach[1 - hero]).items()
        value = sum(weight * game.winnings(state, hero, hole, other) for other, weight in others)
        return value, value
    children = [child for child in here.children.values() if hole in child.reach[hero]]
    if state.player is None:
        chances = [1 / (len(here.children) - 4)] * len(children)  # the players hold four cards
    elif state.player == hero:
        chances = [shares[hole] for shares in here.strategy.values()]
    else:
        chances = [1] * len(children)  # the opponent's shares are in its reach
    value = best = 0
    for chance, child in zip(chances, children, strict=True):
        value += chance * child.values[hero][hole]
        best += chance * child.best_values[hero][hole]
    if state.player == hero and hole not in game.locked.get(state.line, ()):
        best = max(child.best_values[hero][hole] for child in children)
    return value, best


def explore(game, solution):
    """The root of the whole tree."""
    reach = [without(game.board, each) for each in game.ranges]
    return visit(game, solution, State(game.board), reach)


def exploitability(game, root):
    gains = [root.mean(p, root.best_values[p]) - root.mean(p, root.values[p]) for p in (0, 1)]
    return sum(gains) / 2 / game.pot
