# Sorts the events of a site's hand into what was paid and what there is to play.

cdef enum:
    MOST_ROUNDING = 2  # chips


cdef bint are_whole(Transcript told) except -1:
    """Whether no amount has hundredths."""
    for stack in told.stacks:
        if <int64_t>stack % 100:
            return False
    for event in told.items[:told.count]:
        if event.chips != UNSTATED and event.chips % 100:
            return False
    return True


cdef int seat_in_order(Hand* hand, Transcript told, list order, int unit) except -1:
    """Events get the new seats and the `unit` of chip. Those of other seats are dropped."""
    cdef int moved_to[MOST_LISTED]
    cdef int64_t stack
    cdef Py_ssize_t kept = 0
    memset(moved_to, NOBODY, sizeof(moved_to))
    for seat in range(hand.seats):
        moved_to[<uint8_t>order[seat] % MOST_LISTED] = seat
        stack = told.stacks[order[seat]]
        hand.players[seat].stack = stack if stack == most_chips else stack // unit
    for event in told.items[:told.count]:
        if event.seat == NOBODY or moved_to[event.seat] != NOBODY:
            event.seat = NOBODY if event.seat == NOBODY else moved_to[event.seat]
            event.chips = UNSTATED if event.chips == UNSTATED else event.chips // unit
            told.items[kept] = event
            kept += 1
    told.count = kept
    return 0


cdef int read_payments(Hand* hand, Events told, object customs, bint is_tournament) except -1:
    cdef Payments* payments = &hand.payments
    cdef bint is_paid = False
    for event in told.items[:told.count]:
        if event.kind == WON:
            hand.players[event.seat].stated += event.chips
            is_paid |= event.chips > 0
        elif event.kind == RETURNED:
            hand.players[event.seat].returned += event.chips
            payments.has_returns = True
        elif event.kind == CASHED_OUT:
            hand.players[event.seat].cash_out = event.chips
            payments.cashed_out |= 1 << event.seat
        elif event.kind in (SIDE_WIN, SIDE_LOSS):
            hand.players[event.seat].side_bet += event.chips * (1 if event.kind == SIDE_WIN else -1)
            payments.has_side_bets = True
        elif event.kind == POT:
            payments.pot = max(payments.pot, 0) + event.chips
        elif event.kind == FEE:
            payments.fees = max(payments.fees, 0) + event.chips
        elif event.kind == HOUSE_MONEY:
            hand.structure.sizes.house_money += event.chips

    fees = customs.fees
    cdef bint has_summary = fees != "unstated"
    if has_summary:
        payments.fees = max(payments.fees, 0)
    # A walk can be worth nothing.
    is_paid |= payments.pot == 0 or (payments.pot == UNSTATED and told.first(WON) != NULL)
    cdef bint lacks_pot = has_summary and payments.pot == UNSTATED and not told.first(ROUNDED_POT)
    payments.are_cut_off = not (is_paid or payments.cashed_out) or lacks_pot
    cdef bint may_omit_fees = fees == "partly stated" or payments.fees == UNSTATED
    payments.may_omit_fees = may_omit_fees and not is_tournament
    payments.has_winnings = True
    payments.collects_refunds, payments.pot_is_net = customs.collects_refunds, customs.pot_is_net
    payments.rounding = MOST_ROUNDING * (100 if is_tournament and hand.places else 1)
    return 0


cdef Events steps_to_play(const Hand* hand, Events told):
    """The hero's cards come first, and mucks last, as sites write them at any time."""
    cdef Events steps = Events()
    for event in told.items[:told.count]:
        if event.kind == HERO_HOLDS:
            steps.add_copy(&event)
    add_checks_of_a_bomb_pot(hand, told, steps)
    for event in told.items[:told.count]:
        if is_betting(event.kind) or is_street(event.kind) or event.kind in (HOLDS, SHOWS, HIDES):
            steps.add_copy(&event)
    for event in told.items[:told.count]:
        if event.kind == MUCKS and not hand.payments.are_cut_off:
            steps.add_copy(&event)
    return steps


cdef bint has_blinds(const Hand* hand) noexcept:
    for seat in range(hand.seats):
        if hand.structure.blinds[seat]:
            return True
    return False


cdef int add_checks_of_a_bomb_pot(const Hand* hand, Events told, Events steps) except -1:
    """It goes straight to the flop."""
    cdef int64_t paid[MAX_SEATS]
    if has_blinds(hand):
        return 0
    memset(paid, 0, sizeof(paid))
    for event in told.items[:told.count]:
        if is_post(event.kind):
            paid[event.seat] += event.chips
    for event in told.items[:told.count]:
        if is_street(event.kind):
            for seat in range(hand.seats):
                if hand.players[seat].stack > paid[seat]:
                    steps.add(CALLS, seat, event.line).chips = 0
        if is_street(event.kind) or is_betting(event.kind):
            break
    return 0
