# Sets of holes, as arrays with an entry for every choice of so many cards.
#
# Choices are ordered by their highest card, then by the next, and so on. Here bit i of a set of
# cards is card i.

ctypedef fused entry_t:
    uint8_t
    uint16_t

# The patterns that the cards so far can match are a subset. `subsets` has a bit for each such.
ctypedef struct Matcher:
    int size
    uint64_t patterns[MAX_HOLE_SIZE]
    uint64_t lacking[MAX_HOLE_SIZE]  # the subsets without each pattern
    uint8_t* marks

cdef Py_ssize_t CHOOSE[CARDS + 1][MAX_HOLE_SIZE + 1]
CHOOSE = [[comb(cards, size) for size in range(MAX_HOLE_SIZE + 1)] for cards in range(CARDS + 1)]


cdef Py_ssize_t hole_index(uint64_t cards) noexcept nogil:
    cdef Py_ssize_t index = 0, size = 0
    while cards:
        size += 1
        index += CHOOSE[lowest_bit(cards)][size]
        cards &= cards - 1
    return index


cdef void match(
    const Matcher* matcher, uint64_t cards, int size, Py_ssize_t index, uint64_t subsets
) noexcept nogil:
    """Add each of the cards in turn, and then only higher ones: no hole is met twice."""
    cdef uint64_t grown
    cdef int card, i
    while cards:
        card, grown = lowest_bit(cards), 0
        cards &= cards - 1
        for i in range(matcher.size):
            if matcher.patterns[i] >> card & 1:
                grown |= (subsets & matcher.lacking[i]) << (1 << i)
        if grown and size == matcher.size:
            matcher.marks[index + CHOOSE[card][size]] = True
        elif grown:
            match(matcher, cards, size + 1, index + CHOOSE[card][size], grown)


def mark_matches(tuple patterns, cnp.ndarray marks):
    """Mark every choice of cards in which each pattern, a set of cards, has one of its own."""
    cdef Matcher matcher
    cdef uint64_t cards = 0
    cdef int i, subset
    matcher.size = min(len(patterns), MAX_HOLE_SIZE)
    matcher.marks = <uint8_t*>data(marks, cnp.NPY_BOOL, CHOOSE[CARDS][matcher.size])
    for i in range(matcher.size):
        matcher.patterns[i], matcher.lacking[i] = patterns[i], 0
        cards |= matcher.patterns[i]
        for subset in range(1 << matcher.size):
            matcher.lacking[i] |= <uint64_t>(~subset >> i & 1) << subset
    with nogil:
        match(&matcher, cards & (1ULL << CARDS) - 1, 1, 0, 1)


cdef void raise_to_parts(
    const entry_t* parts, entry_t* wholes, int cards, int size
) noexcept nogil:
    """Among the lowest so many cards. A part either lacks the whole's top card, or shares it."""
    cdef entry_t* block
    cdef Py_ssize_t top, i
    for top in range(size - 1, cards):
        block = wholes + CHOOSE[top][size]
        for i in range(CHOOSE[top][size - 1]):
            block[i] = max(block[i], parts[i])
        if size > 1:
            raise_to_parts(parts + CHOOSE[top][size - 1], block, top, size - 1)


def widen(cnp.ndarray parts, cnp.ndarray wholes, int size):
    """Raise each choice of `size` cards to the largest entry among its choices of one card less.

    Both arrays are booleans, or both uint16.
    """
    cdef int kind = cnp.NPY_BOOL if wholes.dtype == bool else cnp.NPY_UINT16
    size = max(1, min(size, MAX_HOLE_SIZE))
    cdef void* source = data(parts, kind, CHOOSE[CARDS][size - 1])
    cdef void* target = data(wholes, kind, CHOOSE[CARDS][size])
    with nogil:
        if kind == cnp.NPY_BOOL:
            raise_to_parts(<const uint8_t*>source, <uint8_t*>target, CARDS, size)
        else:
            raise_to_parts(<const uint16_t*>source, <uint16_t*>target, CARDS, size)
