# Exact equity of any number of two-card ranges, from the flop on.
#
# On each board the seats are dealt one by one, until the two widest ranges are left. Their combos
# are swept together from worst to best, keeping the weight so far in all and by card, so that a
# combo meets those that fit it by inclusion-exclusion.

cdef enum:
    MOST_RUNOUTS = 1176
    SWEPT_PER_EFFORT = 64

# A combo that either of the two ranges holds.
ctypedef struct Swept:
    double weights[2]
    uint64_t cards
    uint8_t high, low, ranks
    int16_t score  # below any, until the board in hand gives it one

# The weight of the combos so far. Each range's sums are in the other's place, ready to meet it.
ctypedef struct Passed:
    Pair total
    Pair* by_card  # apart, so that the total can stay in a register

# One thread's work, on the board in hand.
ctypedef struct Bench:
    const Ranking* ranking
    const uint8_t* levels  # by pair of ranks, without a flush
    int flush_shift, suited  # where a set of cards has the flush suit, and the board's ranks in it
    int size, known
    Swept* combos  # from worst to best, and then one that no level includes
    int scores[MAX_SEATS]  # of the seats that are dealt
    int64_t start, stop
    Totals* totals


cdef inline int score_on(const Bench* bench, uint64_t cards, int ranks) noexcept nogil:
    cdef int held = cards >> bench.flush_shift & 0xffff
    return max(
        score_of_level(bench.ranking, bench.levels[ranks]),
        bench.ranking.flush_score[bench.suited | held]
    )


cdef inline int score_hole(const Bench* bench, uint64_t cards) noexcept nogil:
    return score_on(bench, cards, rank_pair(lowest_bit(cards) % 16, highest_bit(cards) % 16))


cdef void use_board(Bench* bench, const Spot* spot, const uint8_t* board) noexcept nogil:
    cdef int seat, key = flush_key(bits_of_row(board, BOARD_SIZE))
    bench.levels = hole_levels(bench.ranking, board)
    bench.flush_shift, bench.suited = key >> 16 << 4, key & 0xffff
    for seat in range(spot.seats):
        bench.scores[seat] = score_hole(bench, bits_of_row(spot.holes[seat], 2))


cdef void keep_up_to_hero(Bench* bench, const Swept* unsorted) noexcept nogil:
    """All the order that the hero's own result needs: what it beats, and then what it ties."""
    cdef uint16_t beaten[COMBOS]
    cdef uint16_t tied[COMBOS]
    cdef int i, score, wins = 0, ties = 0, hero = bench.scores[0]
    for i in range(bench.size):
        score = score_on(bench, unsorted[i].cards, unsorted[i].ranks)
        beaten[wins] = tied[ties] = i
        wins, ties = wins + (score < hero), ties + (score == hero)
    for i in range(wins):
        bench.combos[i] = unsorted[beaten[i]]
    for i in range(ties):
        bench.combos[wins + i] = unsorted[tied[i]]
        bench.combos[wins + i].score = hero
    bench.combos[wins + ties].score = SCORES


cdef void sort_all(Bench* bench, const Swept* unsorted) noexcept nogil:
    cdef int16_t scores[COMBOS]
    cdef int16_t levels[COMBOS]
    cdef uint16_t in_order[COMBOS]
    cdef int i
    for i in range(bench.size):
        levels[i] = scores[i] = score_on(bench, unsorted[i].cards, unsorted[i].ranks)
    sort_by_score(levels, bench.size, in_order)
    for i in range(bench.size):
        bench.combos[i] = unsorted[in_order[i]]
        bench.combos[i].score = scores[in_order[i]]
    bench.combos[bench.size].score = SCORES


cdef inline Pair live_weights(const Swept* combo, uint64_t gone) noexcept nogil:
    cdef double is_live = not combo.cards & gone
    return pair_multiply(pair_load(combo.weights), pair_of(is_live, is_live))


cdef inline Pair meet(const Passed* passed, const Swept* combo, Pair weights) noexcept nogil:
    cdef Pair blocked = pair_add(passed.by_card[combo.high], passed.by_card[combo.low])
    return pair_multiply(weights, pair_subtract(passed.total, blocked))


