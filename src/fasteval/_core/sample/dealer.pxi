# Draws a hole for every seat, each deal exactly as often as the product of its weights.

cdef enum:
    ATTEMPTS_PER_STEP = 2048

# One seat's step through the graph. _equity/sample/deal_graph.py builds and explains these arrays.
ctypedef struct Step:
    size_t moves
    const double* running_chances
    const double* bounds
    const int32_t* next_states
    const int32_t* first_groups
    const uint64_t* group_cards
    const double* group_weights
    const int32_t* first_holes
    const double* running_shares
    const uint64_t* hole_cards
    const int32_t* hole_numbers


cdef inline size_t first_above(const double* rising, size_t size, double value) noexcept nogil:
    """A binary search without a branch to guess. The last entry is never looked at."""
    cdef size_t first = 0, half
    while size > 1:
        half = size // 2
        first += half * (rising[first + half - 1] <= value)
        size -= half
    return first


cdef inline int pick_group(
    const Step* step, size_t move, double weight, uint64_t used
) noexcept nogil:
    """The group that lies so far into those of the move that fit, or -1 past their end."""
    cdef int group
    for group in range(step.first_groups[move], step.first_groups[move + 1]):
        if not step.group_cards[group] & used:
            weight -= step.group_weights[group]
            if weight < 0:
                return group
    return -1


cdef inline size_t pick_hole(const Step* step, int group, uint64_t* counter) noexcept nogil:
    cdef size_t first = step.first_holes[group], size = step.first_holes[group + 1] - first
    return first + first_above(step.running_shares + first, size, random_fraction(counter))


@cython.final
cdef class Dealer:
    """Walks a deal graph, and starts again wherever it had hoped for more than the cards allow."""

    cdef Step steps[MAX_SEATS]
    cdef int seats
    cdef list arrays

    def __init__(self, list steps):
        self.seats, self.arrays = min(len(steps), MAX_SEATS), steps
        for seat in range(self.seats):
            point_at(&self.steps[seat], steps[seat][0], steps[seat][1])

    cdef uint64_t attempt(self, size_t* holes, uint64_t* counter, bint to_the_end) noexcept nogil:
        """Returns 0 for a deal, and otherwise the cards to blame: the first found, or all."""
        cdef uint64_t used = 0, blamed = 0
        cdef size_t state = 0, row, move, hole
        cdef const Step* step
        cdef double weight
        cdef int seat, group
        for seat in range(self.seats):
            step = &self.steps[seat]
            row = state * step.moves
            move = first_above(step.running_chances + row, step.moves, random_fraction(counter))
            weight = step.bounds[row + move] * random_fraction(counter)
            group = pick_group(step, move, weight, used)
            if group < 0:
                group = step.first_groups[move]
                blamed |= step.group_cards[group]
            hole = pick_hole(step, group, counter)
            blamed |= step.hole_cards[hole] & used
            if blamed and not to_the_end:
                break
            holes[seat] = step.hole_numbers[hole]
            used |= step.hole_cards[hole]
            state = step.next_states[row + move]
        return blamed

    cdef void deal(self, size_t* holes, uint64_t* counter) noexcept nogil:
        while self.attempt(holes, counter, False):
            pass

    def rehearse(self, int most_deals, int most_attempts):
        """Returns the numbers of deals and of attempts, and how many attempts each rank spoiled."""
        cdef size_t holes[MAX_SEATS]
        cdef int spoiled[RANKS]
        cdef uint64_t blamed, counter = 0
        cdef int rank, pause, deals = 0, attempts = 0
        memset(spoiled, 0, sizeof(spoiled))
        while deals < most_deals and attempts < most_attempts:
            checkpoint()
            pause = min(attempts + ATTEMPTS_PER_STEP, most_attempts)
            with nogil:
                while deals < most_deals and attempts < pause:
                    blamed = self.attempt(holes, &counter, True)
                    deals += not blamed
                    attempts += 1
                    for rank in range(RANKS):
                        spoiled[rank] += blamed >> 4 * rank & 15 != 0
        return deals, attempts, spoiled


cdef int point_at(Step* step, object menu, object edges) except -1:
    cdef Py_ssize_t cells = edges.bounds.size
    cdef Py_ssize_t groups = len(menu.group_cards), holes = len(menu.hole_cards)
    step.moves = edges.bounds.shape[1]
    step.running_chances = <double*>data(edges.running_chances, cnp.NPY_DOUBLE, cells)
    step.bounds = <double*>data(edges.bounds, cnp.NPY_DOUBLE, cells)
    step.next_states = <int32_t*>data(edges.next_states, cnp.NPY_INT32, cells)
    step.first_groups = <int32_t*>data(menu.first_groups, cnp.NPY_INT32, step.moves + 1)
    step.group_cards = <uint64_t*>data(menu.group_cards, cnp.NPY_INT64, groups)
    step.group_weights = <double*>data(menu.group_weights, cnp.NPY_DOUBLE, groups)
    step.first_holes = <int32_t*>data(menu.first_holes, cnp.NPY_INT32, groups + 1)
    step.running_shares = <double*>data(menu.running_shares, cnp.NPY_DOUBLE, holes)
    step.hole_cards = <uint64_t*>data(menu.hole_cards, cnp.NPY_INT64, holes)
    step.hole_numbers = <int32_t*>data(menu.hole_numbers, cnp.NPY_INT32, holes)
    return 0
