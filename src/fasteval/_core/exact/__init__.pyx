"""Exact equity, by counting run-outs and deals."""

from math import comb

import numpy as np

from fasteval._base.watch import checkpoint

cimport cython
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from libc.limits cimport INT_MAX
from libc.stdint cimport INT64_MAX, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from fasteval._core.combos cimport (
    FLUSH_KEY_BITS, ComboList, bits_of, bits_of_row, board_bits, flush_key, list_combos
)
from fasteval._core.native cimport *
from fasteval._core.pots.contests cimport unrolled_void
from fasteval._core.score cimport HeadsUp, heads_up, hole_levels, kernels, rules_of, score_omaha
from fasteval._core.spots cimport (
    EFFORT_PER_CALL, SpotRows, checked_spot, count_spot, read_spot, seat_hole, spot_rows
)

from fasteval._base.watch import checkpoint

cnp.import_array()

cdef extern from "pairs.h" nogil:
    ctypedef struct Pair:
        pass

    Pair pair_of(double first, double second)
    double first_of(Pair a)
    double second_of(Pair a)
    Pair pair_load(const double* source)
    Pair pair_add(Pair a, Pair b)
    Pair pair_subtract(Pair a, Pair b)
    Pair pair_multiply(Pair a, Pair b)
    void add_pair_to(double* target, Pair a)

include "counter.pxi"
include "known_hands.pxi"
include "enumeration.pxi"
include "rank_pairs.pxi"
include "runouts.pxi"
include "ordering.pxi"
include "last_two.pxi"
include "bitsets.pxi"
include "sweeping.pxi"
include "three_ranges.pxi"
include "histograms.pxi"
include "omaha_sweep.pxi"
