"""Who is paid: at a showdown, and on average after an all-in."""

import numpy as np

cimport cython
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport INT64_MIN, int8_t, int16_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from fasteval._core.combos cimport bits_of_row, board_bits
from fasteval._core.native cimport *
from fasteval._core.pots.contests cimport (
    BAD_VALUE, NO_FAULT, UNSEEN_CONTENDER, Contest, ContestRows, Fault, code_of, contest_rows,
    most_chips, read_contest, unrolled_void
)
from fasteval._core.pots.rules cimport Pots, contenders_for, filled_pots, find_winners, seats_in
from fasteval._core.pots.standings cimport Standings, pay_pot, pay_pots, rank_hands
from fasteval._core.score cimport rules_of, score_holes
from fasteval._core.spots cimport EFFORT_PER_CALL, SpotRows, count_spot, list_cards, spot_rows

cnp.import_array()

include "showdown.pxi"
include "allin.pxi"
include "mean_shares.pxi"
include "counter.pxi"
include "outcomes.pxi"
include "runout_groups.pxi"
