# Compares what the rules pay with what a record says was paid.

cdef double MOST_RAKE = 0.25  # of the pots, or one minimum bet if that is more
cdef double USUAL_RAKE = 0.055
cdef double ROUNDING = 0.0199  # of a chip: under two hundredths, in records that split one
cdef double NOISE = 1e-4  # of a chip, which doubles may add to parts of one


class Differs(Exception):
    """Its arguments are a code, the amounts by the rules, and those of the record."""


cdef str audit(Hand* hand, Events told):
    """The status, or "unknown_cards". A hand whose winnings can be told is then settled."""
    find_uncalled(hand)
    cdef bint is_stated = find_collected(hand, told)
    if not hand.is_awarded:
        return without_cards(hand, is_stated)
    if not is_stated:
        for seat in range(hand.seats):
            hand.players[seat].collected = hand.players[seat].due
        add_up_winnings(hand)
        return "no_record"
    check_pot(hand)
    if status := explain_gaps(hand):
        take_rest_as_rake(hand)
        add_up_winnings(hand)
        return status
    if paid_an_unseen_hand(hand):
        return without_cards(hand, is_stated)
    raise Differs("payouts", *both_results(hand))


cdef inline bint is_same(double one, double other) noexcept:
    return fabs(one - other) < NOISE


cdef inline int64_t stated_fees(const Hand* hand) noexcept:
    return max(hand.payments.fees, 0)


cdef double all_collected(const Hand* hand) noexcept:
    cdef double total = 0
    for seat in range(hand.seats):
        total += hand.players[seat].collected
    return total


cdef double all_stated(const Hand* hand) noexcept:
    cdef double total = 0
    for seat in range(hand.seats):
        total += hand.players[seat].stated
    return total


cdef int64_t all_uncalled(const Hand* hand) noexcept:
    cdef int64_t total = 0
    for seat in range(hand.seats):
        total += hand.players[seat].uncalled
    return total


cdef void take_rest_as_rake(Hand* hand) noexcept:
    if hand.payments.fees == UNSTATED:
        hand.rake = max(0, hand.pot - all_collected(hand))


cdef str without_cards(Hand* hand, bint is_stated):
    """The record's own winnings stand, if they went to live seats and add up."""
    cdef bint stand = is_stated and not hand.payments.cashed_out
    for seat in range(hand.seats):
        stand &= hand.betting.live >> seat & 1 or is_same(hand.players[seat].collected, 0)
    if stand and are_all_the_fees(hand, hand.pot - all_collected(hand)):
        take_rest_as_rake(hand)
        add_up_winnings(hand)
    return "unknown_cards"


cdef bint paid_an_unseen_hand(const Hand* hand) noexcept:
    cdef int unseen = contenders(hand) & ~whole_holes(hand)
    for seat in range(hand.seats):
        if unseen >> seat & 1 and not is_same(hand.players[seat].collected, 0):
            return is_several(contenders(hand))
    return False


cdef int find_uncalled(Hand* hand) except -1:
    cdef int64_t ours = 0, theirs = 0, refund
    cdef bint agree = True
    cdef Player* player
    for seat in range(hand.seats):
        player = &hand.players[seat]
        refund = player.refund + player.overpaid
        player.uncalled = 0 if hand.payments.has_returns else refund
        ours, theirs = ours + refund, theirs + player.returned
        agree &= refund == player.returned
    if hand.payments.has_returns and not agree:
        raise Differs("refund", [money(hand, ours)], [money(hand, theirs)])
    return 0


cdef bint find_collected(Hand* hand, Events told) except -1:
    """False if the record does not say."""
    if hand.payments.has_finishing_stacks and collect_from_stacks(hand):
        check_winnings(hand)
        return True
    if not hand.payments.has_winnings:
        return False
    cdef bint has_refunds = all_uncalled(hand) and are_refunds_in_winnings(hand, told)
    cdef Player* player
    for seat in range(hand.seats):
        player = &hand.players[seat]
        player.collected = player.stated - player.uncalled * has_refunds
    if hand.payments.cashed_out and hand.is_awarded:
        add_unpaid_shares(hand)
    return True


cdef bint collect_from_stacks(Hand* hand) noexcept:
    """A seat whose stack is unknown is taken to have had its due."""
    cdef int known = 0
    cdef Player* player
    for seat in range(hand.seats):
        player = &hand.players[seat]
        player.collected = player.due
        if is_stack_known(hand, seat) and not isnan(player.finishing_stack):
            player.collected = player.finishing_stack - player.stack + player.cost - player.side_bet
            known += 1
    return known > 0 if hand.is_awarded else known == hand.seats


cdef int check_winnings(const Hand* hand) except -1:
    """Against a PHH's finishing stacks. Winnings may count a refund, or a post that was dead."""
    cdef double extra
    cdef bint is_explained
    for seat in range(hand.seats if hand.payments.has_winnings else 0):
        extra = hand.players[seat].stated - hand.players[seat].collected
        is_explained = is_same(extra, 0) or is_same(extra, hand.players[seat].uncalled)
        for entry in range(hand.seats):
            blind = hand.structure.blinds[entry]
            is_explained |= blind < 0 and is_same(extra, -blind)
        if not is_explained:
            raise Differs("winnings", [], [])
    return 0


