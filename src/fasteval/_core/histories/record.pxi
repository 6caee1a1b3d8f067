# The one record of a hand, of which every result and table is a view.

cdef tuple LIMITS = ("no", "pot", "fixed")


@cython.final
@cython.no_gc
cdef class HandRecord:
    """A reader fills it in as far as it gets, and then it is played and settled.

    It takes amounts in chips, and gives them in the file's units. Lists are by seat.
    """

    cdef public str file, hand, site, variant, currency, hero, tournament
    cdef public object time
    cdef public str venue, number  # the site and its number for the hand, even if that is in PHH
    cdef public str identity  # the same for every copy of the hand
    cdef public str status, cause
    cdef public str source  # a PHH's own text, as a file of one hand
    cdef public list action_texts  # of a PHH
    cdef public bint names_limit
    cdef public int64_t possible_cap  # where the site names none: the most that a seat put in
    cdef readonly list players
    cdef readonly Moves moves  # None unless it was played
    cdef Hand state
    cdef Rules rules
    cdef Events told, steps

    def __init__(self, str file not None):
        self.file, self.hand, self.status = file, "", ""
        self.names_limit, self.state.rake = True, NAN

    cdef int seat(self, object variant, list players) except -1:
        if not 2 <= len(players) <= MAX_SEATS or self.players is not None:
            raise IndexError(len(players))
        self.players, self.rules = players, rules_of(variant)
        self.state.seats, self.state.hole_size = len(players), self.rules.hole_size
        self.state.payments.fees = self.state.payments.pot = UNSTATED
        self.state.missing = self.rules.ranking.missing
        return 0

    def take_transcript(self, Transcript told not None, list order not None, game, customs):
        """For a site's hand. `order` has the seats that take part, which all have chips."""
        cdef Hand* hand = &self.state
        self.seat(game.variant, [told.names[at] for at in order])
        cdef int unit = 100 if self.currency in ("chips", "play", None) and are_whole(told) else 1
        hand.places, hand.cap = 2 * (unit == 1), <int64_t>game.cap // unit
        hand.structure.sizes.limit = <Limit><int>LIMITS.index(game.limit)
        self.possible_cap //= unit
        seat_in_order(hand, told, order, unit)
        try:
            level = <int64_t>game.big_blind // unit
            read_forced_bets(hand, told, level, customs.late_small_blind_is_live)
        except BrokenRule:
            self.players = None
            raise
        read_payments(hand, told, customs, self.currency == "chips")
        hand.rake = NAN if hand.payments.fees == UNSTATED else hand.payments.fees
        self.told, self.steps = told, steps_to_play(hand, told)
        cdef const Event* dealt = told.first(HERO_HOLDS)
        if dealt and self.hero is None:
            self.hero = self.players[dealt.seat]

    def take_script(self, variant, structure, list players, stacks, int places, big_blind, steps):
        """For a hand that states its forced bets. Every seat has chips."""
        if not 0 <= places < len(CHIPS):
            raise IndexError(places)
        self.seat(variant, players)
        read_structure(structure, &self.state.structure)
        self.state.places, self.state.big_blind = places, big_blind
        for seat in range(self.state.seats):
            self.state.players[seat].stack = stacks[seat]
        self.told = self.steps = Events()
        self.steps.events = steps

    def take_payments(self, winnings, finishing_stacks, fees, side_bets):
        """After `take_script`. Each may be None, and the first two may hold parts of a chip."""
        cdef Payments* payments = &self.state.payments
        cdef Player* player
        payments.has_winnings, payments.has_side_bets = bool(winnings), bool(side_bets)
        payments.has_finishing_stacks, payments.may_omit_fees = bool(finishing_stacks), True
        payments.fees = UNSTATED if fees is None else fees
        self.state.rake = NAN if fees is None else fees
        for seat in range(self.state.seats):
            player = &self.state.players[seat]
            player.stated = winnings[seat] if winnings else 0
            player.side_bet = side_bets[seat] if side_bets else 0
            ending = finishing_stacks[seat] if finishing_stacks else None
            player.finishing_stack = NAN if ending is None else ending
        for chips in (*(winnings or ()), *(finishing_stacks or ())):
            if isinstance(chips, Decimal):
                places = min(-chips.normalize().as_tuple().exponent, 15)
                payments.split_places = max(payments.split_places, places)

    def play(self):
        """From the start. Raises BrokenRule."""
        cdef Moves moves = Moves.__new__(Moves)
        if self.steps is None:
            raise ValueError("there is nothing to play")
        self.moves = None
        play_steps(&self.state, self.steps, moves)
        self.moves = moves

    def settle(self):
        """For a whole hand. Returns the audit's verdict, or raises Differs."""
        if self.moves is None or self.told is None:
            raise ValueError("there is nothing to settle")
        told, self.told, self.steps = self.told, None, None
        self.state.is_awarded = award_pots(&self.state, self.rules)
        verdict = audit(&self.state, told)
        if has_allin_value(&self.state):
            adjust_all_in(&self.state, self.rules)
        return verdict

    def money(self, int64_t chips):
        return whole_money(&self.state, chips)

    # How it was set up

    @property
    def places(self):
        """A chip is 10 ** -places of the file's unit."""
        return self.state.places

    @property
    def big_blind(self):
        return whole_money(&self.state, self.state.big_blind) if self.players else None

    @property
    def limit(self):
        return LIMITS[<int>self.state.structure.sizes.limit]

    @limit.setter
    def limit(self, name):
        self.state.structure.sizes.limit = <Limit><int>LIMITS.index(name)

    @property
    def cap(self):
        """In chips, or 0."""
        return self.state.cap

    @cap.setter
    def cap(self, int64_t chips):
        self.state.cap = max(0, chips)

    @property
    def stacks(self):
        """None where one is unknown."""
        cdef const Hand* hand = &self.state
        if not self.players:
            return None
        return [
            whole_money(hand, hand.players[seat].stack) if is_stack_known(hand, seat) else None
            for seat in range(hand.seats)
        ]

    @property
    def blinds(self):
        """In chips, as `Structure` has them, and then the big blind."""
        cdef const Hand* hand = &self.state
        return (*[hand.structure.blinds[entry] for entry in range(hand.seats)], hand.big_blind)

    @property
    def forced_bets(self):
        """In chips: the least and the big bet, the live and the dead antes, and house money."""
        cdef const Structure* forced = &self.state.structure
        entries = range(self.state.seats)
        return (
            (forced.sizes.min_bet, forced.sizes.big_bet),
            [forced.antes[<int>at] for at in entries],
            [forced.dead_antes[<int>at] + forced.late_antes[<int>at] for at in entries],
            forced.sizes.house_money,
        )

    # How it was played

    @property
    def betting(self):
        """As it stands, which is where a rule was broken if one was."""
        cdef HandBetting copy = HandBetting.__new__(HandBetting)
        copy.betting = self.state.betting
        return copy

    @property
    def is_complete(self):
        return self.moves is not None and is_complete(&self.state)

    @property
    def is_cut_off(self):
        """Whether it lacks its payments."""
        return self.state.payments.are_cut_off

    @property
    def holes(self):
        """As text, or None where a card is unknown."""
        cdef const Hand* hand = &self.state
        cdef int known = whole_holes(hand)
        if self.moves is None:
            return None
        return [
            as_text(&hand.players[seat].hole) if known >> seat & 1 else None
            for seat in range(hand.seats)
        ]

    @property
    def board(self):
        """The first, likewise."""
        return None if self.moves is None else as_text(&self.state.boards[0])

    @property
    def cards(self):
        """The known cards of each hole, and each run's board."""
        cdef const Hand* hand = &self.state
        holes = [as_tuple(&hand.players[seat].hole) for seat in range(hand.seats)]
        return holes, [as_tuple(&hand.boards[run]) for run in range(hand.runs)]

    @property
    def showdown(self):
        """Whether each seat reached one."""
        cdef int seats = at_showdown(&self.state)
        return [<bint>(seats >> seat & 1) for seat in range(self.state.seats)]

    @property
    def mucked(self):
        """The seats that gave up the pot at the showdown."""
        return seats_in(self.state.mucked)

    def all_moves(self):
        """With the dealer's, in chips: verb, seat, amount, total, is_in_turn and could_raise."""
        cdef Moves moves = self.moves or Moves()
        return [
            (VERBS[m.verb], m.seat, m.amount, m.total, <bint>m.is_in_turn, <bint>m.could_raise)
            for m in moves.items[:moves.count]
        ]

    # What was paid. Each is None where it is unknown.

    @property
    def is_settled(self):
        return self.state.is_settled

    @property
    def fees(self):
        """Those that are stated."""
        cdef int64_t fees = self.state.payments.fees
        return None if fees == UNSTATED else whole_money(&self.state, fees)

    @property
    def stated_winnings(self):
        cdef const Hand* hand = &self.state
        if not hand.payments.has_winnings or hand.payments.are_cut_off:
            return None
        return [money(hand, hand.players[seat].stated) for seat in range(hand.seats)]

    @property
    def side_payments(self):
        """The part of each seat's winnings that came from no pot."""
        cdef const Hand* hand = &self.state
        if hand.is_settled and (hand.payments.has_side_bets or hand.payments.cashed_out):
            return [money(hand, hand.players[seat].side_payment) for seat in range(hand.seats)]
        if hand.payments.has_side_bets:
            return [money(hand, hand.players[seat].side_bet) for seat in range(hand.seats)]
        return None

    @property
    def finishing_stacks(self):
        """By the rules, before fees."""
        cdef const Hand* hand = &self.state
        if not hand.is_awarded:
            return None
        return [
            whole_money(hand, player.stack + player.due - player.cost)
            if player.stack != most_chips else None
            for player in self.state.players[:hand.seats]
        ]

    @property
    def rake(self):
        return None if isnan(self.state.rake) else money(&self.state, self.state.rake)

    @property
    def won(self):
        cdef const Hand* hand = &self.state
        if not hand.is_settled:
            return None
        return [money(hand, hand.players[seat].won) for seat in range(hand.seats)]

    @property
    def allin_won(self):
        cdef const Hand* hand = &self.state
        cdef double unit = 10.0 ** hand.places
        if not hand.is_settled:
            return None
        return [hand.players[seat].allin_won / unit for seat in range(hand.seats)]

    @property
    def rake_paid(self):
        cdef const Hand* hand = &self.state
        cdef double unit = 10.0 ** hand.places
        if isnan(hand.rake) or not self.is_complete or hand.payments.are_cut_off:
            return None
        return [rake_share(hand, seat) / unit for seat in range(hand.seats)]

    def packed(self):
        """For a worker to hand over what it has settled. It is no format to store."""
        cdef size_t size = sizeof(Hand) - (MAX_SEATS - self.state.seats) * sizeof(Player)
        return (
            self.file, self.hand, self.site, self.venue, self.time, self.variant, self.currency,
            self.hero, self.tournament, self.identity, self.status, self.cause, self.players,
            self.number, (<char*>&self.state)[:size],
            None if self.moves is None else self.moves.packed(),
        )

    @staticmethod
    def unpacked(tuple packed):
        cdef HandRecord self = HandRecord.__new__(HandRecord)
        cdef bytes state, moves
        (
            self.file, self.hand, self.site, self.venue, self.time, self.variant, self.currency,
            self.hero, self.tournament, self.identity, self.status, self.cause, self.players,
            self.number, state, moves,
        ) = packed
        memcpy(&self.state, <char*>state, min(<size_t>len(state), sizeof(Hand)))
        if moves is not None:
            self.moves = Moves()
            self.moves.unpack(moves)
        return self


cdef double rake_share(const Hand* hand, int seat) noexcept:
    """In proportion to what the seat put in."""
    cdef int64_t put_in = hand.pot - hand.structure.sizes.house_money
    return hand.rake * hand.players[seat].cost / put_in if put_in else 0
