# What a seat draws its holes from: a list of them, or the cards that are left.

cdef enum:
    CACHED_HOLES = 1 << 17

ctypedef struct Alias:
    double chance  # of the slot's own hole
    size_t other

ctypedef struct Supply:
    # A list, with a table for Walker's alias method unless its weights are all the same.
    const uint64_t* cards
    const Alias* aliases
    size_t size
    # Each hole's weight, by its index or by the code at its index.
    const double* weights
    const uint8_t* codes
    const uint8_t* members  # a bit for each hole, where that is all: far more of it stays in cache
    double heaviest, density


cdef inline int list_effort(const Supply* supply) noexcept nogil:
    """The work of a draw, which is 1 for a short and even list."""
    return (1 + 2 * (supply.size > CACHED_HOLES)) * (2 if supply.aliases else 1)


@cython.final
cdef class Source:
    """From a HoleList, from a range's Weights, or from both. It never changes."""

    cdef Supply supply
    cdef list memory

    @property
    def list_effort(self):
        return list_effort(&self.supply)

    def __init__(self, holes, weights=None):
        cdef HoleList listed
        self.memory = [holes, weights]
        if holes is not None:
            listed = hole_list(holes)
            self.supply.cards, self.supply.size = listed.cards, listed.size
            if holes.weights.min() < holes.weights.max():
                self.supply.aliases = alias_table(&listed, self.memory)
        if weights is not None:
            values, codes = weights.values, weights.codes
            self.supply.weights = <double*>data(values, cnp.NPY_DOUBLE, len(values))
            if codes is not None:
                self.supply.codes = <uint8_t*>data(codes, cnp.NPY_UINT8, len(codes))
            if codes is not None and not weights.is_uneven:
                self.memory.append(members := np.packbits(codes, bitorder="little"))
                self.supply.members = <uint8_t*>data(members, cnp.NPY_UINT8, len(members))
            self.supply.heaviest, self.supply.density = weights.heaviest, weights.density


cdef const Alias* alias_table(const HoleList* holes, list memory) except NULL:
    """Each slot has room for the mean weight. Heavy holes fill what the light ones leave."""
    cdef Alias* table = <Alias*>allocate(memory, holes.size * sizeof(Alias))
    cdef list scratch = []
    # The light slots wait at its start, and the heavy ones at its end.
    cdef size_t* waiting = <size_t*>allocate(scratch, holes.size * sizeof(size_t))
    cdef size_t slot, donor, light = 0, heavy = holes.size
    cdef double total = 0
    for slot in range(holes.size):
        total += holes.weights[slot]
    for slot in range(holes.size):
        table[slot] = Alias(holes.weights[slot] / total * holes.size, slot)
        waiting[light] = waiting[heavy - 1] = slot
        light += table[slot].chance < 1
        heavy -= table[slot].chance >= 1
    while light and heavy < holes.size:
        light -= 1
        slot, donor = waiting[light], waiting[heavy]
        table[slot].other = donor
        table[donor].chance -= 1 - table[slot].chance
        if table[donor].chance < 1:
            waiting[light] = donor
            light, heavy = light + 1, heavy + 1
    return table


cdef inline size_t random_row(const Supply* supply, uint64_t* counter) noexcept nogil:
    return (random_bits(counter) >> 32) * supply.size >> 32


cdef inline size_t draw_row(const Supply* supply, uint64_t* counter) noexcept nogil:
    return with_alias(supply, random_row(supply, counter), counter)


cdef inline size_t with_alias(const Supply* supply, size_t row, uint64_t* counter) noexcept nogil:
    if not supply.aliases:
        return row
    cdef size_t is_own = random_fraction(counter) < supply.aliases[row].chance
    return is_own * row + (1 - is_own) * supply.aliases[row].other  # with no branch to guess


cdef inline const void* weight_address(const Supply* supply, Py_ssize_t index) noexcept nogil:
    if supply.members:
        return supply.members + (index >> 3)
    return <void*>(supply.codes + index) if supply.codes else <void*>(supply.weights + index)


cdef inline bint keeps_hole(const Supply* supply, size_t index, uint64_t* counter) noexcept nogil:
    """As often as its weight says."""
    if supply.members:
        return supply.members[index >> 3] >> (index & 7) & 1
    cdef double weight = supply.weights[supply.codes[index] if supply.codes else index]
    return random_fraction(counter) < weight / supply.heaviest


cdef inline uint64_t draw_from_deck(
    const Supply* supply, uint64_t deck, int size, uint64_t* counter
) noexcept nogil:
    """Any hole of the deck, which is kept as often as its weight says; or else 0."""
    cdef uint64_t bits = 0, hole = 0, numbers = 0, card
    cdef int tries = 0
    while size:
        bits = bits >> 6 if tries % 10 else random_bits(counter)
        tries += 1
        card = CARD_BITS[bits & 63] & deck & ~hole
        hole |= card
        numbers |= <uint64_t>(card != 0) << (bits & 63)
        size -= card != 0
    return hole if keeps_hole(supply, hole_index(numbers), counter) else 0
