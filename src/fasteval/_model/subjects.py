"""Who and what a result is about, so that it can be printed with names."""

from collections.abc import Sequence
from typing import Self, TypeAlias

from fasteval._model.cards import format_cards

# Each seat's hole or the name of its range, and the board. Pickles hold this, so it stays plain.
Subject: TypeAlias = tuple[Sequence[tuple[int, ...] | str], tuple[int, ...]]


class Named:
    """For a result with a subject. That is no field, so `astuple` and its like leave it out."""

    _subject: Subject = ((), ())

    def _about(self, subject: Subject, **other_extras: object) -> Self:
        """For a result that was just made."""
        self.__dict__["_subject"] = subject
        if other_extras:
            self.__dict__.update(other_extras)
        return self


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


def headed(subject: Subject, text: str) -> str:
    return f"{matchup(subject)}: {text}" if subject[0] else text


def board_note(subject: Subject) -> str:
    """The start of a table's note."""
    return f"Board {format_cards(subject[1])}. " if subject[1] else ""