cdef inline Pair meet_and_pass(Passed* passed, const Swept* combo, uint64_t gone) noexcept nogil:
    """So each two combos meet once, when the later one is passed."""
    cdef Pair weights = live_weights(combo, gone), met = meet(passed, combo, weights)
    cdef Pair swapped = pair_of(second_of(weights), first_of(weights))
    cdef Pair* high = passed.by_card + combo.high
    cdef Pair* low = passed.by_card + combo.low
    passed.total = pair_add(passed.total, swapped)
    high[0], low[0] = pair_add(high[0], swapped), pair_add(low[0], swapped)
    return met


cdef inline const Swept* pass_level(
    Passed* passed, const Swept* first, uint64_t gone, Pair* alone, Pair* met
) noexcept nogil:
    """Add the deals in which the better of the two is here, and those where it is so alone."""
    cdef const Swept* combo = first
    cdef int score = first.score
    while combo.score == score:
        alone[0] = pair_add(alone[0], meet(passed, combo, live_weights(combo, gone)))
        combo += 1
    while first < combo:
        met[0] = pair_add(met[0], meet_and_pass(passed, first, gone))
        first += 1
    return combo


cdef inline double both(Pair pair) noexcept nogil:
    return first_of(pair) + second_of(pair)


cdef void sweep_two(
    const Bench* bench, int dealt, uint64_t gone, double weight, bint hero_only
) noexcept nogil:
    """The two are below the best of the dealt seats, level with it, or above it."""
    cdef int seat, best = -1, leaders = 0
    for seat in range(dealt):
        best = max(best, bench.scores[seat])
    for seat in range(dealt):
        leaders += bench.scores[seat] == best
    if hero_only and bench.scores[0] < best:
        return

    cdef Pair by_card[CARDS]
    cdef Passed passed = Passed(pair_of(0, 0), &by_card[0])
    cdef Pair below = pair_of(0, 0), level = below, level_alone = below
    cdef Pair above = below, above_alone = below
    cdef const Swept* combo = bench.combos
    memset(by_card, 0, sizeof(by_card))
    while combo.score < best:
        below = pair_add(below, meet_and_pass(&passed, combo, gone))
        combo += 1
    if combo.score == best:
        combo = pass_level(&passed, combo, gone, &level_alone, &level)
    while combo.score < SCORES:
        combo = pass_level(&passed, combo, gone, &above_alone, &above)

    cdef double beaten = weight * both(below), with_one = weight * both(level_alone)
    cdef double with_both = weight * both(level) - with_one
    cdef double split = weight * (both(above) - both(above_alone))
    cdef double of_one = 1.0 / (leaders + 1), of_both = with_both / (leaders + 2), wins, ties
    for seat in range(dealt):
        if bench.scores[seat] == best:
            wins = beaten if leaders == 1 else 0
            ties = beaten - wins + with_one + with_both
            credit(bench.totals, seat, beaten / leaders + with_one * of_one + of_both, wins, ties)
    if hero_only:
        return
    for seat in range(2):
        wins = weight * (second_of(above_alone) if seat else first_of(above_alone))
        ties = weight * (second_of(level_alone) if seat else first_of(level_alone))
        credit(
            bench.totals, dealt + seat, wins + split / 2 + ties * of_one + of_both, wins,
            split + ties + with_both
        )
    bench.totals.whole += weight * (both(below) + both(level) + both(above))
    bench.totals.with_clashes += weight * first_of(passed.total) * second_of(passed.total)


