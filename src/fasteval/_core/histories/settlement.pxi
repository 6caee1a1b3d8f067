# What the rules pay for a hand that was played back.


cdef bint award_pots(Hand* hand, Rules rules) noexcept:
    """Fills in what each seat is due. False if unknown cards hide who won."""
    cdef Contest contest
    cdef Standings standings
    cdef int64_t whole[MAX_SEATS]  # as if each run were for all of the pots
    cdef int first_wins[MAX_SEATS]  # seats, in the order in which they first won
    cdef int winners, won = 0, count = 0, pots = 0
    if not is_several(hand.betting.live):
        hand.players[lowest_bit(hand.betting.live)].due = hand.pot
        return True
    memset(whole, 0, sizeof(whole))
    for run in range(hand.runs):
        # A muck loses like an unseen hand. Where that leaves a pot undecided, it counts as a fold.
        if not (
            show_down(hand, rules, run, hand.betting.live, &contest, &standings)
            or show_down(hand, rules, run, contenders(hand), &contest, &standings)
        ):
            return False
        for pot in range(hand.seats):
            if not contest.pots.amounts[pot]:
                continue
            pay_pot(&contest, &standings, pot, hand.seats - 1, whole)
            winners = standings.winners[pot] | (standings.low_winners[pot] if rules.has_low else 0)
            pots += 1
            for seat in range(hand.seats):
                if winners >> seat & 1:
                    hand.players[seat].splits += count_bits(winners) > 1 or hand.runs > 1
                    if not won >> seat & 1:
                        first_wins[count], count, won = seat, count + 1, won | 1 << seat
    hand.has_side_pots = pots > hand.runs

    cdef int64_t odd_chips = hand.pot
    for seat in range(hand.seats):
        hand.players[seat].due = whole[seat] // hand.runs
        odd_chips -= hand.players[seat].due
    for seat in first_wins[:count]:  # an earlier run has the odd chip
        if odd_chips and whole[seat] % hand.runs:
            hand.players[seat].due += 1
            odd_chips -= 1
    return True


cdef bint show_down(
    const Hand* hand, Rules rules, int run, int live, Contest* contest, Standings* standings
) noexcept:
    """Ranks the hands of the `live` seats on one board, and says whether that decides every pot."""
    cdef const Cards* board = &hand.boards[run]
    cdef int shown = contenders(hand) & whole_holes(hand)
    for seat in range(hand.seats):
        if not shown >> seat & 1 and not hand.betting.seats[seat].total:
            live &= ~(1 << seat)
    if not live:
        return False
    cdef bint is_whole = board.size == BOARD_SIZE and not has_card(board, UNSEEN)
    set_contest(hand, rules, shown, live, board.ids, BOARD_SIZE * is_whole, contest)
    return not rank_hands(contest, hand.seats, standings)


cdef void set_contest(
    const Hand* hand, Rules rules, int shown, int live, const uint8_t* board, int board_size,
    Contest* contest
) noexcept:
    cdef int64_t totals[MAX_SEATS]
    cdef Spot* spot = &contest.spot
    contest.shown = shown
    spot.rules, spot.seats, spot.board_size, spot.gone = rules, 0, board_size, hand.missing
    for at in range(board_size):
        spot.board[at] = board[at]
        spot.gone |= CARD_BITS[board[at]]
    for seat in range(hand.seats):
        totals[seat] = hand.betting.seats[seat].total
        if shown >> seat & 1:
            for at in range(rules.hole_size):
                spot.holes[spot.seats][at] = hand.players[seat].hole.ids[at]
                spot.gone |= CARD_BITS[hand.players[seat].hole.ids[at]]
            spot.seats += 1
    cdef int64_t dead_money = hand.betting.dead_money + hand.structure.sizes.house_money
    build_pots(&contest.pots, hand.seats, live, totals, dead_money)


cdef bint has_allin_value(const Hand* hand) noexcept:
    """Whether betting ended before the river, and the cards that matter are known."""
    cdef int live = hand.betting.live, size = cards_on(hand.last_betting)
    if not is_several(live) or hand.last_betting == RIVER or has_card(&hand.boards[0], UNSEEN):
        return False
    # Trackers adjust no hand in which a later bet drove out all but a short all-in.
    if hand.last_betting > 0 and not is_several(hand.last_bettors & live):
        return False
    for run in range(1, hand.runs):
        if not start_alike(&hand.boards[run], &hand.boards[0], size):
            return False
    cdef int in_play = count_bits(whole_holes(hand)) * hand.hole_size + BOARD_SIZE
    if live & ~whole_holes(hand) or in_play > UNSEEN - count_bits(hand.missing):
        return False
    return hand.is_awarded and hand.is_settled and hand.pot > 0 and hand.boards[0].size >= size


cdef void adjust_all_in(Hand* hand, Rules rules) noexcept:
    """Known folded cards are dead, and each pot bears its share of the fees."""
    cdef Contest contest
    cdef double paid[MAX_SEATS]
    cdef double kept = all_collected(hand) / hand.pot
    cdef int size = cards_on(hand.last_betting), live = hand.betting.live
    cdef Player* player
    set_contest(hand, rules, whole_holes(hand), live, hand.boards[0].ids, size, &contest)
    if value_contest(&contest, hand.seats, paid):
        return
    for seat in range(hand.seats):
        player = &hand.players[seat]
        player.allin_won = (paid[seat] - player.refund) * kept - player.cost


cdef void add_up_winnings(Hand* hand) noexcept:
    cdef Player* player
    for seat in range(hand.seats):
        player = &hand.players[seat]
        player.side_payment = player.side_bet
        if hand.payments.cashed_out >> seat & 1:
            player.side_payment += player.cash_out - player.collected
        player.won = player.allin_won = player.collected - player.cost + player.side_payment
    hand.is_settled = True
