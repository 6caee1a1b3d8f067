# From a deal to its dense index, and back. features/_numbering.py defines the numbers.

cdef enum:
    RANK_SETS = 8192
    MOST_CHOICES = 1716  # of so many ranks
    SUIT_NAMINGS = 24
    BLOCK = 64

# A set of ranks is numbered among the sets of its size.
cdef uint16_t CHOICE_NUMBER[RANK_SETS]
cdef uint16_t CHOICE_RANKS[RANKS + 1][MOST_CHOICES]
cdef uint64_t FROM_HERE_UP[64]  # the bits of a card and of the higher ones in its suit
cdef uint64_t SUIT_COUNT[256]  # 1 in the sixteen bits of a card's suit


cdef void fill_tables() noexcept:
    cdef int found[RANKS + 1]
    cdef int ranks, size, position, card
    memset(found, 0, sizeof(found))
    for ranks in range(RANK_SETS):
        size = count_bits(ranks)
        CHOICE_NUMBER[ranks] = found[size]
        CHOICE_RANKS[size][found[size]] = ranks
        found[size] += 1
    for position in range(64):
        FROM_HERE_UP[position] = 0xffffULL >> position % 16 << position
    for card in range(CARDS):
        SUIT_COUNT[card] = 1ULL << 16 * (card % 4)


fill_tables()


cdef inline uint64_t close_gaps(uint64_t cards, uint64_t earlier) noexcept nogil:
    """Count each card's rank among only those that earlier rounds left in its suit."""
    cdef uint64_t above[CARDS]
    cdef Py_ssize_t count = 0
    while earlier:
        above[count] = FROM_HERE_UP[lowest_bit(earlier)]
        earlier &= earlier - 1
        count += 1
    while count:  # from the top, so that the gaps below stay where they are
        count -= 1
        cards -= (cards & above[count]) >> 1
    return cards


cdef inline uint64_t open_gaps(uint64_t cards, uint64_t earlier) noexcept nogil:
    while earlier:
        cards += cards & FROM_HERE_UP[lowest_bit(earlier)]
        earlier &= earlier - 1
    return cards


cdef inline uint64_t multiset_term(uint64_t pattern, int repeats, int most) noexcept nogil:
    """comb(pattern + repeats, repeats + 1). Working out all that it could be saves a branch."""
    cdef uint64_t terms[SUITS]
    cdef int i
    terms[0] = pattern
    for i in range(1, most + 1):
        terms[i] = terms[i - 1] * (pattern + i) // (i + 1)
    return terms[repeats]


cdef inline void put_in_order(uint64_t* keys, int a, int b) noexcept nogil:
    keys[a], keys[b] = min(keys[a], keys[b]), max(keys[a], keys[b])


cdef inline size_t first_slot(const Index* index, uint64_t shapes) noexcept nogil:
    return shapes * 0x9e3779b97f4a7c15ULL >> index.hash_shift


cdef inline int64_t index_of_suits(const Index* index, uint64_t* keys) noexcept nogil:
    """Each suit's key is its shape << 32 | its pattern."""
    cdef uint64_t shapes = 0, term
    cdef int suit
    put_in_order(keys, 0, 1)
    put_in_order(keys, 2, 3)
    put_in_order(keys, 0, 2)
    put_in_order(keys, 1, 3)
    put_in_order(keys, 1, 2)
    for suit in range(SUITS):
        shapes |= keys[suit] >> 32 << 16 * suit
    cdef const uint32_t* slot = index.slots + first_slot(index, shapes)
    while index.splits[slot[0]].shapes != shapes:
        slot += 1
    cdef const Split* split = &index.splits[slot[0]]
    cdef int64_t number = split.first
    for suit in range(SUITS):
        term = multiset_term(<uint32_t>keys[suit], split.repeats[suit], suit)
        number += split.place_values[suit] * term
    return number


