"""Scores hands. It holds the tables and the back ends, and lends them to the others."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t

from fasteval._core.native cimport *

from fasteval._base.errors import quote
from fasteval._base.messages import bad_argument

cnp.import_array()

include "backends.pxi"
include "batches.pxi"
