# How a player plays: for each rate, the chances to do a thing and the times that it was done.

cdef enum Rate:
    VPIP, PFR, THREE_BET, FOLD_TO_THREE_BET, STEAL, CBET, FOLD_TO_CBET, WTSD, WSD, AGGRESSION
    RATE_COUNT

RATES = (
    "vpip", "pfr", "three_bet", "fold_to_three_bet", "steal", "cbet", "fold_to_cbet", "wtsd", "wsd",
    "aggression",
)

ctypedef struct Counts:
    int64_t chances[<int>RATE_COUNT]
    int64_t taken[<int>RATE_COUNT]

ctypedef struct Spread:  # by Welford's method
    double mean, squares


cdef inline void note(Counts* counts, Rate rate, bint is_chance, bint is_taken) noexcept:
    """For a rate that has one chance in a hand."""
    counts.chances[<int>rate] |= is_chance
    counts.taken[<int>rate] |= is_chance and is_taken


cdef void count_hand(
    const Hand* hand, Moves moves, int seat, bint is_late, Counts* counts
) noexcept:
    """`is_late` is whether the seat is one that can steal."""
    cdef int raises = 0, first_raiser = NOBODY, last_raiser = NOBODY  # before the flop
    cdef int flop_bets = 0
    cdef bint is_unopened = True, is_cbet = False, sees_flop = hand.boards[0].size > 0
    cdef bint bets, folds
    for move in moves.items[:moves.count]:
        if not FOLDED <= move.verb <= RAISED:
            continue
        # Some sites let a call of an all-in be written as a raise, though nobody can answer it.
        bets, folds = move.verb >= BET and move.could_raise, move.verb == FOLDED
        if move.seat == seat and move.street == 0:
            note(counts, VPIP, True, move.verb >= CALLED)
            note(counts, PFR, True, bets)
            note(counts, THREE_BET, raises == 1 and move.could_raise, bets)
            note(counts, FOLD_TO_THREE_BET, raises == 2 and first_raiser == seat, folds)
            note(counts, STEAL, is_late and is_unopened and move.is_in_turn, bets)
            sees_flop &= not folds
        elif move.seat == seat:
            if move.street == 1:
                note(counts, CBET, last_raiser == seat and flop_bets == 0, bets)
                note(counts, FOLD_TO_CBET, is_cbet and flop_bets == 1, folds)
            counts.chances[<int>AGGRESSION] += move.verb != CHECKED
            counts.taken[<int>AGGRESSION] += bets

        is_unopened &= folds
        if bets and move.street == 0:
            first_raiser = first_raiser if raises else move.seat
            raises, last_raiser = raises + 1, move.seat
        elif bets and move.street == 1:
            is_cbet, flop_bets = move.seat == last_raiser, flop_bets + 1
    cdef bint shows_down = at_showdown(hand) >> seat & 1
    note(counts, WTSD, sees_flop, shows_down)
    note(counts, WSD, shows_down, hand.players[seat].collected > NOISE)


cdef inline void add_to_spread(Spread* spread, double value, int64_t count) noexcept:
    cdef double change = value - spread.mean
    spread.mean += change / count
    spread.squares += change * (value - spread.mean)


cdef tuple per_100(Spread spread, int64_t count):
    """The mean and its standard error."""
    error = sqrt(spread.squares / (count - 1) / count) if count > 1 else NAN
    return 100 * spread.mean, 100 * error


@cython.final
cdef class Tally:
    """One player's hands, added up."""

    cdef readonly int64_t hands
    cdef Counts counts
    cdef double won, allin_won, rake  # in hundredths, so that cents add up exactly
    cdef Spread blinds, allin_blinds

    def add(self, HandRecord record not None, int seat, bint is_late):
        """A tournament's amounts count in big blinds."""
        cdef const Hand* hand = &record.state
        if not hand.is_settled or not 0 <= seat < hand.seats:
            raise IndexError(seat)
        cdef Counts counts
        memset(&counts, 0, sizeof(Counts))
        count_hand(hand, record.moves, seat, is_late, &counts)
        for rate in range(<int>RATE_COUNT):
            self.counts.chances[rate] += counts.chances[rate]
            self.counts.taken[rate] += counts.taken[rate]

        cdef const Player* player = &hand.players[seat]
        cdef double unit = 10.0 ** hand.places if record.tournament is None else hand.big_blind
        self.hands += 1
        self.won += 100 * player.won / unit
        self.allin_won += 100 * player.allin_won / unit
        self.rake += 0 if isnan(hand.rake) else 100 * rake_share(hand, seat) / unit
        add_to_spread(&self.blinds, player.won / hand.big_blind, self.hands)
        add_to_spread(&self.allin_blinds, player.allin_won / hand.big_blind, self.hands)

    @property
    def counts_by_rate(self):
        """The times and the chances of each of RATES."""
        return [(self.counts.taken[at], self.counts.chances[at]) for at in range(<int>RATE_COUNT)]

    @property
    def results(self):
        """Winnings, the same adjusted, the rake, and each of the two in bb/100 with its error."""
        return (
            self.won / 100, self.allin_won / 100, self.rake / 100,
            *per_100(self.blinds, self.hands), *per_100(self.allin_blinds, self.hands),
        )
