"""Monte Carlo equity, and the loop over rows of known cards against the same ranges."""

from math import comb

import numpy as np

cimport cython
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from cpython.pyport cimport PY_SSIZE_T_MAX
from cpython.ref cimport PyObject
from libc.math cimport INFINITY, ceil, exp, floor, sqrt
from libc.stdint cimport int16_t, int32_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from fasteval._core.cards cimport hole_index
from fasteval._core.combos cimport bits_of_row, board_bits
from fasteval._core.exact cimport EQUITY, LOW, SHARE_KINDS, TIE, WIN, Counter, Totals, as_chances
from fasteval._core.native cimport *
from fasteval._core.score cimport kernels, score_holes, rules_of
from fasteval._core.spots cimport (
    EFFORT_PER_CALL, SpotRows, checked_spot, has_room, read_spot, seat_hole, spot_rows
)

from fasteval._base.watch import checkpoint

cnp.import_array()

cdef extern from "random_bits.h" nogil:
    uint64_t mix(uint64_t bits)
    uint64_t random_bits(uint64_t* counter)
    double random_fraction(uint64_t* counter)
    uint64_t as_fraction(uint64_t bits)
    uint64_t next_digit(uint64_t* fraction, uint64_t base)
    void prefetch(const void* address)
    size_t shuffle(uint8_t* shuffled, uint64_t cards, uint64_t* counter)

include "rows.pxi"
include "estimates.pxi"
include "next_cards.pxi"
include "sampler.pxi"
include "round_robin.pxi"
include "sources.pxi"
include "rejection.pxi"
include "splitting.pxi"
include "dealer.pxi"
include "systematic.pxi"
include "metropolis.pxi"
include "common_trials.pxi"
