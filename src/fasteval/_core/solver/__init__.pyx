"""The postflop solver; and terminal values, dense indexes and canonical forms, for others."""

import numpy as np

cimport cython
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport NAN, fabs, pow
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from fasteval._core.cards cimport read_cards
from fasteval._core.combos cimport FLUSH_KEY_BITS, ComboList, bits_of_row, flush_key
from fasteval._core.exact cimport sort_by_score
from fasteval._core.native cimport *
from fasteval._core.postflop cimport *
from fasteval._core.score cimport holdem, hole_levels, kernels, rules_of

cnp.import_array()

include "levels.pxi"
include "terminals.pxi"
include "indexing.pxi"
include "suits.pxi"
include "deal_features.pxi"
include "nearest.pxi"
include "game_boards.pxi"
include "postflop.pxi"
include "orders.pxi"
