# Plays a recorded hand's steps through the betting rules, and keeps track of its cards.


cdef int play_steps(Hand* hand, Events steps, Moves moves) except -1:
    cdef int64_t stacks[MAX_SEATS]
    for seat in range(hand.seats):
        stacks[seat] = stack_in_play(hand, seat)
        hand.players[seat].hole.size = hand.players[seat].overpaid = 0
    hand.seen = hand.holes_told = hand.hidden = hand.mucked = hand.last_to_muck = 0
    hand.last_betting = hand.last_bettors = hand.boards[0].size = 0
    hand.runs = 1
    begin(&hand.betting, &hand.structure, stacks, hand.seats, hand.seats - 1)
    log_posts(hand, moves)
    for at in range(steps.count):
        if steps.items[at].seat >= hand.seats:
            raise IndexError(steps.items[at].seat)
        play_step(hand, &steps.items[at], moves)
    find_costs(hand)
    mark_passes(hand, moves)
    log_shows(hand, steps, moves)
    return 0


cdef int play_step(Hand* hand, const Event* step, Moves moves) except -1:
    cdef Betting* betting = &hand.betting
    cdef int seat = step.seat
    if step.kind == BOARD_CARDS:
        deal_board(hand, step, moves)
    elif is_street(step.kind):
        deal_street(hand, step, moves)
    elif step.kind == LATER_BOARD:
        run_again(hand, step)
    elif step.kind == FOLDS and seat != betting.actor:
        # A player who folds in advance can still get a walk.
        if betting.live >> seat & 1 and is_several(betting.live):
            log_move(hand, FOLDED, seat, moves)
            withdraw(betting, seat)
    elif step.kind in (FOLDS, FOLDS_IN_TURN):
        take_turn(hand, step)
        log_and_act(hand, FOLD, moves)
    elif step.kind == CALLS:
        call(hand, step, betting.owed if step.chips == UNSTATED else step.chips, moves)
    elif step.kind == ADDS:
        bet_to(hand, step, betting.seats[seat].bet + step.chips, moves)
    elif step.kind == TOTALS:
        bet_to(hand, step, step.chips, moves)
    elif step.kind == RAISES_TO:
        raise_to(hand, step, step.chips, moves)
    elif step.kind == IS_DEALT:
        deal_hole(hand, step)
    elif step.kind in (HERO_HOLDS, HOLDS, SHOWS):
        add_to_hole(hand, step)
    elif step.kind == HIDES:
        hand.hidden |= 1 << seat
    elif step.kind == MUCKS:
        muck(hand, step)
    return 0


cdef int take_turn(Hand* hand, const Event* step) except -1:
    if step.seat != hand.betting.actor:
        broken("out_of_turn", step)
    if hand.boards[0].size != cards_on(hand.betting.street):
        broken("short_flop", step)
    if hand.betting.street != hand.last_betting:
        hand.last_betting, hand.last_bettors = hand.betting.street, 0
    hand.last_bettors |= 1 << step.seat
    return 0


cdef int call(Hand* hand, const Event* step, int64_t chips, Moves moves) except -1:
    """Sites take chips that the rules do not ask for, from a seat that faces only all-ins."""
    cdef Betting* betting = &hand.betting
    cdef bint is_alone = betting.able == 1 << step.seat and is_several(betting.live)
    cdef bint may_overpay = is_alone and betting.owed <= chips <= betting.seats[step.seat].stack
    if betting.actor == NOBODY and may_overpay:
        hand.players[step.seat].overpaid += chips
        return 0
    take_turn(hand, step)
    if chips != betting.owed and not may_overpay:
        broken("wrong_call", step, chips)
    hand.players[step.seat].overpaid += chips - betting.owed
    return log_and_act(hand, CALL, moves)


cdef int bet_to(Hand* hand, const Event* step, int64_t total, Moves moves) except -1:
    if total > hand.betting.price and hand.betting.actor != NOBODY:
        return raise_to(hand, step, total, moves)
    return call(hand, step, total - hand.betting.seats[step.seat].bet, moves)


cdef int raise_to(Hand* hand, const Event* step, int64_t total, Moves moves) except -1:
    take_turn(hand, step)
    if total <= CALL or not is_legal(turn_of(&hand.betting), total):
        broken("wrong_raise", step, total)
    return log_and_act(hand, total, moves)


