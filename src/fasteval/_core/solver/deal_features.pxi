# What card abstraction knows of a deal: a point of bytes, and its equity as a whole number.
#
# Equity is counted in halves: two for each opposing combo that is beaten, and one for a tie.

cdef extern from "clusters.h" nogil:
    enum:
        CLUSTERS

    void add_without(int16_t* counts, const int16_t* total, const int16_t*, const int16_t*)
    int squared_distance(const int16_t* a, const int16_t* b)

cdef enum:
    BINS = 50
    HISTOGRAM_WIDTH = 64  # the bins, padded to whole vectors
    MOST_HALVES = 1980
    FULL_BYTE = 255  # stands for a chance of 1
    SUIT_CODES = 256  # two bits for the label of each suit

# Some of the opponent's combos, counted by cluster.
ctypedef struct Opponents:
    int16_t total[CLUSTERS]
    int16_t by_card[CARDS][CLUSTERS]

ctypedef struct RiverSweep:
    Combo combos[COMBOS]
    int16_t levels[COMBOS]
    uint16_t in_order[COMBOS]
    int16_t halves[COMBOS][CLUSTERS]
    int16_t met[COMBOS][CLUSTERS]


cdef inline void add_apart(const Opponents* seen, Combo hero, int16_t* counts) noexcept nogil:
    """Add those that share no card with the hero, less one if the hero's own is among them."""
    add_without(counts, seen.total, seen.by_card[hero.high], seen.by_card[hero.low])


cdef int order_combos(const uint8_t* board, RiverSweep* sweep) noexcept nogil:
    """List and sort the combos that a river leaves, and return their number."""
    cdef uint64_t gone = bits_of_row(board, BOARD_SIZE)
    cdef int count = 0, high, low
    for high in range(CARDS):
        for low in range(high):
            if not (CARD_BITS[high] | CARD_BITS[low]) & gone:
                sweep.combos[count] = Combo(combo_of(high, low), high, low)
                count += 1
    score_combos(holdem().ranking, board, sweep.combos, count, sweep.levels)
    sort_by_score(sweep.levels, count, sweep.in_order)
    return count


cdef void sweep_clusters(
    const uint8_t* board, const uint8_t* clusters, RiverSweep* sweep
) noexcept nogil:
    """Walk up the levels. Those seen before a level and those seen after it sum to its halves."""
    cdef int count = order_combos(board, sweep), start = 0, stop = 0, at, cluster
    cdef const uint16_t* order = sweep.in_order
    cdef Opponents seen
    cdef Combo combo
    memset(&seen, 0, sizeof(seen))
    memset(sweep.halves, 0, sizeof(sweep.halves))
    memset(sweep.met, 0, sizeof(sweep.met))
    while start < count:
        while stop < count and sweep.levels[order[stop]] == sweep.levels[order[start]]:
            combo = sweep.combos[order[stop]]
            cluster = clusters[combo.index]
            sweep.halves[combo.index][cluster] = sweep.met[combo.index][cluster] = 1
            stop += 1
        for at in order[start:stop]:
            add_apart(&seen, sweep.combos[at], sweep.halves[sweep.combos[at].index])
        for at in order[start:stop]:
            combo = sweep.combos[at]
            cluster = clusters[combo.index]
            seen.total[cluster] += 1
            seen.by_card[combo.high][cluster] += 1
            seen.by_card[combo.low][cluster] += 1
        for at in order[start:stop]:
            add_apart(&seen, sweep.combos[at], sweep.halves[sweep.combos[at].index])
        start = stop
    for combo in sweep.combos[:count]:
        add_apart(&seen, combo, sweep.met[combo.index])


cdef void write_equities(const RiverSweep* sweep, uint8_t* points, int32_t* halves) noexcept nogil:
    cdef const int16_t* won = <const int16_t*>sweep.halves
    cdef const int16_t* met = <const int16_t*>sweep.met
    cdef float scale = FULL_BYTE / 2.0, half = 0.5
    cdef Py_ssize_t combo, i
    for i in range(COMBOS * CLUSTERS):  # IEEE 754 fixes every bit of this
        points[i] = <int>(won[i] * scale / (met[i] + (met[i] == 0)) + half)
    for combo in range(COMBOS):
        for i in range(CLUSTERS):
            halves[combo] += sweep.halves[combo][i]


