"""Live hands, one at a time or in a batch. Recorded hands share the rules in the .pxd files."""

from threading import Lock

import numpy as np

cimport cython
cimport numpy as cnp
from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset

from fasteval._core.betting.dealt_hands cimport *
from fasteval._core.betting.rules cimport *
from fasteval._core.native cimport *
from fasteval._core.pots.rules cimport Pots, build_pots, seats_in
from fasteval._core.score cimport rules_of

cnp.import_array()

include "one_hand.pxi"
include "action_log.pxi"
include "rake.pxi"
include "many_hands.pxi"
include "readings.pxi"
