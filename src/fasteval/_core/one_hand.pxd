cimport cython

from fasteval._core.betting cimport Betting


@cython.final
cdef class HandBetting:
    cdef Betting betting