cdef int see(Hand* hand, const Event* step, int card) except -1:
    cdef uint64_t bit = 0 if card == UNSEEN else CARD_BITS[card]
    if bit & (hand.seen | hand.missing):
        broken("dealt_twice" if bit & hand.seen else "not_in_deck", step, card)
    hand.seen |= bit
    return 0


cdef int deal_hole(Hand* hand, const Event* step) except -1:
    if hand.holes_told >> step.seat & 1:
        broken("second_hole", step)
    if step.cards.size != hand.hole_size:
        broken("wrong_hole_size", step, step.cards.size)
    return add_to_hole(hand, step)


cdef int add_to_hole(Hand* hand, const Event* step) except -1:
    cdef Cards* hole = &hand.players[step.seat].hole
    for card in step.cards.ids[:step.cards.size]:
        if card != UNSEEN and not has_card(hole, card):
            see(hand, step, card)
            add_card(hole, card)
    if max(step.cards.size, hole.size) > hand.hole_size:
        broken("other_cards", step)
    hand.holes_told |= 1 << step.seat
    return 0


cdef int muck(Hand* hand, const Event* step) except -1:
    if hand.betting.actor != NOBODY or not (is_over(&hand.betting) or is_run_out(&hand.betting)):
        broken("early_muck", step)
    hand.mucked |= 1 << step.seat
    if hand.betting.live >> step.seat & 1:
        hand.last_to_muck = step.seat
    return 0


cdef int add_to_board(Hand* hand, Cards* board, const Event* step) except -1:
    for card in step.cards.ids[:step.cards.size]:
        see(hand, step, card)
        add_card(board, card)
    return 0


cdef int deal_board(Hand* hand, const Event* step, Moves moves) except -1:
    add_to_board(hand, &hand.boards[0], step)
    while hand.boards[0].size > cards_on(hand.betting.street):
        if hand.betting.actor != NOBODY or is_over(&hand.betting):
            broken("out_of_turn", step)
        next_street(&hand.betting)
    if step.cards.size:
        log_move(hand, DEALT_BOARD, 0, moves).amount = step.cards.size
    return 0


cdef int deal_street(Hand* hand, const Event* step, Moves moves) except -1:
    """A street that was dealt before belongs to another run."""
    cdef int street = 1 + <int>step.kind - <int>FLOP_CARDS
    if hand.boards[0].size < cards_on(street):
        return deal_board(hand, step, moves)
    for run in range(1, hand.runs):
        if hand.boards[run].size == cards_on(street - 1):
            return add_to_board(hand, &hand.boards[run], step)
    return add_to_board(hand, new_run(hand, step, cards_on(street - 1)), step)


cdef Cards* new_run(Hand* hand, const Event* step, int shared) except NULL:
    """Its board has so many cards of the first."""
    if hand.runs == MOST_RUNS:
        broken("many_runs", step, MOST_RUNS)
    cdef Cards* board = &hand.boards[hand.runs]
    board[0] = hand.boards[0]
    board.size = min(board.size, shared)
    hand.runs += 1
    return board


cdef bint start_alike(const Cards* one, const Cards* other, int size) noexcept:
    return min(one.size, other.size) >= size and not memcmp(one.ids, other.ids, size)


cdef int run_again(Hand* hand, const Event* step) except -1:
    """Another whole board, whose first streets may be those of the first."""
    cdef int street = RIVER
    while not start_alike(&step.cards, &hand.boards[0], cards_on(street)):
        street -= 1
    for card in step.cards.ids[cards_on(street):step.cards.size]:
        see(hand, step, card)
    new_run(hand, step, 0)[0] = step.cards
    return 0


cdef void find_costs(Hand* hand) noexcept:
    cdef int64_t totals[MAX_SEATS]
    cdef Pots pots
    cdef Player* player
    for seat in range(hand.seats):
        totals[seat] = hand.betting.seats[seat].total
    build_pots(&pots, hand.seats, hand.betting.live, totals, 0)
    hand.pot = hand.structure.sizes.house_money
    for seat in range(hand.seats):
        player = &hand.players[seat]
        player.refund = pots.refund * (seat == pots.by_bet[hand.seats - 1])
        player.cost = stack_in_play(hand, seat) - hand.betting.seats[seat].stack - player.refund
        hand.pot += player.cost
