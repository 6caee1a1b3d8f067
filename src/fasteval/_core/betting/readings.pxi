# What can be read from many hands, as arrays with a row for each.

cdef enum:  # where the parts of an observation begin
    HOLE_AT = 0
    BOARD_AT = 52
    STREET_AT = 104
    PRICES_AT = 108
    SEATS_AT = 112
    PER_SEAT = 5
    PER_ACTION = 6

cdef enum:
    ACTOR, BUTTON, STREET, POT, FOLDED


def by_hand(ManyHands hands, str name):
    """`folded` has a bit for each seat."""
    cdef int wanted = ("actor", "button", "street", "pot", "folded").index(name)
    cdef cnp.ndarray found = np.empty(hands.rows, np.int64)
    cdef int64_t* values = <int64_t*>cnp.PyArray_DATA(found)
    cdef const Betting* betting
    cdef Py_ssize_t row
    with hands.lock, nogil:
        for row in range(hands.rows):
            betting = &hands.play(row).betting
            if wanted == ACTOR:
                values[row] = hands.turns[row].actor
            elif wanted == BUTTON:
                values[row] = betting.button
            elif wanted == STREET:
                values[row] = betting.street
            elif wanted == POT:
                values[row] = betting.pot
            elif wanted == FOLDED:
                values[row] = betting.dealt & ~betting.live
    return found


def by_seat(ManyHands hands, str name):
    cdef bint wants_bets = ("stacks", "bets").index(name)
    cdef cnp.ndarray found = np.empty((hands.rows, hands.seats), np.int64)
    cdef int64_t* values = <int64_t*>cnp.PyArray_DATA(found)
    cdef const Seat* seats
    cdef Py_ssize_t row, at
    with hands.lock, nogil:
        for row in range(hands.rows):
            seats = hands.play(row).betting.seats
            for at in range(hands.seats):
                values[row * hands.seats + at] = seats[at].bet if wants_bets else seats[at].stack
    return found


def holes(ManyHands hands):
    cdef int size = hands.rules.hole_size, seat
    cdef cnp.ndarray found = np.full((hands.rows, hands.seats, size), NO_CARD, np.uint8)
    cdef uint8_t* target = <uint8_t*>cnp.PyArray_DATA(found)
    cdef const Play* play
    cdef Py_ssize_t row
    with hands.lock, nogil:
        for row in range(hands.rows):
            play = hands.play(row)
            for seat in range(hands.seats):
                if play.betting.dealt >> seat & 1:
                    memcpy(target, hole_in(play.cards, &play.betting, seat, size), size)
                target += size
    return found


def boards(ManyHands hands):
    cdef cnp.ndarray found = np.empty((hands.rows, BOARD_SIZE), np.uint8)
    cdef uint8_t* target = <uint8_t*>cnp.PyArray_DATA(found)
    cdef Py_ssize_t row
    cdef int i, size
    with hands.lock, nogil:
        for row in range(hands.rows):
            size = cards_on(hands.play(row).betting.street)
            for i in range(BOARD_SIZE):
                target[row * BOARD_SIZE + i] = hands.play(row).cards[i] if i < size else NO_CARD
    return found


def legal(ManyHands hands):
    """Three rows: what a call costs, the least raise and the most."""
    cdef cnp.ndarray found = np.empty((3, hands.rows), np.int64)
    cdef int64_t* values = <int64_t*>cnp.PyArray_DATA(found)
    cdef Turn turn
    cdef Py_ssize_t row
    with hands.lock, nogil:
        for row in range(hands.rows):
            turn = hands.turns[row]
            values[row] = turn.owed
            values[hands.rows + row] = turn.raises.least
            values[2 * hands.rows + row] = turn.raises.most
    return found


