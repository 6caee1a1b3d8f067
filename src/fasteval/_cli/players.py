"""Players as they are typed: a hole, a range, or @FILE."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import fasteval
from fasteval._base.errors import InputError, about, about_seat
from fasteval._base.messages import bad_file
from fasteval._cli.output import long_job
from fasteval._io.text import TextFile
from fasteval._model.cards import BOARD_SIZE, FLOP_SIZE
from fasteval._model.spots import hole_in
from fasteval._model.variant import Variant, variant_named
from fasteval._ranges.notations import notation_of
from fasteval._ranges.players import read_text


def read_players(arguments: Namespace) -> list[Any]:
    players = []
    with suggesting_board(arguments.players, arguments):
        for seat, word in enumerate(arguments.players):
            with about_seat(seat, "players"):
                players.append(read_player(word, arguments))
    return players


@contextmanager
def suggesting_board(words: list[str], arguments: Namespace) -> Iterator[None]:
    """Explains a later player who cannot be read, if the cards would make a board."""
    try:
        yield
    except InputError as error:
        if len(error.seats) != 1 or error.seats[0] == 0 or vars(arguments).get("board") != "":
            raise
        first, rest = _cards_in(words[0]), words[error.seats[0] :]
        for cards in map(_cards_in, (" ".join(rest), rest[0])):
            # As many cards as the first seat has are more likely a hole of another variant.
            if FLOP_SIZE <= len(cards) <= BOARD_SIZE and len(cards) != len(first):
                board = fasteval.format_cards(cards)
                raise InputError(
                    f"{board} is no player; for a board, write --board {board}"
                ) from None
        raise


def _cards_in(word: str) -> tuple[int, ...]:
    try:
        return fasteval.parse_cards(word)
    except InputError:
        return ()


def read_player(word: str, arguments: Namespace) -> Any:
    variant = variant_named(arguments.variant)
    with _text_of(word, variant, arguments.encoding) as text:
        return read_text(text, variant, arguments.overlap)


def against_villain(hero: fasteval.Range, arguments: Namespace) -> fasteval.ComboEquity:
    """The equity of a range against --vs."""
    villain = read_player(arguments.vs, arguments)
    with long_job("Sweeping", arguments) as job:
        return fasteval.combo_equity(hero, villain, arguments.board, arguments.dead, **job)


def read_range(word: str, arguments: Namespace) -> fasteval.Range:
    """Even where it is a single hole."""
    variant = variant_named(arguments.variant)
    with _text_of(word, variant, arguments.encoding) as text:
        source = fasteval.format_cards(hole_in(text, variant)) or text
        return fasteval.Range(source, overlap=arguments.overlap, variant=variant.name)


@contextmanager
def _text_of(word: str, variant: Variant, encoding: str | None) -> Iterator[str]:
    """Errors inside the block name the file, if there is one."""
    if not word.startswith("@"):
        yield word
        return
    with about(word[1:]):
        text = TextFile(word[1:], encoding).read(notation_of(variant).longest_text)
        if not text.strip():
            raise bad_file("the file is empty")
        yield text
