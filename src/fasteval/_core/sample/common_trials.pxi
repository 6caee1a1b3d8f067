# Many holes play the same trials, a block at a time, by simd/sample/common_trials.h.

TRIALS_PER_BLOCK = COMMON_TRIALS


@cython.final
cdef class CommonTrialPlayer:
    """For one thread. `counts` has a row of TrialCounts for each of these holes."""

    cdef readonly cnp.ndarray counts
    cdef cnp.ndarray holes
    cdef Rules rules
    cdef list memory
    cdef TrialSets* room

    def __init__(self, cnp.ndarray holes, variant):
        self.holes, self.rules, self.memory = holes, rules_of(variant), []
        if self.rules.hole_size != (4 if self.rules.is_omaha else 2):
            raise SystemError("fasteval asked its core to play holes that it cannot")
        self.counts = np.zeros((len(holes), 3), np.uint32)
        cdef size_t address = <size_t>allocate(self.memory, sizeof(TrialSets) + 64)
        self.room = <TrialSets*>((address + 63) // 64 * 64)  # aligned for vectors

    def play(self, cnp.ndarray opponents, cnp.ndarray boards, uint64_t seed, uint64_t block):
        cdef Py_ssize_t size = self.holes.shape[0], seats = opponents.shape[1]
        cdef const uint64_t* holes = <uint64_t*>data(self.holes, cnp.NPY_UINT64, size)
        cdef TrialCounts* counts = <TrialCounts*>data(self.counts, cnp.NPY_UINT32, 3 * size)
        cdef CommonTrials trials = CommonTrials(
            self.rules,
            seats,
            <uint64_t*>data(opponents, cnp.NPY_UINT64, COMMON_TRIALS * seats),
            <uint64_t*>data(boards, cnp.NPY_UINT64, COMMON_TRIALS),
            mix(mix(seed) ^ block),
        )
        with nogil:
            kernels().play_common_trials(&trials, holes, size, self.room, counts)


def estimate_holes(cnp.ndarray counts):
    """From rows of TrialCounts: a row of equities, and one of their standard errors."""
    cdef Py_ssize_t at, size = counts.shape[0]
    cdef const TrialCounts* rows = <TrialCounts*>data(counts, cnp.NPY_UINT32, 3 * size)
    found = np.empty((2, size))
    cdef double* equities = <double*>data(found, cnp.NPY_DOUBLE, 2 * size)
    cdef double played, halves, wholes, mean, spread
    with nogil:
        for at in range(size):
            played, wholes = max(rows[at].played, 1), rows[at].won_both
            halves = rows[at].won_either - wholes
            mean = (wholes + halves / 2) / played
            spread = max((wholes + halves / 4) / played - mean * mean, 0)
            equities[at] = mean
            equities[size + at] = standard_error(spread / played, 1, played)
    return found
