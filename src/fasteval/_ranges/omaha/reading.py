"""Gives the holes of an Omaha range their weights, from its text or from a MonkerSolver file."""

import re
from itertools import groupby
from operator import itemgetter

import numpy as np

from fasteval._base.errors import InputError
from fasteval._base.messages import bad_range
from fasteval._base.types import Array, Floats
from fasteval._core.cards import hole_of_class, scan_holes
from fasteval._model.cards import format_cards
from fasteval._model.spots import hole_in
from fasteval._model.variant import Variant
from fasteval._ranges.holes import hole_at, hole_index
from fasteval._ranges.omaha.classes import HOLE_SIZE, class_holes, classes_of
from fasteval._ranges.omaha.parsing import MOST_SIGNS, Parser
from fasteval._ranges.omaha.sets import AnyOf, Part, gathered
from fasteval._ranges.pacing import in_order, paced, pieces
from fasteval._ranges.settings import Reading
from fasteval._ranges.tokens import Token, read_weight
from fasteval._ranges.weights import Weights, check_weight_count

_MONKER = re.compile(
    r"\s*[2-9TJQKA()]+[^\S\r\n]*[\r\n]\s*(?:[01](?:,[0-9]+)?|[0-9]\.[0-9eE-]*)(?:;|\s|$)"
)


def read_plain(text: str, variant: Variant) -> Weights | None:
    """A list of whole holes."""
    listed = scan_holes(text, variant.hole_size, MOST_SIGNS)
    return None if listed is None else Weights.of_holes(variant, *listed)


def read_text(text: str, reading: Reading) -> Weights:
    variant = reading.variant
    if _MONKER.match(text):
        if variant.hole_size != HOLE_SIZE:
            raise variant.lacks("MonkerSolver ranges, which are read for four cards only")
        return Weights(variant, _read_monker(text))
    parser = Parser(variant, [text])
    items = parser.items(text)
    # In ProPokerTools the largest weight wins, but every item must have one above 0.
    if reading.overlap == "raise" and parser.weighs_every_item:
        reading = reading._replace(overlap="max")
    return _merge(items, reading)


def read_entries(entries: list[tuple[Token, float, Token]], reading: Reading) -> Weights:
    """From hands and their weights, as a dict has them."""
    if weights := _read_whole_holes(entries, reading.variant):
        return weights
    parser = Parser(reading.variant, [hands.text for hands, *_ in paced(entries)])
    return _merge([(parser.whole(hands.text), weight) for hands, weight, _ in entries], reading)


def _read_whole_holes(
    entries: list[tuple[Token, float, Token]], variant: Variant
) -> Weights | None:
    indices, weights = np.empty(len(entries), np.int64), np.empty(len(entries))
    for at, (hands, weight, _) in enumerate(paced(entries)):
        if len(hands.text) != 2 * variant.hole_size or not (hole := hole_in(hands.text, variant)):
            return None
        indices[at], weights[at] = hole_index(hole), weight
    return Weights.of_holes(variant, indices, weights)


def _merge(items: list[tuple[Part, float]], reading: Reading) -> Weights:
    """Whichever item comes last in the rule's order keeps a hole."""
    variant, overlap = reading
    if overlap == "first":
        items = items[::-1]
    elif overlap == "max":
        items = in_order(items, key=itemgetter(1))
    weights = np.array(in_order({0.0, *(weight for _, weight in paced(items))}, key=float))
    check_weight_count(len(weights) - 1, variant)
    if len(weights) == 2 and all(weight for _, weight in paced(items)):
        holes = gathered(AnyOf([part for part, _ in paced(items)]), variant)
        return Weights(variant, weights, holes.as_mask().view(np.uint8))

    codes = np.zeros(variant.hole_count, np.min_scalar_type(len(weights) - 1))
    is_named = np.zeros(variant.hole_count, bool)
    for weight, run in groupby(paced(items), itemgetter(1)):
        holes = gathered(AnyOf([part for part, _ in run]), variant)
        code = codes.dtype.type(weights.searchsorted(weight))
        for where, is_held in holes.in_pieces():
            # Far quicker than assigning through a mask.
            change = (code - codes[where]) * is_held.view(np.uint8)
            if overlap == "raise":
                if (is_named[where] & (change != 0)).any():
                    index = _last_disputed(holes.as_mask(), is_named, codes, code)
                    raise _disputed(index, weights[codes[index]], weight, variant)
                is_named[where] |= is_held
            codes[where] += change
    return Weights(variant, weights, codes)


def _last_disputed(is_held: Array, is_named: Array, codes: Array, code: np.integer) -> int:
    return max(
        int(piece.start + last)
        for piece in pieces(len(codes))
        for last in np.flatnonzero(is_held[piece] & is_named[piece] & (codes[piece] != code))[-1:]
    )


def _disputed(index: int, one: float, other: float, variant: Variant) -> InputError:
    hole = format_cards(hole_at(index, variant.hole_size))
    return bad_range(
        f"the range gives {hole} the weights {one:g} and {other:g}; part its items with !, as in "
        "AA@50,KK!AA, or give each a weight with @, of which the largest wins, or say which wins "
        "with --overlap (overlap= in Python): first, last or max"
    )


def _read_monker(text: str) -> Floats:
    """Lines give by turns a class, and its weight and expected value."""
    words = [Token(match[0], match.start()) for match in paced(re.finditer(r"\S+", text))]
    if len(words) % 2:
        words[-1].refuse("in a MonkerSolver range, a line with a weight follows each class")
    holes = list(map(_hole_of_class, paced(words[::2])))
    given = [
        read_weight(word, word.text.split(";")[0].replace(",", ".")) for word in paced(words[1::2])
    ]
    classes, weights = classes_of(holes), np.zeros(len(class_holes()[0]))
    weights[classes] = given
    for at in np.flatnonzero(weights[classes] != given):
        words[2 * at].refuse("this class comes again later, with another weight")
    return weights[class_holes()[1]]


def _hole_of_class(name: Token) -> int:
    if not (hole := hole_of_class(name.text)):
        name.refuse("a class is four ranks, with those of one suit in parentheses: (KA)(KA)")
    return hole
