"""Exact equity, by counting run-outs and deals."""

from math import comb

import numpy as np

from fasteval._base.watch import checkpoint

cimport cython
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from fasteval._core.combos cimport (
    FLUSH_KEY_BITS, ComboList, bits_of, bits_of_row, board_bits, flush_key, list_combos
)
from fasteval._core.native cimport *
from fasteval._core.pots.contests cimport unrolled_void
from fasteval._core.score cimport HeadsUp, heads_up, hole_levels, kernels, rules_of, score_omaha
from fasteval._core.spots cimport (
    EFFORT_PER_CALL, SpotRows, checked_spot, count_spot, read_spot, spot_rows
)

cnp.import_array()

include "known_hands.pxi"
include "enumeration.pxi"
include "rank_pairs.pxi"
include "runouts.pxi"
include "ordering.pxi"
include "sweeping.pxi"
include "three_ranges.pxi"
include "histograms.pxi"
include "omaha.pxi"
include "omaha_sweep.pxi"
