# Metropolis sampling, from one fair deal for each batch. simd/sample/metropolis.h has the method.

CHAIN_COUNT = CHAINS


@cython.final
cdef class MetropolisSampler(Sampler):
    """Each seat gets `first_offers` of another hole to begin with, and `offers` for each trial."""

    cdef Dealer dealer
    cdef Chains chains

    def __init__(
        self, question, list order, list twins, Dealer dealer not None, list cycles,
        double first_offers, double offers
    ):
        Sampler.__init__(self, question, order, twins)
        cdef Chains* chains = &self.chains
        self.dealer, chains.rules, chains.seats = dealer, self.spot.rules, self.seats
        chains.first_offers, chains.offers = first_offers, offers
        chains.gone = sum([1 << card for card in question.spot.board + question.spot.dead])
        chains.board, chains.board_size = self.spot.board, self.spot.board_size
        for at in range(self.seats):
            fill_proposals(&chains.proposals[at], cycles[at].cards, cycles[at].weights, chains.gone)

    cdef void play_batch(self, uint64_t counter, int trials, Estimate* estimates) noexcept nogil:
        cdef size_t slots[MAX_SEATS]
        cdef Tally tally
        self.dealer.deal(slots, &counter)
        kernels().play_chains(kernels(), &self.chains, slots, counter, trials, &tally)
        add_tally(estimates, &tally, self.twins, self.seats)


cdef int fill_proposals(
    Proposals* proposals, cnp.ndarray combos, cnp.ndarray weights, uint64_t gone
) except -1:
    cdef int i, side, card, size = min(len(combos), MOST_SLOTS)
    cdef const uint8_t* cards = <uint8_t*>data(combos, cnp.NPY_UINT8, 2 * size)
    cdef const double* slot_weights = <double*>data(weights, cnp.NPY_DOUBLE, size)
    cdef double heaviest = weights.max()
    proposals.size, proposals.is_weighted = size, weights.min() < heaviest
    for i in range(size + GROUP):
        proposals.chances[i] = <uint32_t>(ceil(slot_weights[i % size] / heaviest * 2.0 ** 32) - 1)
        for side in range(2):
            card = cards[i % size * 2 + side]
            proposals.cards[side][i] = card - count_bits(gone & (1ULL << card) - 1)
    return 0