def menu(ManyHands hands, cnp.ndarray fractions):
    cdef Py_ssize_t count = len(fractions), width = count + 3, row, i
    cdef const double* parts = <double*>data(fractions, cnp.NPY_DOUBLE, count)
    cdef cnp.ndarray all_actions = np.empty((hands.rows, width), np.int64)
    cdef cnp.ndarray all_allowed = np.empty((hands.rows, width), bool)
    cdef int64_t* actions = <int64_t*>cnp.PyArray_DATA(all_actions)
    cdef uint8_t* allowed = <uint8_t*>cnp.PyArray_DATA(all_allowed)
    cdef Turn turn
    cdef bint can_raise
    with hands.lock, nogil:
        for row in range(hands.rows):
            turn = hands.turns[row]
            can_raise = turn.raises.most > 0
            actions[0], allowed[0] = FOLD, turn.owed > 0
            actions[1], allowed[1] = CALL, True
            for i in range(count):
                actions[2 + i], allowed[2 + i] = pot_raise(turn, parts[i]), can_raise
            actions[width - 1], allowed[width - 1] = turn.raises.most, can_raise
            actions += width
            allowed += width
    return all_actions, all_allowed


def feature_count(seats, history):
    return SEATS_AT + PER_SEAT * seats + PER_ACTION * history


cdef inline void observe_hand(
    const Play* play, int seat, int hole_size, float* features
) noexcept nogil:
    """Into zeros, in the layout that docs/game.md gives."""
    cdef const Betting* betting = &play.betting
    cdef const uint8_t* hole = hole_in(play.cards, betting, seat, hole_size)
    cdef double unit = 1.0 / betting.sizes.min_bet
    cdef int i, _
    for i in range(hole_size):
        features[HOLE_AT + hole[i]] = 1
    for i in range(cards_on(betting.street)):
        features[BOARD_AT + play.cards[i]] = 1
    features[STREET_AT + betting.street] = 1
    features[PRICES_AT] = betting.pot * unit
    features[PRICES_AT + 1] = betting.owed * unit
    features[PRICES_AT + 2] = betting.raises.least * unit
    features[PRICES_AT + 3] = betting.raises.most * unit
    features += SEATS_AT
    for _ in range(betting.seat_count):
        features[0] = betting.seats[seat].stack * unit
        features[1] = betting.seats[seat].bet * unit
        features[2] = betting.seats[seat].total * unit
        features[3] = betting.live >> seat & 1
        features[4] = seat == betting.button
        features += PER_SEAT
        seat = seat + 1 if seat + 1 < betting.seat_count else 0


cdef inline void observe_actions(
    const Play* play, int seat, Py_ssize_t history, float* features
) noexcept nogil:
    """Into zeros, the latest first."""
    cdef double unit = 1.0 / play.betting.sizes.min_bet
    cdef int seats = play.betting.seat_count
    cdef int64_t entry
    cdef Py_ssize_t i
    for i in range(min(history, play.log.count)):
        entry = play.log.entries[play.log.count - 1 - i]
        features[<int>kind_of(entry)] = 1
        features[3] = bet_of(entry) * unit
        features[4] = seat_of(entry) - seat + seats * (seat_of(entry) < seat)
        features[5] = street_of(entry)
        features += PER_ACTION


def observe(ManyHands hands, cnp.ndarray out, Py_ssize_t history, int viewer=NOBODY):
    """As each actor sees its hand, or else as a viewer does that is dealt into them all."""
    cdef Py_ssize_t width = feature_count(hands.seats, history), row
    cdef float* features = <float*>data(out, cnp.NPY_FLOAT, hands.rows * width)
    cdef const Play* play
    cdef int seat
    with hands.lock, nogil:
        for row in range(hands.rows):
            play = hands.play(row)
            seat = play.betting.actor if viewer == NOBODY else viewer
            memset(features, 0, width * sizeof(float))
            if seat != NOBODY:
                observe_hand(play, seat, hands.rules.hole_size, features)
                observe_actions(play, seat, history, features + width - PER_ACTION * history)
            features += width
