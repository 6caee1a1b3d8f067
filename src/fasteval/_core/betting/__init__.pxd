cimport cython

from fasteval._core.betting.rules cimport Betting


@cython.final
cdef class HandBetting:
    cdef Betting betting
