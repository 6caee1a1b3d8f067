"""How a range is to be read."""

from typing import NamedTuple

from fasteval._base.arguments import check_choice
from fasteval._model.variant import Variant


class Reading(NamedTuple):
    variant: Variant
    overlap: str  # which weight wins where a hole is given two


def check_overlap(overlap: str) -> None:
    check_choice(overlap, "overlap", ("raise", "first", "last", "max"))
