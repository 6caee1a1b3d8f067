"""Gives the holes of an Omaha range their weights, from its text or from a MonkerSolver file."""

import re
from itertools import groupby
from operator import itemgetter

import numpy as np

from fasteval._base.errors import InputError
from fasteval._base.messages import bad_range
from fasteval._base.types import Floats
from fasteval._model.cards import format_cards
from fasteval._model.variant import Variant
from fasteval._ranges.holes import hole_at
from fasteval._ranges.omaha.classes import HOLE_SIZE, class_holes, classes_of, hole_of_class
from fasteval._ranges.omaha.parsing import Parser
from fasteval._ranges.omaha.sets import AnyOf, Part, gathered
from fasteval._ranges.settings import Reading
from fasteval._ranges.tokens import Token, read_weight
from fasteval._ranges.weights import Weights, check_weight_count

_MONKER = re.compile(
    r"\s*[2-9TJQKA()]+[^\S\r\n]*[\r\n]\s*(?:[01](?:,[0-9]+)?|[0-9]\.[0-9eE-]*)(?:;|\s|$)"
)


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
    parser = Parser(reading.variant, [hands.text for hands, *_ in entries])
    return _merge([(parser.whole(hands.text), weight) for hands, weight, _ in entries], reading)


def _merge(items: list[tuple[Part, float]], reading: Reading) -> Weights:
    """Whichever item comes last in the rule's order keeps a hole."""
    variant, overlap = reading
    if overlap == "first":
        items = items[::-1]
    elif overlap == "max":
        items = sorted(items, key=itemgetter(1))
    weights = np.unique([0.0, *(weight for _, weight in items)])
    check_weight_count(len(weights) - 1, variant)
    codes = np.zeros(variant.hole_count, np.min_scalar_type(len(weights) - 1))
    is_named = np.zeros(variant.hole_count, bool)
    for at, (weight, run) in enumerate(groupby(items, itemgetter(1))):
        holes = gathered(AnyOf([part for part, _ in run]), variant)
        chosen = holes.as_mask() if holes.has_marks else np.array(holes.indices, np.intp)
        code = weights.searchsorted(weight)
        if at and overlap == "raise" and (is_named[chosen] & (codes[chosen] != code)).any():
            index = int(np.flatnonzero(holes.as_mask() & is_named & (codes != code))[-1])
            raise _disputed(index, weights[codes[index]], weight, variant)
        codes[chosen], is_named[chosen] = code, True
    return Weights(variant, weights, codes)


def _disputed(index: int, one: float, other: float, variant: Variant) -> InputError:
    hole = format_cards(hole_at(index, variant.hole_size))
    return bad_range(
        f"the range gives {hole} the weights {one:g} and {other:g}; part its items with !, as in "
        "AA@50,KK!AA, or give each a weight with @, of which the largest wins, or say which wins "
        "with --overlap (overlap= in Python): first, last or max"
    )


def _read_monker(text: str) -> Floats:
    """Lines give by turns a class, and its weight and expected value."""
    words = [Token(match[0], match.start()) for match in re.finditer(r"\S+", text)]
    if len(words) % 2:
        words[-1].refuse("in a MonkerSolver range, a line with a weight follows each class")
    holes = list(map(_hole_of_class, words[::2]))
    given = [read_weight(word, word.text.split(";")[0].replace(",", ".")) for word in words[1::2]]
    classes, weights = classes_of(holes), np.zeros(len(class_holes()[0]))
    weights[classes] = given
    for at in np.flatnonzero(weights[classes] != given):
        words[2 * at].refuse("this class comes again later, with another weight")
    return weights[class_holes()[1]]


def _hole_of_class(name: Token) -> int:
    try:
        return hole_of_class(name.text)
    except InputError as error:
        name.refuse(error.cause)
