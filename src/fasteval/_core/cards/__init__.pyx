"""Cards: from text, from arrays, at random, and as the holes of ranges."""

import operator
from itertools import permutations
from math import comb

import numpy as np

cimport numpy as cnp
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdio cimport snprintf
from libc.stdlib cimport atoi
from libc.string cimport memchr, memcmp, memcpy, memset

from fasteval._core.combos cimport bits_of
from fasteval._core.native cimport *
from fasteval._core.score cimport rules_of

from fasteval._base.arguments import is_iterable
from fasteval._base.errors import InputError, quote
from fasteval._base.messages import fault
from fasteval._base.watch import checkpoint

cnp.import_array()

include "text.pxi"
include "arrow.pxi"
include "arrays.pxi"
include "random_hands.pxi"
include "hole_sets.pxi"
include "hole_lists.pxi"
include "hole_classes.pxi"
include "weights.pxi"
include "plain_ranges.pxi"
