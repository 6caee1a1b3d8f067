# Multilevel splitting, for Omaha ranges that seldom fit together.
#
# A failure does not start the deal again. Each partial deal gets several tries at the next seat,
# and every try that fits goes on, so the work is the sum of the seats' odds and not their product.
# An `effort` is how many tries a partial deal would have in all, if every choice of holes before it
# had been tried once. Whole deals all have the same effort, so each comes as often as it should.
#
# Deals of one batch share holes, and a batch has as many trials as it happens to. The estimates
# allow for both.

cdef enum:
    TRIES = 128  # that are made together, so that their look-ups overlap

cdef uint64_t ACES = 0x1000100010001000

ctypedef struct Partial:
    const Partial* parent
    uint64_t hole, deck  # the last seat's, and the cards that are left
    int index  # of the hole, in its list or among all holes
    float share  # of one try: 1 over the effort that found it

ctypedef struct Harvest:  # of one batch
    uint64_t counter
    Deal deals[MAX_DEALS]
    Hole seated[MAX_DEALS][MAX_SEATS]
    int waiting
    Tally total
    Estimate* estimates
    PyObject* by_card  # a CardTally that takes the deals instead, or NULL


# By a byte of a set of cards: how many it has, and the numbers of as many low clubs.
cdef uint8_t BYTE_SIZES[256]
cdef uint64_t BYTE_CARDS[256]
BYTE_SIZES = [byte.bit_count() for byte in range(256)]
BYTE_CARDS = np.array(
    [([4 * at for at in range(8) if byte >> at & 1] + [0] * 8)[:8] for byte in range(256)], np.uint8
).view(np.uint64)[:, 0].tolist()


cdef inline int list_cards(uint8_t* numbers, uint64_t cards) noexcept nogil:
    """It needs room for eight more."""
    cdef uint64_t eight
    cdef int at, byte, count = 0
    for at in range(8):
        byte = cards >> 8 * at & 255
        eight = BYTE_CARDS[byte] + 0x0101010101010101ULL * card_at(8 * at)
        memcpy(numbers + count, &eight, 8)
        count += BYTE_SIZES[byte]
    return count


cdef inline void try_deck(
    Partial* tried, uint8_t* deck, int left, int size, uint64_t* counter
) noexcept nogil:
    """The start of a Fisher-Yates shuffle."""
    cdef uint64_t fraction = 0, numbers = 0, hole = 0
    cdef int i, pick
    cdef uint8_t card
    for i in range(MAX_HOLE_SIZE):
        if i == size:
            break
        if i % 4 == 0:
            fraction = as_fraction(random_bits(counter))
        pick = i + next_digit(&fraction, left - i)
        card = deck[pick]
        deck[pick], deck[i] = deck[i], card
        numbers, hole = numbers | 1ULL << card, hole | CARD_BITS[card]
    tried.hole, tried.index = hole, hole_index(numbers)


cdef inline int count_aces(uint64_t deck) noexcept nogil:
    return (deck & ACES) // 0x1000 * 0x0001000100010001ULL >> 48


def aces_in(cnp.ndarray decks):
    cdef const uint64_t* cards = <uint64_t*>data(decks, cnp.NPY_UINT64, decks.shape[0])
    counts = np.empty(decks.shape[0], np.uint8)
    cdef uint8_t* aces = <uint8_t*>data(counts, cnp.NPY_UINT8, decks.shape[0])
    cdef Py_ssize_t at
    for at in range(decks.shape[0]):
        aces[at] = count_aces(cards[at])
    return counts