cdef bint are_refunds_in_winnings(const Hand* hand, Events told) noexcept:
    """Most sites have written it both ways."""
    cdef const Payments* payments = &hand.payments
    cdef int64_t refunds = all_uncalled(hand)
    cdef bint is_usual = payments.collects_refunds
    cdef double missing = hand.pot - stated_fees(hand) - all_stated(hand)  # if they are not
    cdef bint is_raked = hand.boards[0].size > 0 and refunds <= USUAL_RAKE * hand.pot
    if payments.cashed_out:
        return is_usual
    for seat in range(hand.seats):
        if hand.players[seat].stated < hand.players[seat].uncalled:
            return False
    if is_same(missing, 0):  # so a fee would have to equal the uncalled bet
        return is_usual and payments.may_omit_fees and is_raked
    if missing < 0:
        return is_usual or missing < -payments.rounding or refunds <= payments.rounding
    return is_usual or is_a_payout_the_refund(hand, told)


cdef bint is_a_payout_the_refund(const Hand* hand, Events told) noexcept:
    """One of several."""
    cdef int payouts = 0
    cdef bint is_found = False
    for event in told.items[:told.count]:
        if event.kind == WON:
            payouts += 1
            is_found |= event.chips == hand.players[event.seat].uncalled
    return is_found and payouts > 1


cdef void add_unpaid_shares(Hand* hand) noexcept:
    """The site keeps what those who cashed out have won. It is what the others left."""
    cdef double left = hand.pot - stated_fees(hand) - all_collected(hand), due = 0, share
    cdef Player* player
    for seat in range(hand.seats):
        due += hand.players[seat].due * (hand.payments.cashed_out >> seat & 1)
    for seat in range(hand.seats):
        player = &hand.players[seat]
        if hand.payments.cashed_out >> seat & 1 and player.due:
            share = floor(left * (player.due / due) + NOISE)
            player.collected += share
            left, due = left - share, due - player.due


cdef int check_pot(const Hand* hand) except -1:
    """Sites differ in whether it holds an uncalled bet that no line returns."""
    cdef const Payments* payments = &hand.payments
    cdef double ours = all_stated(hand) if payments.pot_is_net else hand.pot + all_uncalled(hand)
    cdef double other = hand.pot - stated_fees(hand) * payments.pot_is_net
    cdef double gap = min(fabs(ours - payments.pot), fabs(other - payments.pot))
    if payments.pot != UNSTATED and gap > payments.rounding:
        raise Differs("pot", [money(hand, ours)], [money(hand, payments.pot)])
    return 0


cdef bint are_all_the_fees(const Hand* hand, double taken) noexcept:
    cdef double unstated = taken - stated_fees(hand)
    if fabs(unstated) < ROUNDING + hand.payments.rounding:
        return True
    cdef double most = max(MOST_RAKE * hand.pot, hand.structure.sizes.min_bet)
    return hand.payments.may_omit_fees and 0 < unstated <= most


cdef str explain_gaps(const Hand* hand):
    """The status, if fees and odd chips explain how the two differ."""
    cdef int64_t fees = stated_fees(hand), pot = hand.pot
    cdef double taken = pot - all_collected(hand), gap, least, most, leeway
    cdef const Player* player
    cdef bint is_exact = is_same(taken, fees)
    for seat in range(hand.seats):
        player = &hand.players[seat]
        is_exact &= is_same(player.due - player.collected, fees * (player.due == pot))
    if is_exact:
        return "matched"  # there are no fees, or one winner paid them
    if not pot or not are_all_the_fees(hand, taken):
        return None
    # Sites take fees in the table's own chips, which can be as large as the big blind.
    cdef int64_t odd_chip = hand.big_blind if taken >= ROUNDING else 1
    is_exact = True
    for seat in range(hand.seats):
        player = &hand.players[seat]
        gap = player.due - player.collected
        if not player.due and is_same(gap, 0):
            continue
        # The winners of one pot share its fees. Sites differ in how they charge side pots.
        least, most = 0, min(taken, player.due)
        if not hand.has_side_pots:
            share = taken * (<double>player.due / pot)
            least, most = floor(share + NOISE), ceil(share - NOISE)
        leeway = <double>player.splits * odd_chip + hand.payments.rounding * (player.due > 0)
        if not least - leeway - NOISE <= gap <= most + leeway + NOISE:
            return None
        is_exact &= least - NOISE <= gap <= most + NOISE
    if taken - fees >= ROUNDING and hand.payments.may_omit_fees:
        return "rake"
    return "matched" if is_exact and fees and fabs(taken - fees) < ROUNDING else "odd_chip"


cdef tuple both_results(const Hand* hand):
    """As finishing stacks, if the record has those."""
    cdef const Player* player
    ours, theirs = [], []
    for seat in range(hand.seats):
        player = &hand.players[seat]
        kept = (player.stack - player.cost) * hand.payments.has_finishing_stacks
        ours.append(whole_money(hand, kept + player.due))
        theirs.append(money(hand, kept + player.collected))
    return ours, theirs
