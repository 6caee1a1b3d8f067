"""The variant of each row: the one that its cell names, or else that of the call."""

import re
from contextlib import suppress
from typing import Any

import numpy as np

from fasteval._base.errors import InputError, quote
from fasteval._base.messages import bad_cell, bad_columns
from fasteval._base.types import Array
from fasteval._core.cards import is_missing
from fasteval._model.variant import HOLDEM, VARIANTS, Variant, variant_named
from fasteval.bulk._chunk import Chunk
from fasteval.bulk._plan import Plan, how_to_ignore, mapping_flag
from fasteval.bulk._samples import Sample, is_common

# What a longer text, like "PLO8 $1/$2", says of its game.
_ANY_HOLDEM = r"hold.?em|\b(?:[npf]l|l)he?\b|\b[npf]l ?[0-9]+\b"
_OMAHA = r"omaha|\bplo(?![a-z])|\b[nf]?l?o8\b|\bbig.?o\b"
_LOW = r"hi(?:gh)?.?lo|\bh/?l\b|o/?8\b|omaha.?8\b|or better|\bbig.?o\b"
_SHORT_DECK = r"short.?deck|(?<![0-9.,$€£])6\+(?![0-9$€£])|six.?plus|\b6.?plus|^(?:sd|short)$"
_OTHER_GAME = r"\b(?:stud|razz|badugi|pineapple|courchevel|(?:card|triple|single) draw)\b"
_ANY_GAME = re.compile(
    "|".join([_ANY_HOLDEM, _OMAHA, _LOW, _SHORT_DECK, _OTHER_GAME]), re.IGNORECASE
)
_ABOUT_GAMES = re.compile(r"game|variant|deck|poker|limit|stakes")
_TRUE = re.compile(r"(?i)\s*(1(\.0)?|t(rue)?|y(es)?|x)\s*")
_LONGEST_NAME = 60  # a longer text is a note or an error


def rows_of_each_variant(chunk: Chunk) -> dict[Variant, Array]:
    """Empty if no column says. Rows of an unknown game are left out, and marked as skipped."""
    if not chunk.plan.find("variant"):
        if not chunk.plan.has("variant"):
            _refuse_unread_games(chunk)
        return {}
    games = chunk.read("variant", lambda cell: VARIANTS.index(_named_in(chunk.plan, cell)), int)
    if chunk.plan.is_by_player and chunk.plan.variant is HOLDEM:  # which is only the default
        chunk.skipped |= chunk.read("variant", lambda cell: not _text_of(cell), bool)
    present = np.flatnonzero(np.bincount(games[~chunk.skipped]))
    return {VARIANTS[at]: np.flatnonzero((games == at) & ~chunk.skipped) for at in present}


def _text_of(cell: Any) -> str:
    return "" if is_missing(cell) else str(cell).strip()


def _named_in(plan: Plan, cell: Any) -> Variant:
    name, given = _text_of(cell), plan.variant
    try:
        named = variant_named(name) if name else given
    except InputError as error:
        raise bad_cell(f"{error}; to leave the column out, give --column variant=") from None
    # The cards would fit both, so nothing else would show a mistake.
    is_rival = given not in (HOLDEM, named) and given.hole_size == named.hole_size
    if is_rival and not plan.is_mapped("variant"):
        raise bad_cell(
            f"it names {named.name}, but --variant is {given.name}; follow the column with "
            "--column variant=variant, or leave it out with --column variant="
        )
    return named


def _refuse_unread_games(chunk: Chunk) -> None:
    for sample in chunk.unread:
        for game in _games_in(sample):
            if not _fits(game, chunk.variant):
                raise bad_columns(
                    f"the column {quote(sample.name)} would be ignored, but says {quote(game)}, "
                    f"which is not {chunk.variant.name}; read each row's game from its name with "
                    f"{mapping_flag('variant', sample.name)}, or {how_to_ignore(sample.name)}"
                )


def _games_in(sample: Sample) -> list[str]:
    if _names_a_game(sample.name) and any(map(_TRUE.fullmatch, sample.all_texts())):
        return [sample.name]  # like is_short_deck
    games = sorted(filter(_names_a_game, sample.labels))
    if _ABOUT_GAMES.search(sample.words):
        return games
    # By themselves, these are as likely a number of players or a stack.
    are_clear = [game.lower() not in ("6+", "sd", "short", "hl") for game in games]
    return games if is_common(are_clear, len(sample.labels)) else []


def _names_a_game(text: str) -> bool:
    return len(text) <= _LONGEST_NAME and bool(_ANY_GAME.search(text.replace("_", " ")))


def _fits(text: str, variant: Variant) -> bool:
    with suppress(InputError):
        if (named := variant_named(text)).name != "short_deck":  # which either may be called
            return named is variant
    signs = (_OMAHA, _LOW, _SHORT_DECK, _OTHER_GAME)
    omaha, low, short, other = (bool(re.search(s, text.replace("_", " "), re.I)) for s in signs)
    said = omaha or low, low, short, other
    return said == (variant.is_omaha, variant.has_low, bool(variant.missing), False)
