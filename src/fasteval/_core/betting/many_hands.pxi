# Many hands, played a step at a time. A lock keeps two threads from changing them at once.

ctypedef struct Play:  # one hand of a batch
    int64_t* actions  # all that were taken, from which the hand can be played again
    Py_ssize_t taken, room
    bint is_reported  # whether a step has returned its result
    uint8_t cards[CARDS]  # as hole_in reads them
    Betting betting


cdef inline int make_room(Play* play) except -1 nogil:
    """For one more action. No rule bounds their number."""
    if play.taken < play.room:
        return 0
    cdef Py_ssize_t room = max(16, 2 * play.room)
    cdef void* larger = realloc(play.actions, room * sizeof(int64_t))
    if not larger:
        with gil:
            raise MemoryError
    play.actions, play.room = <int64_t*>larger, room
    return 0


@cython.final
@cython.no_gc_clear  # __dealloc__ reads the memory
cdef class ManyHands:
    """Made from checked settings. Every row must be dealt before any is read."""

    cdef Play* plays
    cdef Py_ssize_t rows
    cdef int seats
    cdef Rules rules
    cdef Structure structure
    cdef const int64_t* stacks  # that each hand starts with
    cdef object memory, lock

    def __cinit__(self, cnp.ndarray stacks, cnp.ndarray buttons, structure, variant):
        cdef Py_ssize_t rows = stacks.shape[0], row
        cdef const int64_t* first = <int64_t*>data(buttons, cnp.NPY_INT64, rows)
        self.seats = min(stacks.shape[1], MAX_SEATS)
        self.stacks = <int64_t*>data(stacks, cnp.NPY_INT64, rows * self.seats)
        self.rules, self.lock = rules_of(variant), Lock()
        read_structure(structure, &self.structure)
        cdef cnp.ndarray plays = np.zeros((rows, sizeof(Play)), np.uint8)
        self.plays, self.rows, self.memory = <Play*>cnp.PyArray_DATA(plays), rows, (plays, stacks)
        for row in range(rows):
            self.plays[row].betting.button = first[row]

    def __dealloc__(self):
        cdef Py_ssize_t row
        for row in range(self.rows):
            free(self.plays[row].actions)

    cdef void advance(self, Play* play) noexcept nogil:
        """Go on to the next decision, or else pay the pots."""
        cdef Betting* betting = &play.betting
        cdef int64_t paid[MAX_SEATS]
        cdef int seat
        move_on(betting)
        if betting.actor == NOBODY:
            find_payouts(betting, self.rules, play.cards, paid)
            for seat in range(self.seats):
                betting.seats[seat].stack += paid[seat]
            clear_round(betting, betting.street)
            betting.pot = 0

    cdef void take_action(self, Play* play, int64_t action) noexcept nogil:
        """It must be legal, and there must be room for it."""
        play.actions[play.taken] = action
        play.taken += 1
        act(&play.betting, action)
        self.advance(play)

    def deal(self, cnp.ndarray rows, cnp.ndarray cards):
        """Start these hands afresh. The button moves in those that were dealt before."""
        cdef Py_ssize_t count = len(rows), width = cards.shape[1], i
        cdef const Py_ssize_t* chosen = <Py_ssize_t*>data(rows, cnp.NPY_INTP, count)
        cdef const uint8_t* dealt = <uint8_t*>data(cards, cnp.NPY_UINT8, count * width)
        cdef const int64_t* stacks
        cdef Play* play
        cdef int button
        with self.lock, nogil:
            for i in range(count):
                play, stacks = &self.plays[chosen[i]], self.stacks + chosen[i] * self.seats
                button = play.betting.button
                if play.betting.dealt:
                    button = next_of(play.betting.dealt, button)
                play.taken, play.is_reported = 0, False
                memcpy(play.cards, dealt + i * width, min(width, CARDS))
                begin(&play.betting, &self.structure, stacks, self.seats, button)
                self.advance(play)

    def step(self, cnp.ndarray actions, cnp.ndarray net):
        """Fill zeros with the results. Returns -1, or the first illegal row and changes nothing."""
        cdef const int64_t* chosen = <int64_t*>data(actions, cnp.NPY_INT64, self.rows)
        cdef int64_t* won = <int64_t*>data(net, cnp.NPY_INT64, self.rows * self.seats)
        cdef Py_ssize_t row, cell
        cdef Play* play
        cdef int seat
        with self.lock, nogil:
            for row in range(self.rows):
                play = &self.plays[row]
                if play.betting.actor != NOBODY and not is_legal(&play.betting, chosen[row]):
                    with gil:
                        return row
                make_room(play)
            for row in range(self.rows):
                play = &self.plays[row]
                if play.betting.actor != NOBODY:
                    self.take_action(play, chosen[row])
                if play.betting.actor == NOBODY and not play.is_reported:
                    play.is_reported = True
                    for seat in range(self.seats):
                        cell = row * self.seats + seat
                        won[cell] = play.betting.seats[seat].stack - self.stacks[cell]
        return -1

    def record(self, Py_ssize_t row):
        """A hand's button, cards and actions, and whether its result has been returned."""
        cdef const Play* play = &self.plays[row]
        with self.lock:
            actions = [play.actions[i] for i in range(play.taken)]
            return play.betting.button, (<char*>play.cards)[:CARDS], actions, play.is_reported

    def restore(self, Py_ssize_t row, list actions, bint is_reported):
        """Bring a hand that has just been dealt to where its record ends."""
        cdef Play* play = &self.plays[row]
        for action in actions:
            if not is_legal(&play.betting, action):
                raise ValueError("the stored batch holds an illegal action")
            make_room(play)
            self.take_action(play, action)
        play.is_reported = is_reported
