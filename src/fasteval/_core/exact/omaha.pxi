# One four-card Omaha hole against a range, from the flop on, by simd/count/omaha_range.h.


cdef Outcomes* outcomes_in(cnp.ndarray array) except NULL:
    return <Outcomes*>data(array, cnp.NPY_DOUBLE, sizeof(Outcomes) // sizeof(double))


def count_against_holes(tuple hole, villain, tuple board, tuple dead, variant):
    """The Outcomes of a checked hole against a range."""
    cdef Spot spot = checked_spot((hole,), board, dead, variant)
    cdef HoleList holes = hole_list(villain)
    room, found = np.empty(BITSET_WORDS, np.uint64), np.empty((COMPARISONS, COMPARISONS + 1))
    cdef uint64_t* words = <uint64_t*>data(room, cnp.NPY_UINT64, BITSET_WORDS)
    cdef Outcomes* outcomes = outcomes_in(found)
    if spot.board_size < 3 or spot.rules.hole_size != 4:
        raise SystemError("fasteval asked its core to face a range that it cannot")
    with nogil:
        kernels().count_against_holes(&spot, &holes, words, outcomes)
    return found
