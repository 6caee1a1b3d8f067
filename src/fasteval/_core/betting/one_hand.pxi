# The betting of one hand, for Python.


@cython.final
cdef class HandBetting:
    """Made from checked settings. When a round ends, `actor` is None until the next street."""

    def __init__(self, stacks, int button, structure):
        cdef int64_t by_seat[MAX_SEATS]
        cdef Structure forced
        read_structure(structure, &forced)
        cdef int seat_count = read_amounts(stacks, by_seat)
        begin(&self.betting, &forced, by_seat, seat_count, button)

    def copy(self):
        cdef HandBetting twin = HandBetting.__new__(HandBetting)
        twin.betting = self.betting
        return twin

    @property
    def actor(self):
        return None if self.betting.actor == NOBODY else self.betting.actor

    @property
    def street(self):
        return self.betting.street

    @property
    def price(self):
        return self.betting.price

    @property
    def pot(self):
        return self.betting.pot

    @property
    def dead_money(self):
        return self.betting.dead_money

    @property
    def live(self):
        return seats_in(self.betting.live)

    @property
    def folded(self):
        return seats_in(self.betting.dealt & ~self.betting.live)

    @property
    def stacks(self):
        return tuple([self.betting.seats[seat].stack for seat in range(self.betting.seat_count)])

    @property
    def bets(self):
        return tuple([self.betting.seats[seat].bet for seat in range(self.betting.seat_count)])

    @property
    def totals(self):
        return tuple([self.betting.seats[seat].total for seat in range(self.betting.seat_count)])

    @property
    def is_over(self):
        return is_over(&self.betting)

    @property
    def to_call(self):
        """0 if nobody is to act."""
        return self.betting.owed

    def legal(self):
        """The fields of a Legal."""
        owed, least, most = self.betting.owed, self.betting.raises.least, self.betting.raises.most
        return not owed, owed, least or None, most or None

    def pot_raise(self, double fraction):
        return pot_raise(turn_of(&self.betting), fraction)

    def multiple_of(self, int64_t amount, double factor):
        """The legal total nearest to so many times an amount, or 0 if there is none."""
        return nearest(self.betting.raises, part_of(amount, factor))

    def act(self, int64_t action):
        """Returns whether it was legal. If not, nothing has changed."""
        if not is_legal(turn_of(&self.betting), action):
            return False
        act(&self.betting, action)
        return True

    def move_on(self):
        move_on(&self.betting)

    def final_stacks(self, bytes cards, variant):
        """For a hand that is over, from its board and then its holes."""
        cdef int64_t paid[MAX_SEATS]
        find_payouts(&self.betting, rules_of(variant), cards, paid)
        return tuple(
            [self.betting.seats[seat].stack + paid[seat] for seat in range(self.betting.seat_count)]
        )
