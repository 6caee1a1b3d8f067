"""Lines of play, as text and as places in a tree."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias, cast

from fasteval._base.arguments import is_listing
from fasteval._base.errors import InputError, quote
from fasteval._base.messages import bad_argument
from fasteval._core.cards import card_name, parse_cards
from fasteval._model.cards import BOARD_SIZE
from fasteval.solver._game import Game
from fasteval.solver._tree import Decision, Tree

Line: TypeAlias = str | Iterable[str]


class Place(NamedTuple):
    """A node on a board: before its action, or after its fold or its exit."""

    game: Game
    tree: Tree
    board: tuple[int, ...]
    row: int  # in the tree's table
    path: tuple[int, ...]  # its number in its round, after that of each exit that led here
    state: Literal["acting", "folded", "closed"] = "acting"
    before: "Place | None" = None
    action: int | None = None  # that led here, unless a card did

    @property
    def node(self) -> Decision:
        return self.tree[self.row]

    @property
    def depth(self) -> int:
        """The number of its street, from the game's first."""
        return len(self.path) - 1

    @property
    def pot(self) -> int:
        return self.node.pot + self.node.to_call * (self.state == "closed")

    @property
    def awaits_card(self) -> bool:
        return self.state == "closed" and len(self.board) < BOARD_SIZE

    @property
    def actions(self) -> tuple[str, ...]:
        if self.state != "acting":
            return ()
        node = self.node
        first = self.row + node.first_child + (node.parent == 0)
        totals = [
            self.tree[row].price
            for row in range(first, self.row + node.first_child + node.children)
        ]
        passive, verb = (("fold", "call"), "raise") if node.to_call else (("check",), "bet")
        return (*passive, *(f"{verb} {total}" for total in totals))

    @property
    def line(self) -> str:
        words, place = [], self
        while before := place.before:
            is_card = place.action is None
            words.append(
                card_name(place.board[-1]) if is_card else before.actions[place.action or 0]
            )
            place = before
        return ", ".join(reversed(words))

    @property
    def in_words(self) -> str:
        return f"after {quote(self.line, 200)}" if self.before else "at the start"

    def position(self) -> tuple[int, int]:
        """Its number among all the nodes of its street, and that of its exit."""
        exit_number = 0
        for street, within in zip(self.tree.streets, self.path, strict=False):
            number = int(street.starts[exit_number]) + within
            exit_number = number - exit_number - 1
        return number, exit_number

    def after(self, action: int) -> "Place":
        node = self.node
        child = action - (node.actions - node.children)
        if child < 0:
            state: Literal["folded", "closed"] = "closed" if child == -1 else "folded"
            return self._replace(state=state, before=self, action=action)
        step = node.first_child + child
        path = (*self.path[:-1], self.path[-1] + step)
        return self._replace(row=self.row + step, path=path, before=self, action=action)

    def after_card(self, card: int) -> "Place":
        board, path = (*self.board, card), (*self.path, 0)
        return _opened(Place(self.game, self.tree, board, self.node.next_round, path, before=self))


def _opened(place: Place) -> Place:
    """Players who are all-in go straight to the round's exit."""
    if place.pot < place.game.pot + 2 * place.game.stack:
        return place
    return place._replace(row=place.row + 1, path=(*place.path[:-1], 1), state="closed")


def words_of(line: Line) -> list[str]:
    words = line.split(",") if isinstance(line, str) else list(line) if is_listing(line) else [line]
    for word in words:
        if not isinstance(word, str):
            raise TypeError(f"a line is text like 'check, bet 59', not {type(word).__name__}")
    return list(filter(None, map(str.strip, cast(list[str], words))))


def follow(game: Game, tree: Tree, line: Line, argument: str = "line") -> Place:
    place = _opened(Place(game, tree, game.board, 0, (0,)))
    for word in words_of(line):
        if place.state == "acting":
            place = place.after(action_named(place, word, argument))
        elif place.awaits_card:
            place = place.after_card(_next_card(place, word, argument))
        else:
            cause = f"the hand is over {place.in_words}, so {quote(word)} cannot follow"
            raise bad_argument(argument, cause)
    return place


def action_named(place: Place, name: str, argument: str) -> int:
    actions, plain = place.actions, " ".join(name.lower().split())
    if plain in actions:
        return actions.index(plain)
    listed = f"the actions are {', '.join(actions)}"
    raise bad_argument(argument, f"there is no {quote(name.strip())} {place.in_words}: {listed}")


def _next_card(place: Place, word: str, argument: str) -> int:
    try:
        cards = parse_cards(word)
    except InputError:
        cards = ()
    if len(cards) != 1:
        cause = f"one card comes {place.in_words}, not {quote(word)}"
    elif cards[0] in place.board:
        cause = f"{card_name(cards[0])} is already on the board"
    elif cards[0] not in place.game.variant.deck:
        cause = f"{card_name(cards[0])} is not in the deck of {place.game.variant.name}"
    else:
        return cards[0]
    raise bad_argument(argument, cause)
