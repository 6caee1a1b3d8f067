"""The parts of argument parsing that commands share."""

import argparse
from typing import Any, NoReturn, TypeAlias

from fasteval._base.errors import InputError
from fasteval._model.variant import VARIANTS

Commands: TypeAlias = "argparse._SubParsersAction[Parser]"


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, and keeps the layout of examples."""

    def __init__(self, **settings: Any) -> None:
        # An abbreviated flag would stop working as soon as a similar flag was added.
        super().__init__(
            formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False, **settings
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def add_command(commands: Commands, name: str, summary: str, *examples: str) -> Parser:
    return commands.add_parser(
        name,
        help=summary,
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog="examples:\n" + "\n".join(f"  fasteval {name} {e}".rstrip() for e in examples),
    )


def add_json(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")


def add_variant(parser: Parser, default: str | None = "holdem") -> None:
    names = ", ".join(variant.name for variant in VARIANTS)
    parser.add_argument("--variant", default=default, metavar="NAME", help=f"the game: {names}")


def add_workers(parser: Parser, kind: str = "threads") -> None:
    parser.add_argument(
        "--workers", type=int, default=-1, metavar="N", help=f"{kind} (default: every CPU)"
    )


def add_method(parser: Parser) -> None:
    """How the equity of ranges is found."""
    method = parser.add_mutually_exclusive_group()
    method.add_argument(
        "--exact",
        action="store_const",
        dest="method",
        const="exact",
        default="auto",
        help="be exact even if it takes long",
    )
    method.add_argument("--stderr", type=float, metavar="X", help="sample to this standard error")
    method.add_argument("--trials", type=int, metavar="N", help="sample so many trials")
    parser.add_argument("--seed", type=int, metavar="N", help="make sampling repeatable")


def add_cards(parser: Parser, flag: str, meaning: str) -> None:
    """A flag that takes one word, so that it cannot swallow a player. Repeating it adds cards."""
    parser.add_argument(flag, action=_Join, default="", metavar="CARDS", help=meaning)


class _Join(argparse.Action):
    def __call__(self, _: Any, namespace: Any, word: Any, flag: str | None = None) -> None:
        setattr(namespace, self.dest, f"{getattr(namespace, self.dest)} {word}".strip())