cdef inline bint read_suits(
    const Index* index, const uint8_t* cards, Py_ssize_t width, uint64_t* keys
) noexcept nogil:
    """Find the suits' keys in a padded row of unchecked bytes. Returns whether it is a deal."""
    cdef uint8_t unpadded[CARDS]
    cdef uint64_t choices[MOST_ROUNDS]
    cdef uint64_t gone = 0, earlier, shapes = 0, deck = index.deck, number, pattern
    cdef const uint32_t* place_values
    cdef Py_ssize_t at, i, suit
    cdef uint8_t card
    if width != index.cards:
        if take_cards(cards, width, unpadded, CARDS, &gone) != index.cards:
            return False
        cards = unpadded
    for at in range(index.rounds):
        earlier = index.deck ^ deck
        shapes *= index.round_sizes[at] + 1
        for i in range(index.round_sizes[at]):
            card = (<const volatile uint8_t*>cards)[i]  # read once, as in take_cards
            if not CARD_BITS[card] & deck:
                return False
            deck ^= CARD_BITS[card]
            shapes += SUIT_COUNT[card]
        cards += index.round_sizes[at]
        choices[at] = close_gaps(index.deck ^ deck ^ earlier, earlier) >> index.lowest_rank

    for suit in range(SUITS):
        number = <uint16_t>(shapes >> 16 * suit)
        place_values = index.shapes[number].place_values
        pattern = CHOICE_NUMBER[<uint16_t>(choices[0] >> 16 * suit)]
        for at in range(1, index.rounds):
            pattern += place_values[at] * CHOICE_NUMBER[<uint16_t>(choices[at] >> 16 * suit)]
        keys[suit] = number << 32 | pattern
    return True


cdef int64_t index_of(const Index* index, const uint8_t* cards, Py_ssize_t width) noexcept nogil:
    """Gives -1 for a row that is no deal."""
    cdef uint64_t keys[SUITS]
    return index_of_suits(index, keys) if read_suits(index, cards, width, keys) else -1


cdef Py_ssize_t index_rows(
    const Index* index, const uint8_t* cards, Py_ssize_t rows, Py_ssize_t width, int64_t* indexes
) noexcept nogil:
    """Returns the first bad row, or -1. In two short loops, the CPU overlaps more of the rows."""
    cdef uint64_t keys[BLOCK][SUITS]
    cdef Py_ssize_t first = 0, count, i
    while first < rows:
        count = min(rows - first, <Py_ssize_t>BLOCK)
        for i in range(count):
            if not read_suits(index, cards + (first + i) * width, width, keys[i]):
                return first + i
        for i in range(count):
            indexes[first + i] = index_of_suits(index, keys[i])
        first += count
    return -1


cdef inline const Split* split_at(const Index* index, int64_t number) noexcept nogil:
    cdef const Split* split = index.splits
    cdef int count = index.split_count, half
    while count > 1:
        half = count // 2
        split += half * (split[half].first <= number)
        count -= half
    return split


cdef inline uint32_t largest_pattern(uint64_t term, int repeats, uint32_t patterns) noexcept nogil:
    """The largest whose multiset_term is no more than `term`."""
    cdef uint32_t pattern = 0, half
    if repeats == 0:
        return term
    while patterns > 1:
        half = patterns // 2
        pattern += half * (multiset_term(pattern + half, repeats, SUITS - 1) <= term)
        patterns -= half
    return pattern


cdef inline void suits_at(const Index* index, int64_t number, uint64_t* keys) noexcept nogil:
    """The inverse of index_of_suits."""
    cdef const Split* split = split_at(index, number)
    cdef uint64_t shape, digit, pattern
    cdef int suit, repeats
    number -= split.first
    for suit in reversed(range(SUITS)):
        shape, repeats = split.shapes >> 16 * suit & 0xffff, split.repeats[suit]
        digit = number // split.place_values[suit]
        pattern = largest_pattern(digit, repeats, index.shapes[shape].patterns)
        number -= split.place_values[suit] * multiset_term(pattern, repeats, SUITS - 1)
        keys[suit] = shape << 32 | pattern


cdef inline uint8_t* write_high_to_low(uint64_t held, uint8_t* cards) noexcept nogil:
    cdef uint64_t numbers = 0
    while held:
        numbers |= 1ULL << card_at(lowest_bit(held))
        held &= held - 1
    while numbers:
        cards[0] = highest_bit(numbers)
        numbers ^= 1ULL << cards[0]
        cards += 1
    return cards


cdef bint deal_at(const Index* index, int64_t number, uint8_t* cards) noexcept nogil:
    """Write one of the deals with this index, if there is such an index."""
    cdef uint64_t keys[SUITS]
    cdef uint64_t choices[MOST_ROUNDS]
    cdef uint64_t earlier = 0, held
    cdef uint32_t pattern, choice
    cdef const Shape* shape
    cdef int suit, at
    if not 0 <= number < index.size:
        return False
    suits_at(index, number, keys)
    memset(choices, 0, sizeof(choices))
    for suit in range(SUITS):
        shape, pattern = &index.shapes[keys[suit] >> 32], <uint32_t>keys[suit]
        for at in reversed(range(index.rounds)):
            choice, pattern = pattern // shape.place_values[at], pattern % shape.place_values[at]
            choices[at] |= <uint64_t>CHOICE_RANKS[shape.counts[at]][choice] << 16 * suit
    for at in range(index.rounds):
        held = open_gaps(choices[at] << index.lowest_rank, earlier)
        cards = write_high_to_low(held, cards)
        earlier |= held
    return True


