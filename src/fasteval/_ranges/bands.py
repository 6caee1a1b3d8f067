"""Shares of the best hands, like 15% and 5%-10%."""

import math
import re
from bisect import bisect_right
from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from fasteval._base.messages import bad_range
from fasteval._model.variant import Variant
from fasteval._ranges.pacing import in_order, paced

# Short enough, and with a small enough exponent, to be read exactly in no time.
NUMBER = r"(?:[0-9]{1,20}(?:\.[0-9]{0,400})?|\.[0-9]{1,400})(?:[eE][-+]?[0-9]{1,3})?"
PERCENTAGES = re.compile(rf"(?:({NUMBER})%?-)?({NUMBER})%")
_BAND = re.compile(rf"(?i:top\s*)?{PERCENTAGES.pattern}(6[hH])?")


class Band(NamedTuple):
    """The best `end` of all holes, less the best `start`."""

    start: Fraction
    end: Fraction

    def counts(self, variant: Variant) -> tuple[int, int]:
        """How many of the best holes to leave out, and how many to reach."""
        return math.ceil(self.start * variant.hole_count), math.ceil(self.end * variant.hole_count)


def percent(number: str) -> Fraction:
    """Exactly a hundredth of the number."""
    return Fraction(number) / 100


def band_in(word: str) -> Band | None:
    if "%" not in word or not (match := _BAND.fullmatch(word)):
        return None
    if match[3]:
        raise bad_range(
            "6h asks for the six-handed order of ProPokerTools, which fasteval does not have; "
            f"write {word[:-2]} for fasteval's own order"
        )
    band = Band(*sorted(percent(number or "0") for number in match.group(1, 2)))
    if band.end > 1:
        raise bad_range("a range is at most 100% of hands")
    return band


def without_gaps(bands: Collection[Band]) -> dict[Band, Band]:
    """What each band of one range means. In 15%,16%-50% they are counted off, as pages are."""
    one = percent("1")
    ends = in_order({0 * one, *(band.end for band in paced(bands))}, key=Fraction)
    starts = {band.start for band in paced(bands)}
    meanings = {}
    for band in paced(bands):
        before = ends[bisect_right(ends, band.start) - 1]
        step = one if band.start % one == 0 else one / 10
        is_first_of_a_count = band.start == one and (band.end == 1 or band.end + one in starts)
        follows_on = band.start - before <= step if before else is_first_of_a_count
        meanings[band] = band._replace(start=before) if follows_on else band
    return meanings
