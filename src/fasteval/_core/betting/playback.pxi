# Plays a recorded hand's steps through the betting rules, and keeps track of its cards.


cdef dict STREETS = {"flop": 1, "turn": 2, "river": 3}


class BrokenRule(Exception):
    """Its arguments are a code, and a number if the code needs one. `step` is at fault."""


cdef class StepPlayer:
    """A card that was not seen is None. The kinds of step are those of `histories._script`."""

    cdef readonly HandBetting betting
    cdef readonly dict holes  # the known cards of each seat that has any
    cdef readonly tuple board
    cdef readonly list later_boards, mucked
    cdef readonly list overpaid  # by seat: chips that it did not owe, and that nobody could match
    cdef readonly int last_betting  # the street
    cdef object variant, stacks
    cdef Betting* state
    cdef int hole_size, last_bettors
    cdef uint64_t seen, missing

    def __init__(self, stacks, structure, variant):
        """Every seat has chips, and the last has the button."""
        self.betting = HandBetting(stacks, len(stacks) - 1, structure)
        self.state, self.stacks = &self.betting.betting, stacks
        self.variant, self.hole_size = variant, variant.hole_size
        self.holes, self.board, self.later_boards, self.mucked = {}, (), [], []
        self.overpaid = [0] * self.state.seat_count
        for card in variant.missing:
            self.missing |= 1ULL << <int>card

    @property
    def last_live_bettors(self):
        """The live seats that acted on the last street with any betting."""
        return seats_in(self.last_bettors & self.state.live)

    @property
    def costs(self):
        """By seat: what it put in and did not get back uncalled."""
        refunds = self.betting.refunds
        return [
            self.stacks[seat] - self.state.seats[seat].stack - refunds[seat]
            for seat in range(self.state.seat_count)
        ]

    def only_winner(self):
        """The seat that takes every pot, or None if there is none or that is not plain to see."""
        cdef uint8_t cards[BOARD_SIZE + MAX_SEATS * MAX_HOLE_SIZE]
        cdef int64_t paid[MAX_SEATS]
        cdef int seat, at
        if not is_several(self.state.live):
            return lowest_bit(self.state.live)
        if len(self.board) < BOARD_SIZE or None in self.board or self.later_boards:
            return None
        for at in range(BOARD_SIZE):
            cards[at] = self.board[at]
        for seat in seats_in(self.state.live):
            if len(hole := self.holes.get(seat, ())) != self.hole_size:
                return None
            for at in range(self.hole_size):
                cards[BOARD_SIZE + seat * self.hole_size + at] = hole[at]
        find_payouts(self.state, rules_of(self.variant), cards, paid)
        refunds = self.betting.refunds
        winners = [seat for seat in range(self.state.seat_count) if paid[seat] > refunds[seat]]
        return winners[0] if len(winners) == 1 and winners[0] not in self.mucked else None

    def play_steps(self, steps):
        for step in steps:
            kind, seat, value, _ = <tuple?>step
            try:
                self.play_step(kind, seat, value)
            except BrokenRule as broken:
                broken.step = step
                raise

    cdef play_step(self, str kind, int seat, value):
        if kind in STREETS:
            self.deal_street(STREETS[kind], value)
        elif kind == "board":
            self.deal_board(value)
        elif kind == "later_board":
            self.run_again(value)
        elif not 0 <= seat < self.state.seat_count:
            raise IndexError(seat)
        elif kind == "fold" and seat != self.state.actor:
            if self.state.live != 1 << seat:  # a player who folds in advance can still get a walk
                withdraw(self.state, seat)
        elif kind in ("fold", "fold_in_turn"):
            self.take_turn(seat)
            act(self.state, FOLD)
        elif kind == "call":
            self.call(seat, value)
        elif kind == "add":
            self.bet_to(seat, self.state.seats[seat].bet + <int64_t>value)
        elif kind == "total":
            self.bet_to(seat, value)
        elif kind == "raise_to":
            self.raise_to(seat, value)
        elif kind == "show":
            self.show(seat, value)
        elif kind == "deal":
            self.deal(seat, value)
        elif kind == "muck":
            self.muck(seat)
        else:
            raise KeyError(kind)

    cdef take_turn(self, int seat):
        if seat != self.state.actor:
            raise BrokenRule("out_of_turn")
        if len(self.board) != cards_on(self.state.street):
            raise BrokenRule("short_flop")
        if self.state.street != self.last_betting:
            self.last_betting, self.last_bettors = self.state.street, 0
        self.last_bettors |= 1 << seat

    cdef call(self, int seat, stated):
        """Sites take chips that the rules do not ask for, from a seat that faces only all-ins."""
        cdef Betting* state = self.state
        cdef int64_t chips = state.owed if stated is None else stated
        cdef bint is_alone = state.able == 1 << seat and is_several(state.live)
        cdef bint may_overpay = is_alone and state.owed <= chips <= state.seats[seat].stack
        if state.actor == NOBODY and may_overpay:
            self.overpaid[seat] += chips
            return
        self.take_turn(seat)
        if chips != state.owed:
            if not may_overpay:
                raise BrokenRule("wrong_call", chips)
            self.overpaid[seat] += chips - state.owed
        act(state, CALL)

    cdef bet_to(self, int seat, int64_t total):
        if total > self.state.price and self.state.actor != NOBODY:
            self.raise_to(seat, total)
        else:
            self.call(seat, total - self.state.seats[seat].bet)

    cdef raise_to(self, int seat, int64_t total):
        self.take_turn(seat)
        if total <= CALL or not is_legal(turn_of(self.state), total):
            raise BrokenRule("wrong_raise", total)
        act(self.state, total)

    cdef tuple see(self, tuple cards, tuple already):
        """Returns those that are known and new."""
        cdef tuple new = tuple([card for card in cards if card is not None and card not in already])
        cdef uint64_t bit
        for card in new:
            bit = 1ULL << (<int>card & 63)
            if bit & (self.seen | self.missing):
                raise BrokenRule("dealt_twice" if bit & self.seen else "not_in_deck", card)
            self.seen |= bit
        return new

    cdef deal(self, int seat, tuple cards):
        if seat in self.holes:
            raise BrokenRule("second_hole")
        self.holes[seat] = self.see(cards, ())
        if len(cards) != self.hole_size:
            raise BrokenRule("wrong_hole_size", len(cards))

    cdef show(self, int seat, tuple cards):
        cdef tuple hole = self.holes.get(seat, ())
        self.holes[seat] = hole = hole + self.see(cards, hole)
        if max(len(cards), len(hole)) > self.hole_size:
            raise BrokenRule("other_cards")

    cdef muck(self, int seat):
        if self.state.actor != NOBODY or not (is_over(self.state) or is_run_out(self.state)):
            raise BrokenRule("early_muck")
        self.mucked.append(seat)

    cdef deal_board(self, tuple cards):
        self.see(cards, ())
        self.board += cards
        while len(self.board) > cards_on(self.state.street):
            if self.state.actor != NOBODY or is_over(self.state):
                raise BrokenRule("out_of_turn")
            next_street(self.state)

    cdef deal_street(self, int street, tuple cards):
        """A street that was dealt before belongs to another run."""
        if len(self.board) < cards_on(street):
            return self.deal_board(cards)
        self.see(cards, ())
        for run, board in enumerate(self.later_boards):
            if len(board) == cards_on(street - 1):
                self.later_boards[run] = board + cards
                return
        self.later_boards.append(self.board[:cards_on(street - 1)] + cards)

    cdef run_again(self, tuple board):
        """Another whole board, whose first streets may be those of the first."""
        cdef int street = RIVER
        while board[:cards_on(street)] != self.board[:cards_on(street)]:
            street -= 1
        self.see(board[cards_on(street):], ())
        self.later_boards.append(board)
