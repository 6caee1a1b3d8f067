# Makes a betting structure of the antes and blinds that a site's hand shows.

cdef inline bint is_newcomers(
    const Event* post, const Event* big, bint late_small_is_live
) noexcept:
    """For a post that is not the small blind itself."""
    if post.kind == SMALL_BLIND:
        return late_small_is_live
    return post.kind == LATE_BLIND or (post.kind == BIG_BLIND and post != big)


cdef int read_forced_bets(
    Hand* hand, Events told, int64_t level, bint late_small_is_live
) except -1:
    """`level` is the header's big blind, or 0."""
    cdef Structure* forced = &hand.structure
    cdef const Event* big = told.first(BIG_BLIND)
    cdef const Event* first_small = told.first(SMALL_BLIND)
    cdef const Event* small = first_small if not big or first_small < big else NULL
    cdef const Event* post
    cdef int64_t late[MAX_SEATS]
    cdef int late_seats = 0
    memset(late, 0, sizeof(late))
    for at in range(told.count):
        post = &told.items[at]
        if not is_post(post.kind):
            continue
        if post.chips > hand.players[post.seat].stack:
            broken("large_post", post)
        if post.kind == ANTE:
            forced.antes[post.seat] += post.chips
        elif post == small or post == big or post.kind == STRADDLE:
            forced.blinds[post.seat] = post.chips
        elif is_newcomers(post, big, late_small_is_live):
            late[post.seat] += post.chips
            late_seats |= 1 << post.seat
        else:
            forced.dead_antes[post.seat] += post.chips

    cdef int64_t big_blind = big.chips if big else 0, live
    cdef int seat = big_blinds_seat(hand, small, big, level)
    if seat != NOBODY and forced.antes[seat] + forced.blinds[seat] >= hand.players[seat].stack:
        # The others must still call a whole big blind.
        big_blind = max(big_blind, level or (2 * first_small.chips if first_small else 0))
        forced.blinds[seat] = max(forced.blinds[seat], big_blind)
    big_blind = big_blind or level or largest_post(hand)
    for seat in range(hand.seats):
        if late_seats >> seat & 1:
            live = max(0, min(late[seat], big_blind - forced.blinds[seat]))
            forced.blinds[seat] = -forced.blinds[seat] - live
            forced.dead_antes[seat] += late[seat] - live
    bury_a_lone_ante(hand)
    if hand.seats == 2:
        put_the_button_first(forced)
    forced.sizes.min_bet, forced.sizes.big_bet = big_blind, 2 * big_blind
    forced.sizes.is_recorded = forced.has_two_blinds = True
    hand.big_blind = big_blind
    return 0


cdef int big_blinds_seat(
    const Hand* hand, const Event* small, const Event* big, int64_t level
) noexcept:
    """No line may post it, if an ante has taken all of its chips."""
    if big or not (small or level):
        return big.seat if big else NOBODY
    cdef int seat = ((small.seat if small else hand.seats == 2) + 1) % hand.seats
    return seat if hand.structure.antes[seat] == hand.players[seat].stack else NOBODY


cdef int64_t largest_post(const Hand* hand) noexcept:
    cdef int64_t largest = 1
    for seat in range(hand.seats):
        largest = max(largest, hand.structure.blinds[seat], hand.structure.antes[seat])
    return largest


cdef void bury_a_lone_ante(Hand* hand) noexcept:
    """One that a seat pays for the whole table is dead."""
    cdef int paying = 0, seat
    for seat in range(hand.seats):
        paying |= (hand.structure.antes[seat] != 0) << seat
    if paying and not is_several(paying):
        seat = lowest_bit(paying)
        hand.structure.dead_antes[seat] += hand.structure.antes[seat]
        hand.structure.antes[seat] = 0


cdef void put_the_button_first(Structure* forced) noexcept:
    forced.antes[0], forced.antes[1] = forced.antes[1], forced.antes[0]
    forced.dead_antes[0], forced.dead_antes[1] = forced.dead_antes[1], forced.dead_antes[0]
    forced.blinds[0], forced.blinds[1] = forced.blinds[1], forced.blinds[0]
