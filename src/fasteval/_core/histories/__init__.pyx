# cython: infer_types=True
"""A recorded hand, from the scan of its lines to its settled amounts.

It knows no site. What is amiss gets a code, and Python finds the words.
"""

cimport cython
from cpython.unicode cimport PyUnicode_FindChar
from libc.math cimport NAN, ceil, fabs, floor, isnan, sqrt
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memchr, memcmp, memcpy, memset

from fasteval._core.betting cimport HandBetting
from fasteval._core.betting.dealt_hands cimport *
from fasteval._core.betting.rules cimport *
from fasteval._core.native cimport (
    BOARD_SIZE, CARD_BITS, MAX_SEATS, Rules, Spot, count_bits, lowest_bit
)
from fasteval._core.pots cimport value_contest
from fasteval._core.pots.contests cimport Contest, most_chips
from fasteval._core.pots.rules cimport Pots, build_pots, is_several, seats_in
from fasteval._core.pots.standings cimport Standings, pay_pot, rank_hands
from fasteval._core.score cimport rules_of

from decimal import Context, Decimal

from fasteval._core.cards import card_name

include "splitting.pxi"
include "events.pxi"
include "lines.pxi"
include "transcript.pxi"
include "hand.pxi"
include "money.pxi"
include "moves.pxi"
include "forced_bets.pxi"
include "arranging.pxi"
include "playback.pxi"
include "settlement.pxi"
include "audit.pxi"
include "record.pxi"
include "rates.pxi"
