# Exact equity of one hole against one range, on any street. simd/count/one_hole.h has the method.
#
# Two ranges are this, for each combo of one of them.
#
# A prepared range has each pair's weight for every choice of suits. Card removal is then a lookup
# rather than a subtraction, so light combos keep their digits.

# By the size of the board: the work of count_against_range, and of count_spot for two holes.
cdef int[6] EFFORTS = [20000, 3000, 400, 30, 4, 1]
cdef int[2] EFFORTS_PER_DEAL = [80, 160]


@cython.final
cdef class RangeByPairs(Counter):
    """From 1,326 weights."""

    cdef ComboList held
    cdef PairWeights by_pairs

    def __init__(self, cnp.ndarray weights):
        list_combos(weights.reshape(1, -1), &self.held, 1)
        weigh_pairs(&self.by_pairs, &self.held)

    cdef int count(self, const Spot* spot, Totals* totals) noexcept nogil:
        return add_hole(self, spot, NULL, 1, totals)


@cython.final
cdef class RangeAgainstRange(Counter):
    """From the hero's 1,326 weights. Its combos are met in the order of their ranks."""

    cdef RangeByPairs opponent
    cdef cnp.ndarray memory
    cdef const double* weights

    def __init__(self, cnp.ndarray weights, RangeByPairs opponent not None):
        self.opponent, self.memory = opponent, weights
        self.weights = <double*>data(weights, cnp.NPY_DOUBLE, COMBOS)

    cdef int count(self, const Spot* spot, Totals* totals) noexcept nogil:
        cdef Memo* memo = <Memo*>malloc(sizeof(Memo))
        cdef Spot dealt = spot[0]
        cdef int high_rank, low_rank, high, low, effort = 0
        if memo:
            forget(memo)
        for high_rank in range(RANKS):
            for low_rank in range(high_rank + 1):
                for high in range(4 * high_rank, 4 * high_rank + 4):
                    for low in range(4 * low_rank, min(4 * low_rank + 4, high)):
                        if self.weights[combo_of(high, low)] and seat_hero(&dealt, spot, high, low):
                            effort += add_hole(
                                self.opponent, &dealt, memo, self.weights[combo_of(high, low)],
                                totals
                            )
        free(memo)
        return effort


cdef inline bint seat_hero(Spot* dealt, const Spot* spot, int first, int second) noexcept nogil:
    """Makes this the hero's hole in a copy of the spot. Returns whether its cards were free."""
    dealt.holes[0][0], dealt.holes[0][1] = first, second
    dealt.gone = spot.gone | CARD_BITS[first] | CARD_BITS[second]
    return not spot.gone & (CARD_BITS[first] | CARD_BITS[second])


cdef int add_hole(
    RangeByPairs opponent, const Spot* spot, Memo* memo, double weight, Totals* totals
) noexcept nogil:
    cdef Matchup found
    cdef int effort = weigh(opponent, spot, memo, &found)
    cdef double whole = found.met * runouts_against_one(spot)
    cdef double won = weight * found.won, tied = weight * found.tied
    cdef double lost = weight * (whole - found.won - found.tied)
    credit(totals, 0, won + tied / 2, won, tied)
    credit(totals, 1, lost + tied / 2, lost, tied)
    totals.whole += weight * whole
    return effort


cdef inline void add_rows(
    double* total, const double* one, const double* other, int first
) noexcept nogil:
    cdef int pair
    for pair in range(first, PAIR_LANES):
        total[pair] = one[pair] + other[pair]


