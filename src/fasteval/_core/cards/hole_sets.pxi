# Sets of holes, as arrays with an entry for every choice of so many cards.
#
# Choices are ordered by their highest card, then by the next, and so on. Here bit i of a set of
# cards is card i.

cdef enum:
    LONGEST_ROW = 48  # of pairs with one top card that are raised at once: a few whole vectors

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


cdef int match(
    const Matcher* matcher, uint64_t cards, int size, Py_ssize_t index, uint64_t subsets
) except -1 nogil:
    """Add each of the cards in turn, and then only higher ones: no hole is met twice."""
    cdef uint64_t grown
    cdef int card, i
    if matcher.size - size == 3:  # the choices of the last four cards take a millisecond
        with gil:
            checkpoint()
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
    return 0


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


cdef inline void raise_to(const entry_t* floors, entry_t* entries, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(count):
        entries[i] = max(entries[i], floors[i])


cdef void raise_pairs(const entry_t* singles, entry_t* pairs, int cards) noexcept nogil:
    """Every row is written at full length over the last one's excess, as that takes no branch."""
    cdef entry_t padded[LONGEST_ROW + 1]
    cdef entry_t floors[COMBOS + LONGEST_ROW]
    cdef entry_t top_entry
    cdef entry_t* row = floors
    cdef Py_ssize_t top, i
    memset(padded, 0, sizeof(padded))
    memcpy(padded, singles, cards * sizeof(entry_t))
    for top in range(1, cards):
        top_entry = padded[top]
        for i in range(LONGEST_ROW):
            row[i] = max(padded[i], top_entry)
        row += top
    raise_to(floors, pairs, CHOOSE[cards][2])


cdef void raise_block(const entry_t* parts, entry_t* block, int top, int size) noexcept nogil:
    """The wholes with this top card. A part either lacks that card, or shares it."""
    cdef const entry_t* sharing = parts + CHOOSE[top][size - 1]
    cdef int second
    raise_to(parts, block, CHOOSE[top][size - 1])
    if size == 3 and top <= LONGEST_ROW + 1:
        raise_pairs(sharing, block, top)
    elif size > 1:
        for second in range(size - 2, top):
            raise_block(sharing, block + CHOOSE[second][size - 1], second, size - 1)


def widen(cnp.ndarray parts, cnp.ndarray wholes, int size):
    """Raise each choice of `size` cards to the largest entry among its choices of one card less.

    Both arrays are booleans, or both uint16.
    """
    cdef int kind = cnp.NPY_BOOL if wholes.dtype == bool else cnp.NPY_UINT16, top
    size = max(1, min(size, MAX_HOLE_SIZE))
    cdef void* source = data(parts, kind, CHOOSE[CARDS][size - 1])
    cdef void* target = data(wholes, kind, CHOOSE[CARDS][size])
    for top in range(size - 1, CARDS):
        checkpoint()
        with nogil:
            if kind == cnp.NPY_BOOL:
                raise_block(<uint8_t*>source, <uint8_t*>target + CHOOSE[top][size], top, size)
            else:
                raise_block(<uint16_t*>source, <uint16_t*>target + CHOOSE[top][size], top, size)


def count_by_best_part(cnp.ndarray parts, int size):
    """How many choices `widen` would raise to each uint16, without holding them all.

    Suits must make no difference to an entry. Then the holes that have just the lowest few suits of
    their top rank stand for those with any so many.
    """
    size = max(5, min(size, MAX_HOLE_SIZE))
    cdef const uint16_t* source = <uint16_t*>data(parts, cnp.NPY_UINT16, CHOOSE[CARDS][size - 1])
    cdef cnp.ndarray counts = np.zeros(1 << 16, np.int64)
    cdef cnp.ndarray block = np.empty(CHOOSE[CARDS][size - 1], np.uint16)
    cdef int64_t* counts_at = <int64_t*>counts.data
    cdef uint16_t* entries = <uint16_t*>block.data
    cdef Py_ssize_t length, i
    cdef int top, held, ways
    for top in range(size - 1, CARDS):
        checkpoint()
        length, held = CHOOSE[top][size - 1], top % SUITS + 1
        ways = CHOOSE[SUITS][held]
        with nogil:
            memset(entries, 0, length * sizeof(uint16_t))
            raise_block(source, entries, top, size)
            for i in range(length - CHOOSE[top + 1 - held][size - held], length):
                counts_at[entries[i]] += ways
    return counts