def cluster_equities(cnp.ndarray rivers, cnp.ndarray clusters):
    """By river and combo: the equity against each cluster, and the halves against them all.

    A blocked combo has zeros. No seven cards may block a whole cluster.
    """
    cdef Py_ssize_t count = len(rivers), row
    cdef const uint8_t* boards = <uint8_t*>data(rivers, cnp.NPY_UINT8, count * BOARD_SIZE)
    cdef const uint8_t* cluster_of = <uint8_t*>data(clusters, cnp.NPY_UINT8, COMBOS)
    cdef cnp.ndarray points = np.zeros((count, COMBOS, CLUSTERS), np.uint8)
    cdef cnp.ndarray halves = np.zeros((count, COMBOS), np.int32)
    cdef list memory = []
    cdef RiverSweep* sweep = <RiverSweep*>allocate(memory, sizeof(RiverSweep))
    with nogil:
        for row in range(count):
            sweep_clusters(boards + row * BOARD_SIZE, cluster_of, sweep)
            write_equities(
                sweep,
                <uint8_t*>points.data + row * COMBOS * CLUSTERS,
                <int32_t*>halves.data + row * COMBOS,
            )
    return points, halves


@cython.final
cdef class Rivers:
    """Every combo's halves on every river, from which the earlier streets' histograms are read.

    `halves` has a row for each index of five cards, for the canonical board of that index.
    """

    cdef PreparedIndex indexer
    cdef cnp.ndarray table
    cdef const uint16_t* halves
    cdef uint8_t bin_of[MOST_HALVES + 1]
    cdef uint16_t relabelled[SUIT_CODES][COMBOS]

    def __init__(self, PreparedIndex indexer not None, cnp.ndarray halves):
        cdef int won, code, high, low
        self.indexer, self.table = indexer, halves
        self.halves = <uint16_t*>data(halves, cnp.NPY_UINT16, indexer.tables.size * COMBOS)
        for won in range(MOST_HALVES + 1):
            self.bin_of[won] = min(won * BINS // MOST_HALVES, BINS - 1)
        for code in range(SUIT_CODES):
            for high in range(CARDS):
                for low in range(high):
                    self.relabelled[code][combo_of(high, low)] = combo_of(
                        high & ~3 | code >> 2 * (high & 3) & 3, low & ~3 | code >> 2 * (low & 3) & 3
                    )

    cdef void add_river(
        self, const uint8_t* river, uint16_t (*counts)[BINS], int32_t* halves
    ) noexcept nogil:
        cdef uint64_t cards = bits_of_row(river, BOARD_SIZE)
        cdef int labels[SUITS]
        label_suits(cards, cards, labels)
        cdef const uint16_t* canonical = self.relabelled[
            labels[0] | labels[1] << 2 | labels[2] << 4 | labels[3] << 6
        ]
        cdef const uint16_t* row = self.halves
        row += COMBOS * index_of(&self.indexer.tables, river, BOARD_SIZE)
        cdef Py_ssize_t combo, won
        for combo in range(COMBOS):
            won = row[canonical[combo]]
            halves[combo] += won
            counts[combo][self.bin_of[won]] += 1

    cdef int add_runouts(
        self, uint8_t* river, int known, int below, uint16_t (*counts)[BINS], int32_t* halves
    ) noexcept nogil:
        """Complete the board in every way with cards under `below`. Returns how many there are."""
        cdef uint64_t gone = bits_of_row(river, known)
        cdef int card, runouts = 0
        if known == BOARD_SIZE:
            self.add_river(river, counts, halves)
            return 1
        for card in range(below):
            if not CARD_BITS[card] & gone:
                river[known] = card
                runouts += self.add_runouts(river, known + 1, card, counts, halves)
        return runouts

    def cumulative_histograms(self, cnp.ndarray boards, int runouts):
        """By board and combo: the cumulative histogram, and the halves of all its `runouts`."""
        cdef Py_ssize_t count = boards.shape[0], known = boards.shape[1], row, combo, i
        cdef const uint8_t* cards = <uint8_t*>data(boards, cnp.NPY_UINT8, count * known)
        cdef cnp.ndarray points = np.zeros((count, COMBOS, HISTOGRAM_WIDTH), np.uint8)
        cdef cnp.ndarray halves = np.zeros((count, COMBOS), np.int32)
        cdef list memory = []
        cdef size_t size = COMBOS * BINS * sizeof(uint16_t)
        cdef uint16_t (*counts)[BINS]
        counts = <uint16_t (*)[BINS]>allocate(memory, size)
        cdef uint8_t* point = <uint8_t*>points.data
        cdef uint8_t river[BOARD_SIZE]
        cdef uint8_t share_below[COMBOS]  # by the number of run-outs above
        cdef int above
        with nogil:
            for above in range(COMBOS):
                share_below[above] = (max(runouts - above, 0) * FULL_BYTE + runouts // 2) // runouts
            for row in range(count):
                for i in range(known):
                    river[i] = cards[row * known + i]
                memset(counts, 0, size)
                self.add_runouts(river, known, CARDS, counts, <int32_t*>halves.data + row * COMBOS)
                for combo in range(COMBOS):
                    # From the top, as the first bin also has the run-outs that the combo blocks.
                    above = 0
                    for i in reversed(range(BINS)):
                        point[i] = share_below[above]
                        above += counts[combo][i]
                    point += HISTOGRAM_WIDTH
        return points, halves