cdef void weigh_pairs(PairWeights* pairs, const ComboList* held) noexcept nogil:
    """`pairs` starts as zeros. Each set of suits is the sum of its lowest suit and the rest."""
    cdef int i, suit, high, low, rest, pair, first = PAIR_LANES
    cdef Combo combo
    for i in range(held.size):
        combo = held.combos[i]
        high, low = 1 << combo.high % 4, 1 << combo.low % 4
        pair = rank_pair(combo.high // 4, combo.low // 4)
        pairs.by_suits[high][low][pair], first = held.weights[i], min(first, pair)
        for suit in range(SUITS):
            pairs.has_holding[suit][holding_of(combo.high, combo.low, suit)] = True
    first -= first % 8  # whole vectors
    for high in range(1, 1 << SUITS):
        for low in range(1, 1 << SUITS):
            if rest := high & (high - 1):
                add_rows(
                    pairs.by_suits[high][low], pairs.by_suits[high ^ rest][low],
                    pairs.by_suits[rest][low], first
                )
            elif rest := low & (low - 1):
                add_rows(
                    pairs.by_suits[high][low], pairs.by_suits[high][low ^ rest],
                    pairs.by_suits[high][rest], first
                )


cdef inline Hero hero_of(const Spot* spot) noexcept nogil:
    cdef Hero hero
    hero.ranking = spot.rules.ranking
    hero.hole[0], hero.hole[1] = spot.holes[0][0], spot.holes[0][1]
    hero.board = board_bits(spot)
    hero.deck = hero.live = ALL_CARDS & ~spot.gone
    return hero


cdef inline double count_runouts(int unseen, int board_size) noexcept nogil:
    cdef double orders = 1, draws = 1
    cdef int i
    for i in range(BOARD_SIZE - board_size):
        draws *= unseen - i
        orders *= i + 1
    return draws / orders


cdef void look_up(const ComboList* held, const Hero* hero, Matchup* matchup) noexcept nogil:
    """Preflop, on every board of a whole deck, against the combos that are live."""
    cdef HeadsUp results = heads_up(hero.ranking, combo_of(hero.hole[0], hero.hole[1]))
    cdef const int32_t* counts
    cdef double weight, won = 0, tied = 0, met = 0
    cdef int i
    for i in range(held.size):
        counts = results.counts + 2 * results.relabel[held.combos[i].index]
        weight = held.weights[i] * (not held.bits[i] & ~hero.live)
        won += weight * counts[0]
        tied += weight * counts[1]
        met += weight
    matchup[0] = Matchup(won, tied, met)


cdef void take_dead_boards(
    RangeByPairs opponent, Hero hero, uint64_t dead, Memo* memo, Matchup* matchup
) noexcept nogil:
    """Take away the preflop boards that hold a dead card, each under the first that it holds."""
    cdef Matchup part
    while dead:
        hero.board = 1ULL << lowest_bit(dead)
        dead ^= hero.board
        hero.deck = hero.live | dead
        kernels().count_against_range(&hero, &opponent.by_pairs, memo, &part)
        matchup.won -= part.won
        matchup.tied -= part.tied


cdef void count_deals(const ComboList* held, const Spot* spot, Matchup* matchup) noexcept nogil:
    cdef Spot deal = spot[0]
    cdef Tally tally
    cdef int i
    matchup[0] = Matchup(0, 0, 0)
    deal.seats, deal.pots, deal.contenders[0] = 2, 1, 2
    for i in range(held.size):
        if not held.bits[i] & spot.gone:
            deal.holes[1][0], deal.holes[1][1] = held.combos[i].high, held.combos[i].low
            deal.gone = spot.gone | held.bits[i]
            count_spot(&deal, &tally)
            matchup.won += held.weights[i] * tally.wins[0]
            matchup.tied += held.weights[i] * tally.ties[0]
            matchup.met += held.weights[i]


cdef int weigh(
    RangeByPairs opponent, const Spot* spot, Memo* memo, Matchup* matchup
) noexcept nogil:
    """By the quickest method. All give the same counts."""
    cdef Hero hero = hero_of(spot)
    cdef int effort = EFFORTS[spot.board_size]
    cdef uint64_t held = CARD_BITS[hero.hole[0]] | CARD_BITS[hero.hole[1]]
    cdef uint64_t dead = spot.gone ^ held ^ hero.ranking.missing
    cdef int by_table = effort, by_deals = effort
    if spot.board_size == 0:
        by_table = 10 + EFFORTS[1] * count_bits(dead)
    if spot.board_size < 2:  # a memo spares the other methods most of their work
        by_deals = EFFORTS_PER_DEAL[spot.board_size] * opponent.held.size * (4 if memo else 1)

    if by_deals < min(by_table, effort):
        count_deals(&opponent.held, spot, matchup)
        return by_deals
    if by_table < effort:
        look_up(&opponent.held, &hero, matchup)
        take_dead_boards(opponent, hero, dead, memo, matchup)
        return by_table
    kernels().count_against_range(&hero, &opponent.by_pairs, memo, matchup)
    return effort


cdef inline double runouts_against_one(const Spot* spot) noexcept nogil:
    return count_runouts(count_bits(ALL_CARDS & ~spot.gone) - 2, spot.board_size)


cdef inline void to_chances(Matchup* matchup, double runouts) noexcept nogil:
    cdef double whole = matchup.met * runouts
    matchup.won, matchup.tied = chance(matchup.won, whole), chance(matchup.tied, whole)


cdef int find_chances(
    RangeByPairs opponent, const Spot* spot, Memo* memo, Matchup* chances
) noexcept nogil:
    """The chances of a win and of a tie, and the weight met. All are 0 if it meets none."""
    cdef int effort = weigh(opponent, spot, memo, chances)
    to_chances(chances, runouts_against_one(spot))
    return effort


@cython.final
cdef class HolesAgainstRange:
    """Meets many holes on one checked board. It is quickest if equal ranks come together."""

    cdef RangeByPairs opponent
    cdef Spot spot
    cdef Memo memo

    def __init__(self, RangeByPairs opponent not None, tuple board, tuple dead, variant):
        self.opponent, self.spot = opponent, checked_spot((), board, dead, variant)

    def advance(self, cnp.ndarray holes, cnp.ndarray results):
        """Fill rows as find_chances does, for a few milliseconds. Returns how many."""
        cdef Py_ssize_t row = 0, rows = holes.shape[0]
        cdef const uint8_t* cards = <uint8_t*>data(holes, cnp.NPY_UINT8, 2 * rows)
        cdef Matchup* chances = <Matchup*>data(results, cnp.NPY_DOUBLE, 3 * rows)
        cdef Spot spot = self.spot
        cdef int effort = 0
        with nogil:
            while row < rows and effort < EFFORT_PER_CALL:
                seat_hero(&spot, &self.spot, cards[2 * row], cards[2 * row + 1])
                effort += find_chances(self.opponent, &spot, &self.memo, &chances[row])
                row += 1
        return row

    def fill_every_combo(self, cnp.ndarray results):
        """The same for all combos, from the side of an opponent who has few. `results` is zeros."""
        cdef Matchup* chances = <Matchup*>data(results, cnp.NPY_DOUBLE, 3 * COMBOS)
        cdef const ComboList* held = &self.opponent.held
        cdef int i, unseen = count_bits(ALL_CARDS & ~self.spot.gone) - 4
        cdef double runouts = count_runouts(unseen, self.spot.board_size)
        with nogil:
            for i in range(held.size):
                if not held.bits[i] & self.spot.gone:
                    self.add_opposing(held.combos[i], held.weights[i], runouts, chances)
            for i in range(COMBOS):
                to_chances(&chances[i], runouts)

    cdef void add_opposing(
        self, Combo other, double weight, double runouts, Matchup* sums
    ) noexcept nogil:
        cdef Spot spot = self.spot
        seat_hero(&spot, &self.spot, other.high, other.low)
        cdef Hero opponent = hero_of(&spot)
        cdef PairCounts by_suits[SUITS][SUITS]
        cdef const PairCounts* theirs
        cdef Matchup* own
        cdef int high, low, pair
        kernels().count_combos(&opponent, &self.memo, by_suits)
        for high in range(CARDS):
            for low in range(high):
                if not (CARD_BITS[high] | CARD_BITS[low]) & spot.gone:
                    theirs, pair = &by_suits[high % 4][low % 4], rank_pair(high // 4, low // 4)
                    own = &sums[combo_of(high, low)]
                    own.won += weight * (runouts - theirs.wins[pair] - theirs.ties[pair])
                    own.tied += weight * theirs.ties[pair]
                    own.met += weight