@cython.final
cdef class LastTwoSweep(Counter):
    """`dealt` are HoleLists, and the last two are Weights, whose heaviest count as 1.

    Its work is in numbered steps: one for each board and each choice from those lists.
    """

    cdef list memory
    cdef HoleList lists[MAX_SEATS]
    cdef int64_t steps[MAX_SEATS + 1]  # that the choices from each list on take
    cdef int dealt, size
    cdef Swept* combos
    cdef bint hero_only

    def __init__(self, list dealt, one, other, bint hero_only):
        cdef const double* first = <double*>data(one.values, cnp.NPY_DOUBLE, COMBOS)
        cdef const double* second = <double*>data(other.values, cnp.NPY_DOUBLE, COMBOS)
        cdef double first_unit = one.heaviest, second_unit = other.heaviest
        cdef int at, high, gap, index, most = min(one.count + other.count, COMBOS)
        self.memory, self.dealt = [dealt], min(len(dealt), MAX_SEATS)
        self.hero_only, self.steps[self.dealt] = hero_only and not dealt, 1
        for at in range(self.dealt - 1, -1, -1):
            self.lists[at] = hole_list(dealt[at])
            self.steps[at] = self.steps[at + 1] * self.lists[at].size
        self.combos = <Swept*>allocate(self.memory, most * sizeof(Swept))
        for gap in range(1, CARDS):  # so that neighbours share no card, and need not wait
            for high in range(gap, CARDS):
                index = combo_of(high, high - gap)
                if first[index] + second[index] and self.size < most:
                    self.combos[self.size] = Swept(
                        [first[index] / first_unit, second[index] / second_unit],
                        CARD_BITS[high] | CARD_BITS[high - gap], high, high - gap,
                        rank_pair(high // 4, (high - gap) // 4), -1
                    )
                    self.size += 1

    def add_steps(self, players, int64_t start, int64_t stop, cnp.ndarray totals):
        cdef Spot spot = spot_of(players)
        cdef Totals* sums = totals_in(totals)
        cdef int effort
        with nogil:
            effort = self.work(&spot, start, stop, sums)
        if not effort:
            raise MemoryError

    cdef int count(self, const Spot* spot, Totals* totals) noexcept nogil:
        return self.work(spot, 0, INT64_MAX, totals)

    cdef int work(
        self, const Spot* spot, int64_t start, int64_t stop, Totals* totals
    ) noexcept nogil:
        cdef Runout runouts[MOST_RUNOUTS]
        cdef Swept* live = <Swept*>malloc((2 * self.size + 1) * sizeof(Swept))
        if not live:
            return 0
        cdef Bench bench
        cdef int at, boards = fill_runouts(spot, runouts)
        bench.ranking, bench.known, bench.combos = spot.rules.ranking, spot.seats, live + self.size
        bench.start, bench.stop, bench.totals, bench.size = start, stop, totals, 0
        for at in range(self.size):
            live[bench.size] = self.combos[at]
            bench.size += not self.combos[at].cards & spot.gone

        cdef uint64_t gone, signature, sorted_for = 0
        cdef int first = start // self.steps[0], end = min((stop - 1) // self.steps[0] + 1, boards)
        for at in range(first, end):
            if (signature := signature_of(runouts[at].cards)) != sorted_for:
                sorted_for = signature
                use_board(&bench, spot, runouts[at].cards)
                if self.hero_only:
                    keep_up_to_hero(&bench, live)
                else:
                    sort_all(&bench, live)
            gone = spot.gone | bits_of_row(runouts[at].cards, BOARD_SIZE)
            self.deal(&bench, 0, at * self.steps[0], gone, 1)
        if self.hero_only and not start:
            add_whole(spot, live, bench.size, totals)
        free(live)
        return 1 + min((end - first) * self.steps[0] * bench.size // SWEPT_PER_EFFORT, INT_MAX // 2)

    cdef void deal(
        self, Bench* bench, int at, int64_t step, uint64_t gone, double weight
    ) noexcept nogil:
        if at == self.dealt:
            sweep_two(bench, bench.known + at, gone, weight, self.hero_only)
            return
        cdef const HoleList* holes = &self.lists[at]
        cdef int64_t each = self.steps[at + 1]
        cdef size_t i
        for i in range(holes.size):
            if not holes.cards[i] & gone and bench.start < step + each and step < bench.stop:
                bench.scores[bench.known + at] = score_hole(bench, holes.cards[i])
                self.deal(bench, at + 1, step, gone | holes.cards[i], weight * holes.weights[i])
            step += each


cdef void add_whole(const Spot* spot, const Swept* live, int size, Totals* totals) noexcept nogil:
    """For a sweep that stops at the hero's level, and so does not meet every deal."""
    cdef double runouts = count_runouts(count_bits(ALL_CARDS & ~spot.gone) - 4, spot.board_size)
    cdef Pair by_card[CARDS]
    cdef Passed passed = Passed(pair_of(0, 0), &by_card[0])
    cdef Pair met = pair_of(0, 0)
    cdef int at
    memset(by_card, 0, sizeof(by_card))
    for at in range(size):
        met = pair_add(met, meet_and_pass(&passed, &live[at], 0))
    totals.whole += runouts * both(met)
    totals.with_clashes += runouts * first_of(passed.total) * second_of(passed.total)
