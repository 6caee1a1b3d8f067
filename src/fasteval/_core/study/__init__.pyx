"""Labels of made hands and draws, and the Independent Chip Model."""

from math import sqrt

import numpy as np

cimport cython
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport exp, expm1
from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t, uint32_t, uint64_t

from fasteval._core.combos cimport bits_of_row
from fasteval._core.native cimport *
from fasteval._core.score cimport holdem, score_cards

cnp.import_array()

include "labels.pxi"
include "icm.pxi"
