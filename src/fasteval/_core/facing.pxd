from fasteval._core.native cimport Faced, Memo, Spot
from fasteval._core.opponent cimport Opponent

ctypedef struct Shares:
    double equity, win, tie, error


# The hero is the spot's first seat. Returns roughly the work done, as count_spot does.
cdef int face(Opponent opponent, const Spot* spot, Memo* memo, Faced* chances) noexcept nogil


cdef inline Shares exact_shares(Faced chances) noexcept nogil:
    return Shares(chances.won + chances.tied / 2, chances.won, chances.tied, 0)