cdef int deals_at(const Index* index, int64_t number) noexcept nogil:
    """How many deals have this index, or -1. Swapping suits that are alike makes no new one."""
    cdef uint64_t keys[SUITS]
    cdef int suit, alike = 1, swaps = 1
    if not 0 <= number < index.size:
        return -1
    suits_at(index, number, keys)
    for suit in range(1, SUITS):
        alike = alike + 1 if keys[suit] == keys[suit - 1] else 1
        swaps *= alike
    return SUIT_NAMINGS // swaps


cdef int hash_splits(Index* index, list memory) except -1:
    """With few slots in use, a search seldom goes past its first."""
    cdef int bits = highest_bit(index.split_count) + 5, at
    cdef size_t size = ((1 << bits) + index.split_count) * sizeof(uint32_t), slot
    index.hash_shift = 64 - bits
    index.slots = <uint32_t*>memset(allocate(memory, size), 0xff, size)
    for at in range(index.split_count):
        slot = first_slot(index, index.splits[at].shapes)
        while index.slots[slot] != 0xffffffffU:
            slot += 1
        index.slots[slot] = at
    return 0


cdef class PreparedIndex:
    """The part of `features.Indexer` that other languages share."""

    def _prepare(self, numbering, variant):
        cdef Index index
        cdef int at
        if self.memory is not None:  # which other threads may be reading
            raise TypeError("this index is already prepared")
        self.memory = []
        index.rounds, index.cards = len(numbering.rounds), sum(numbering.rounds)
        index.round_sizes = padded(numbering.rounds)
        index.deck = ALL_CARDS & ~rules_of(variant).ranking.missing
        index.lowest_rank = lowest_bit(index.deck)
        index.size, index.split_count = numbering.size, len(numbering.splits)
        index.shapes = <Shape*>allocate(self.memory, len(numbering.shapes) * sizeof(Shape))
        for at, shape in enumerate(numbering.shapes):
            index.shapes[at].patterns = shape.patterns
            index.shapes[at].place_values = padded(shape.place_values)
            index.shapes[at].counts = padded(shape.counts)
        index.splits = <Split*>allocate(self.memory, index.split_count * sizeof(Split))
        for at, split in enumerate(numbering.splits):
            index.splits[at].shapes = sum([shape << 16 * i for i, shape in enumerate(split.shapes)])
            index.splits[at].first = split.first
            index.splits[at].place_values = split.place_values
            index.splits[at].repeats = split.repeats
        hash_splits(&index, self.memory)
        self.tables = index

    def _index_cards(self, cards):
        """The index, or -1 if they are cards but no deal."""
        cdef uint8_t found[CARDS]
        cdef int count = read_cards(cards, found)
        return index_of(&self.tables, found, count)

    def _index_rows(self, cnp.ndarray cards, cnp.ndarray indexes):
        """Returns the first bad row, or -1."""
        cdef Py_ssize_t rows = cards.shape[0], width = cards.shape[1], bad
        cdef const uint8_t* source = <uint8_t*>data(cards, cnp.NPY_UINT8, rows * width)
        cdef int64_t* target = <int64_t*>data(indexes, cnp.NPY_INT64, rows)
        with nogil:
            bad = index_rows(&self.tables, source, rows, width, target)
        return bad

    def _unindex_rows(self, cnp.ndarray indexes, cnp.ndarray cards):
        cdef Py_ssize_t rows = indexes.shape[0], width = self.tables.cards, row
        cdef const int64_t* source = <int64_t*>data(indexes, cnp.NPY_INT64, rows)
        cdef uint8_t* target = <uint8_t*>data(cards, cnp.NPY_UINT8, rows * width)
        with nogil:
            for row in range(rows):
                deal_at(&self.tables, source[row], target + row * width)

    def _count_deals(self, cnp.ndarray indexes, cnp.ndarray counts):
        cdef Py_ssize_t rows = indexes.shape[0], row
        cdef const int64_t* source = <int64_t*>data(indexes, cnp.NPY_INT64, rows)
        cdef int64_t* target = <int64_t*>data(counts, cnp.NPY_INT64, rows)
        with nogil:
            for row in range(rows):
                target[row] = deals_at(&self.tables, source[row])


cdef list padded(tuple by_round):
    return [*by_round, *[0] * (MOST_ROUNDS - len(by_round))]
