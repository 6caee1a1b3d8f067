"""Players as they are typed: a hole, a range, or @FILE."""

from typing import Any

import fasteval
from fasteval._base.errors import about
from fasteval._base.messages import bad_file
from fasteval._cli.arguments import Parser
from fasteval._model.spots import hole_in
from fasteval._model.variant import HOLDEM
from fasteval._ranges.sources import LONGEST_TEXT


def add_overlap(parser: Parser) -> None:
    parser.add_argument(
        "--overlap",
        choices=("first", "last", "max"),
        default="raise",
        help="which weight wins where a range gives a combo two (default: it is an error)",
    )


def read_player(word: str, overlap: Any) -> tuple[int, ...] | fasteval.Range:
    if not word.startswith("@"):
        return hole_in(word, HOLDEM) or fasteval.Range(word, overlap=overlap)
    from fasteval._base.files import TextFile

    with about(word[1:]):
        text = TextFile(word[1:]).read(LONGEST_TEXT)
        if not text.strip():
            raise bad_file("the file is empty")
        return hole_in(text, HOLDEM) or fasteval.Range(text, overlap=overlap)
