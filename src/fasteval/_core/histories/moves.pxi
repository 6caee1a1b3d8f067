# What the rules made of a hand's events: each post, action and deal, in order.

cdef enum Verb:
    POSTED, FOLDED, CHECKED, CALLED, BET, RAISED, SHOWED, MUCKED
    # The rest are nobody's choice, but PHH writes them.
    PASSED  # a bomb pot's check before the flop
    DEALT_BOARD  # its amount is the number of cards

VERBS = ("post", "fold", "check", "call", "bet", "raise", "show", "muck", "pass", "deal")

ctypedef struct Move:
    uint8_t verb, street, seat
    uint8_t is_all_in, is_in_turn
    uint8_t could_raise  # by the rules, and with an opponent who could answer
    int64_t amount  # what it adds
    int64_t total  # the seat's bet on the street afterwards
    int64_t pot  # beforehand


@cython.final
cdef class Moves:
    """Iterates over the players' own: each one's street, seat, verb, amount, total, pot, all-in."""

    cdef Move* items
    cdef Py_ssize_t count

    def __dealloc__(self):
        free(self.items)

    cdef Move* add(self, Verb verb, int street, int seat, int64_t pot) except NULL:
        self.items = <Move*>with_room(self.items, self.count, sizeof(Move))
        cdef Move* move = &self.items[self.count]
        memset(move, 0, sizeof(Move))
        move.verb, move.street, move.seat, move.pot = verb, street, seat, pot
        self.count += 1
        return move

    def __iter__(self):
        return iter([
            (m.street, m.seat, VERBS[m.verb], m.amount, m.total, m.pot, <bint>m.is_all_in)
            for m in self.items[:self.count]
            if m.verb < PASSED
        ])

    def __reduce__(self):
        return list, (list(self),)

    cdef bytes packed(self):
        return (<char*>self.items)[:self.count * sizeof(Move)] if self.count else b""

    cdef int unpack(self, bytes packed) except -1:
        cdef const Move* stored = <const Move*><char*>packed
        for move in stored[:len(packed) // sizeof(Move)]:
            self.add(POSTED, 0, 0, 0)[0] = move
        return 0


cdef Move* log_move(const Hand* hand, Verb verb, int seat, Moves moves) except NULL:
    """One that adds no chips."""
    cdef int64_t pot = hand.betting.pot + hand.structure.sizes.house_money
    cdef Move* move = moves.add(verb, hand.betting.street, seat, pot)
    move.total = hand.betting.seats[seat].bet
    return move


cdef int log_and_act(Hand* hand, int64_t action, Moves moves) except -1:
    cdef Betting* betting = &hand.betting
    cdef const Seat* seat = &betting.seats[betting.actor]
    cdef Verb verb = CALLED if betting.owed else CHECKED
    if action != CALL:
        verb = FOLDED if action == FOLD else RAISED if betting.price else BET
    cdef Move* move = log_move(hand, verb, betting.actor, moves)
    move.is_in_turn = True
    move.could_raise = betting.raises.most > 0 and most_matched(betting) > betting.price
    act(betting, action)
    move.amount, move.total, move.is_all_in = seat.bet - move.total, seat.bet, seat.stack == 0
    return 0


cdef int log_posts(const Hand* hand, Moves moves) except -1:
    """All that is not live counts as an ante. Those come first, and then the blinds."""
    cdef int64_t pot = hand.structure.sizes.house_money, chips
    cdef const Seat* posted
    cdef Move* move
    cdef int seat
    for is_blind in range(2):
        for entry in range(hand.seats):
            seat = 1 - entry if is_blind and hand.seats == 2 else entry
            posted = &hand.betting.seats[seat]
            ante = stack_in_play(hand, seat) - posted.stack - posted.bet
            chips = posted.bet if is_blind else ante
            if chips:
                move = moves.add(POSTED, 0, seat, pot)
                move.amount, move.total = chips, chips * is_blind
                move.is_all_in = not posted.stack and (is_blind or not posted.bet)
                pot += chips
    return 0


cdef void mark_passes(const Hand* hand, Moves moves) noexcept:
    """Without blinds, a first round of nothing but checks is that of a bomb pot."""
    if has_blinds(hand):
        return
    for move in moves.items[:moves.count]:
        if move.street == 0 and move.verb not in (POSTED, CHECKED):
            return
    for at in range(moves.count):
        if moves.items[at].street == 0 and moves.items[at].verb == CHECKED:
            moves.items[at].verb = PASSED


cdef int log_shows(const Hand* hand, Events steps, Moves moves) except -1:
    """One for each seat at the showdown, and for any other that showed its cards."""
    cdef int showdown = at_showdown(hand), shown = 0, left
    for step in steps.items[:steps.count]:
        if step.kind == SHOWS:
            shown |= 1 << step.seat
    left = showdown | shown
    cdef int evident = whole_holes(hand)  # as a seat that is paid must have shown
    for seat in range(hand.seats):
        evident |= (hand.players[seat].stated > 0) << seat
    shown |= showdown & evident & ~(hand.mucked | hand.hidden)
    cdef int order[MAX_SEATS]
    cdef int count = 0
    for step in steps.items[:steps.count]:
        if step.kind in (SHOWS, HIDES, MUCKS) and left >> step.seat & 1:
            order[count], count, left = step.seat, count + 1, left & ~(1 << step.seat)
    while left:
        order[count], count, left = lowest_bit(left), count + 1, left & (left - 1)
    for seat in order[:count]:
        moves.add(SHOWED if shown >> seat & 1 else MUCKED, hand.betting.street, seat, hand.pot)
    return 0