@cython.final
cdef class SplittingSampler(Sampler):
    """The seats are those of RejectionSampler."""

    cdef list sources
    cdef Supply supplies[MAX_SEATS]
    cdef bint from_deck[MAX_SEATS + 1]
    cdef float efforts[MAX_SEATS + 1][SUITS + 1]  # by the sources dealt, and the aces left
    cdef int count

    def __init__(self, question, list order, list twins, list sources):
        Sampler.__init__(self, question, order, twins)
        self.sources, self.count = sources, min(len(sources), self.seats - self.spot.seats)
        for at in range(self.count):
            self.supplies[at] = (<Source?>sources[at]).supply

    @property
    def first_deck(self):
        return self.deck

    def rehearse(self, int at, bint from_deck, cnp.ndarray decks, int wanted, int most_tries):
        """The decks that tries at these leave, and the number of tries. The seed has no say."""
        cdef Py_ssize_t size = decks.shape[0]
        cdef const uint64_t* cards = <uint64_t*>data(decks, cnp.NPY_UINT64, size)
        found = np.empty(wanted + TRIES, np.uint64)
        cdef uint64_t* left = <uint64_t*>data(found, cnp.NPY_UINT64, wanted + TRIES)
        cdef Partial parent
        cdef Partial tried[TRIES]
        cdef uint64_t counter = mix(at)
        cdef int i, tries = 0, fits = 0
        with nogil:
            while fits < wanted and tries < most_tries and (from_deck or self.supplies[at].size):
                for i in range(TRIES):
                    parent.deck = cards[(tries + i) % size]
                    self.propose(at, from_deck, &parent, 0, &tried[i], 1, &counter)
                for i in range(self.keep_fitting(at, from_deck, tried, TRIES, &counter)):
                    left[fits] = tried[i].deck
                    fits += 1
                tries += TRIES
        return found[:fits], max(tries, 1)

    def choose(self, list from_deck, efforts):
        for at in range(self.count + 1):
            self.from_deck[at] = at < self.count and from_deck[at]
            self.efforts[at] = efforts[at].tolist()

    cdef inline void propose(
        self, int at, bint from_deck, const Partial* parent, float share, Partial* tried,
        int count, uint64_t* counter
    ) noexcept nogil:
        cdef uint8_t deck[CARDS + 8]
        cdef uint64_t own = counter[0]  # which no write to the deck can change
        cdef int i, left = list_cards(deck, parent.deck) if from_deck else 0
        for i in range(count):
            tried[i].parent, tried[i].deck, tried[i].share = parent, parent.deck, share
            if from_deck:
                try_deck(&tried[i], deck, left, self.spot.rules.hole_size, &own)
                prefetch(weight_address(&self.supplies[at], tried[i].index))
            else:
                tried[i].index = random_row(&self.supplies[at], &own)
                prefetch(self.supplies[at].cards + tried[i].index)
                if self.supplies[at].aliases:
                    prefetch(self.supplies[at].aliases + tried[i].index)
        counter[0] = own

    cdef inline int keep_fitting(
        self, int at, bint from_deck, Partial* tried, int count, uint64_t* counter
    ) noexcept nogil:
        cdef const Supply* supply = &self.supplies[at]
        cdef uint64_t own = counter[0]
        cdef Partial each
        cdef int i, kept = 0
        for i in range(count):
            each = tried[i]
            if not from_deck:
                each.hole = supply.cards[with_alias(supply, each.index, &own)]
            tried[kept] = Partial(each.parent, each.hole, each.deck ^ each.hole, 0, each.share)
            if from_deck:
                kept += keeps_hole(supply, each.index, &own)
            else:
                kept += not each.hole & ~each.deck
        counter[0] = own
        return kept

    cdef void grow(
        self, int at, const Partial* parents, int count, Harvest* harvest
    ) noexcept nogil:
        cdef Partial tried[TRIES]
        cdef int i, tries, now, filled = 0
        cdef bint from_deck = self.from_deck[at]
        cdef float effort
        for i in range(count):
            effort = self.efforts[at][count_aces(parents[i].deck)]
            tries = <int>(effort * parents[i].share + random_fraction(&harvest.counter))
            while tries and at == self.count:
                self.gather(&parents[i], harvest)
                tries -= 1
            while tries:
                now = min(tries, TRIES - filled)
                self.propose(
                    at, from_deck, &parents[i], 1 / effort, tried + filled, now, &harvest.counter
                )
                tries, filled = tries - now, filled + now
                if filled == TRIES:
                    self.go_on(at, tried, filled, harvest)
                    filled = 0
        if filled:
            self.go_on(at, tried, filled, harvest)

    cdef inline void go_on(
        self, int at, Partial* tried, int count, Harvest* harvest
    ) noexcept nogil:
        count = self.keep_fitting(at, self.from_deck[at], tried, count, &harvest.counter)
        self.grow(at + 1, tried, count, harvest)

    cdef void gather(self, const Partial* deal, Harvest* harvest) noexcept nogil:
        cdef uint64_t holes[MAX_SEATS]
        cdef uint64_t deck = deal.deck
        cdef int seat, dealt = self.spot.seats + self.count
        for seat in range(dealt - 1, self.spot.seats - 1, -1):
            holes[seat], deal = deal.hole, deal.parent
        for seat in range(self.spot.seats):
            holes[seat] = bits_of_row(self.spot.holes[seat], self.spot.rules.hole_size)
        if harvest.by_card:
            self.add_random_hands(holes, dealt, &harvest.counter)
            (<CardTally>harvest.by_card).add_deal(&self.spot, holes, &harvest.counter)
            return
        finish_deal(
            self, &harvest.deals[harvest.waiting], holes, dealt, harvest.seated[harvest.waiting],
            deck, random_bits(&harvest.counter)
        )
        harvest.deals[harvest.waiting].runouts = self.runouts
        harvest.waiting += 1
        if harvest.waiting == MAX_DEALS:
            self.play_waiting(harvest)

    cdef void play_waiting(self, Harvest* harvest) noexcept nogil:
        cdef Tally tally
        kernels().play_deals(
            &self.spot.rules, harvest.deals, harvest.waiting, self.seats, self.board, &tally
        )
        add_to_total(&harvest.total, &tally, self.seats)
        harvest.waiting = 0
        if harvest.total.boards > 100_000:  # or its sums might overflow
            add_tally(harvest.estimates, &harvest.total, self.twins, self.seats)
            clear_total(&harvest.total, self.seats)

    cdef void sow(self, Harvest* harvest) noexcept nogil:
        cdef Partial root = Partial(NULL, 0, self.deck, 0, 1)
        self.grow(0, &root, 1, harvest)

    cdef void deal_batch(self, uint64_t counter, CardTally tally) noexcept nogil:
        cdef Harvest harvest
        harvest.counter, harvest.by_card = counter, <PyObject*>tally
        self.sow(&harvest)

    cdef void play_batch(self, uint64_t counter, int trials, Estimate* estimates) noexcept nogil:
        cdef Harvest harvest
        harvest.counter, harvest.waiting, harvest.estimates = counter, 0, estimates
        harvest.by_card = NULL
        clear_total(&harvest.total, self.seats)
        self.sow(&harvest)
        if harvest.waiting:
            self.play_waiting(&harvest)
        add_tally(estimates, &harvest.total, self.twins, self.seats)
