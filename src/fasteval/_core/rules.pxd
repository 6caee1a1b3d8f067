# What the core needs of a Variant, read once for each call.

from libc.stdint cimport uint64_t

from fasteval._core.native cimport CARDS, MAX_HOLE_SIZE
from fasteval._core.combos cimport bits_of

ctypedef struct Rules:
    uint64_t missing  # the cards that are not in the deck, which kernels take for dead
    int deck_size, hole_size


cdef inline Rules holdem() noexcept nogil:
    return Rules(0, CARDS, 2)


cdef inline Rules rules_of(object variant) except *:
    """Refuses a variant that the kernels would score wrongly."""
    if (
        variant.hole_size != MAX_HOLE_SIZE
        or variant.hole_cards_played is not None
        or [ranking.name for ranking in variant.rankings] != ["high"]
    ):
        raise NotImplementedError(f"no kernel scores {variant.name}")
    return Rules(bits_of(variant.missing), len(variant.deck), variant.hole_size)
