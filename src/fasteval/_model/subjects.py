"""Who and what a result is about, so that it can be printed with names."""

from collections.abc import Sequence
from typing import TypeAlias, TypeVar

from fasteval._base.results import Result
from fasteval._model.cards import format_cards

# Each seat's hole or the name of its range, and the board. Pickles hold this, so it stays plain.
Subject: TypeAlias = tuple[Sequence[tuple[int, ...] | str], tuple[int, ...]]
UNNAMED: Subject = ((), ())

_AnyResult = TypeVar("_AnyResult", bound=Result)


def named(result: _AnyResult, subject: Subject) -> _AnyResult:
    """For a new result, from a method that knows only numbers."""
    vars(result)["_subject"] = subject
    return result


def player_names(subject: Subject, seats: int = 0) -> list[str]:
    """With "" for the seats that have no name."""
    names = [name if isinstance(name, str) else format_cards(name) for name in subject[0]]
    return names + [""] * (seats - len(names))


def on_board(board: tuple[int, ...]) -> str:
    return f"on {format_cards(board)}" if board else "before the flop"


def matchup(subject: Subject) -> str:
    """Like "AhKh vs QQ on 2h7hJc"."""
    names = player_names(subject)
    if len(names) > 2 and len(set(names[1:])) == 1:
        names = [names[0], f"{len(names) - 1} x {names[1]}"]
    return f"{' vs '.join(names)} {on_board(subject[1])}" if names else ""


def board_note(subject: Subject) -> str:
    """The start of a table's note."""
    return f"Board {format_cards(subject[1])}. " if subject[1] else ""
