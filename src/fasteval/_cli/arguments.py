"""The parts of argument parsing that commands share."""

import argparse
import re
from decimal import Decimal
from itertools import chain
from typing import Any, NoReturn

from fasteval._base.errors import InputError, about, quote
from fasteval._io.text import check_encoding
from fasteval._model.money import AmountReader, refuse_mixed_currencies
from fasteval._model.variant import VARIANTS

_VERSUS = re.compile(r"(?i)(?<!\S)(?:vs\.?|versus)(?!\S)")


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, keeps the layout of examples, and knows the shared flags."""

    def __init__(self, **settings: Any) -> None:
        # An abbreviated flag would stop working as soon as a similar flag was added.
        super().__init__(
            formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False, **settings
        )
        self.versus: list[str] | None = None  # what "vs" between two players stands for

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if self.versus is not None:
            args = [part for word in args for part in _split_at_versus(word, self.versus)]
        return super().parse_known_args(args, namespace)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")

    def add_json(self) -> None:
        self.add_argument("--json", action="store_true", help="print JSON and nothing else")

    def add_variant(self, default: str | None = "holdem", two_cards: bool = False) -> None:
        names = ", ".join(each.name for each in VARIANTS if each.has_combos or not two_cards)
        self.add_argument("--variant", default=default, metavar="NAME", help=f"the game: {names}")

    def add_workers(self, kind: str = "threads") -> None:
        self.add_argument(
            "--workers", type=int, default=-1, metavar="N", help=f"{kind} (default: every CPU)"
        )

    def add_method(self) -> None:
        """How the equity of ranges is found."""
        method = self.add_mutually_exclusive_group()
        method.add_argument(
            "--exact",
            action="store_const",
            dest="method",
            const="exact",
            default="auto",
            help="be exact even if it takes long",
        )
        method.add_argument(
            "--stderr", type=float, metavar="X", help="settle for this standard error"
        )
        method.add_argument("--trials", type=int, metavar="N", help="sample so many trials")
        self.add_argument(
            "--seed", dest="rng", type=int, metavar="N", help="make sampling repeatable"
        )

    def add_board(self, meaning: str = "0 to 5 board cards", required: bool = False) -> None:
        self.add_argument("-b", "--board", **_CARDS, required=required, help=meaning)

    def add_dead(self, meaning: str = "cards that are out of the deck") -> None:
        self.add_argument("--dead", **_CARDS, help=meaning)

    def add_encoding(self) -> None:
        self.add_argument(
            "--encoding",
            type=_encoding,
            metavar="NAME",
            help="of text files, such as cp1251 (default: detected)",
        )

    def add_decimal(self) -> None:
        self.add_argument(
            "--decimal",
            choices=(".", ","),
            metavar="MARK",
            help="the decimal mark in amounts like 1,250, where no other amount shows it",
        )

    def add_players(self, meaning: str = "two or more holes, ranges or @FILEs") -> None:
        self.add_argument("players", nargs="+", metavar="PLAYER", help=meaning)
        self.versus = []

    def add_range(self, versus: str) -> None:
        self.add_argument("range", metavar="RANGE", help="range text, or @FILE")
        self.add_argument("--vs", metavar="RANGE", help=versus)
        self.versus = ["--vs"]

    def add_range_reading(self) -> None:
        self.add_encoding()
        self.add_argument(
            "--overlap",
            choices=("first", "last", "max"),
            default="raise",
            help="which weight wins where a range gives a combo two (default: it is an error)",
        )

    def add_plot(self, meaning: str) -> None:
        self.add_argument(
            "--plot", metavar="FILE", help=f"save {meaning} as .png, .svg, .pdf or .jpg"
        )


def _split_at_versus(word: str, meaning: list[str]) -> list[str]:
    """Players may be words of their own, or in one quoted word."""
    parts = [word] if word.startswith(("@", "-")) else _VERSUS.split(word)
    if len(parts) == 1:
        return parts
    words = [each for part in parts for each in (*meaning, part.strip()) if each]
    return words[len(meaning) :]


def method_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords for the flags of `Parser.add_method`."""
    return {name: getattr(arguments, name) for name in ("method", "stderr", "trials", "rng")}


def _encoding(name: str) -> str:
    try:
        check_encoding(name)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return name


def amounts(words_by_flag: dict[str, list[str]], decimal: str | None) -> list[list[Decimal]]:
    """All those of one command, since one may show the decimal mark of another."""
    texts = {flag: [w.replace("_", "") for w in words] for flag, words in words_by_flag.items()}
    reader = AmountReader(decimal)
    reader.learn_from(chain(*texts.values()))

    def read(text: str, flag: str) -> Decimal:
        with about(flag):
            if (found := reader.read(text)) is None:
                raise InputError("an amount is empty")
        return found

    refuse_mixed_currencies(chain(*texts.values()))
    return [[read(text, flag) for text in words] for flag, words in texts.items()]


def share(text: str, flag: str) -> float:
    """From a fraction or a percentage."""
    mark = "," if "," in text else "."  # a share has no thousands
    ((number,),) = amounts({flag: [text.removesuffix("%")]}, mark)
    found = number / (100 if text.endswith("%") else 1)
    if found > 1:
        raise InputError(f"{flag} is a share like 33% or 0.33, not {quote(text)}")
    return float(found)


class _Join(argparse.Action):
    def __call__(self, _: Any, namespace: Any, word: Any, flag: str | None = None) -> None:
        setattr(namespace, self.dest, f"{getattr(namespace, self.dest)} {word}".strip())


# One word, so that the flag cannot swallow a player. Repeating the flag adds cards.
_CARDS: dict[str, Any] = {"action": _Join, "default": "", "metavar": "CARDS"}
