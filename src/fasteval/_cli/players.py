"""Players as they are typed: a hole, a range, or @FILE."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import fasteval
from fasteval._base.errors import about
from fasteval._base.messages import bad_file
from fasteval._cli.arguments import Parser
from fasteval._model.spots import hole_in
from fasteval._model.variant import Variant, variant_named
from fasteval._ranges.players import read_text
from fasteval._ranges.sources import longest_text


def add_overlap(parser: Parser) -> None:
    parser.add_argument(
        "--overlap",
        choices=("first", "last", "max"),
        default="raise",
        help="which weight wins where a range gives a combo two (default: it is an error)",
    )


def read_player(word: str, arguments: Namespace) -> Any:
    variant = variant_named(arguments.variant)
    with _text_of(word, variant) as text:
        return read_text(text, variant, arguments.overlap)


def read_range(word: str, arguments: Namespace) -> fasteval.Range:
    """Even where it is a single hole."""
    variant = variant_named(arguments.variant)
    with _text_of(word, variant) as text:
        source = fasteval.format_cards(hole_in(text, variant)) or text
        return fasteval.Range(source, overlap=arguments.overlap, variant=variant.name)


@contextmanager
def _text_of(word: str, variant: Variant) -> Iterator[str]:
    """Errors inside the block name the file, if there is one."""
    if not word.startswith("@"):
        yield word
        return
    from fasteval._base.files import TextFile

    with about(word[1:]):
        text = TextFile(word[1:]).read(longest_text(variant))
        if not text.strip():
            raise bad_file("the file is empty")
        yield text
