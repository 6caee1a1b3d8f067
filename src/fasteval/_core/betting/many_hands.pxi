# Many hands, played a step at a time. A lock keeps two threads from changing them at once.

cdef extern from "compiler.h" nogil:
    void prefetch(const void* address) noexcept

cdef enum:
    CACHE_LINE = 64
    EARLY = 8  # how many hands early a hand is fetched from memory

ctypedef struct Play:  # one hand of a batch
    Log log
    Raked raked
    bint is_reported  # whether a step has returned its result
    uint8_t cards[CARDS]  # as hole_in reads them
    Betting betting

cdef enum:  # the facts of a hand that has ended, which the seats' totals and net chips follow
    ROW, DEALT, LIVE, LAST_STREET, DEAD_MONEY, DEAD_MONEY_SEAT, RAKE, REFUND, FACTS

ENDING_FACTS = "row", "dealt", "live", "street", "dead_money", "dead_money_seat", "rake", "refund"


@cython.final
@cython.no_gc_clear  # __dealloc__ reads the memory
cdef class ManyHands:
    """Made from checked settings. Every row must be dealt before any is read."""

    cdef char* plays  # each without the seats that it does not have
    cdef Py_ssize_t play_size
    # A small copy of what most passes read, so that only a step and a deal go through the plays.
    cdef Turn* turns
    cdef bint has_full_logs
    cdef Py_ssize_t rows
    cdef int seats
    cdef Rules rules
    cdef Structure structure
    cdef Rake rake
    cdef int64_t* stacks  # that each hand starts with
    # The hands that the last step reported, kept apart since they may be dealt again.
    cdef Py_ssize_t ended
    cdef cnp.ndarray ended_facts, ended_cards
    cdef object memory, lock

    def __cinit__(self, cnp.ndarray stacks, cnp.ndarray buttons, structure, variant, rake, cap):
        cdef Py_ssize_t rows = stacks.shape[0], row
        cdef const int64_t* first = <int64_t*>data(buttons, cnp.NPY_INT64, rows)
        self.seats = min(stacks.shape[1], MAX_SEATS)
        self.stacks = <int64_t*>data(stacks, cnp.NPY_INT64, rows * self.seats)
        self.rules, self.lock = rules_of(variant), Lock()
        read_structure(structure, &self.structure)
        self.rake, self.has_full_logs = Rake(rake, cap), True
        self.ended_facts = np.empty((rows, FACTS + 2 * self.seats), np.int64)
        self.ended_cards = np.empty((rows, CARDS), np.uint8)
        self.play_size = sizeof(Play) - (MAX_SEATS - self.seats) * sizeof(Seat)
        cdef cnp.ndarray plays = np.zeros(rows * self.play_size + sizeof(Play), np.uint8)
        cdef cnp.ndarray turns = np.zeros((rows, sizeof(Turn)), np.uint8)
        self.plays, self.turns = <char*>cnp.PyArray_DATA(plays), <Turn*>cnp.PyArray_DATA(turns)
        self.rows, self.memory = rows, (plays, turns, stacks)
        for row in range(rows):
            self.play(row).betting.button = first[row]

    def __dealloc__(self):
        cdef Py_ssize_t row
        for row in range(self.rows):
            free(self.play(row).log.entries)

    cdef inline Play* play(self, Py_ssize_t row) noexcept nogil:
        return <Play*>(self.plays + row * self.play_size)

    cdef inline void fetch(self, Py_ssize_t row) noexcept nogil:
        cdef Py_ssize_t line
        for line in range(self.play_size // CACHE_LINE + 1):
            prefetch(<char*>self.play(row) + line * CACHE_LINE)

    cdef void advance(self, Py_ssize_t row) noexcept nogil:
        """Go on to the next decision, or else pay the pots."""
        cdef Play* play = self.play(row)
        cdef Betting* betting = &play.betting
        cdef int64_t paid[MAX_SEATS]
        cdef int seat
        move_on(betting)
        if betting.actor == NOBODY:
            find_payouts(betting, self.rules, play.cards, paid)
            if self.rake.share:
                play.raked = take_rake(betting, self.rake, paid)
            for seat in range(self.seats):
                betting.seats[seat].stack += paid[seat]
            clear_round(betting, betting.street)
            betting.pot = 0
        self.turns[row] = turn_of(betting)

    cdef void take_action(self, Py_ssize_t row, int64_t action) noexcept nogil:
        """It must be legal, and there must be room for it."""
        cdef Play* play = self.play(row)
        cdef Betting* betting = &play.betting
        cdef int seat = betting.actor
        act(betting, action)
        note(&play.log, action, seat, betting.street, betting.seats[seat].bet)
        self.has_full_logs |= play.log.count == play.log.room
        self.advance(row)

    cdef void report(self, Py_ssize_t row, int64_t* net) noexcept nogil:
        """Give the net chips of a hand that is over, and keep how it ended."""
        cdef Play* play = self.play(row)
        cdef const Betting* betting = &play.betting
        cdef int seat, seats = self.seats, count = play.log.count
        cdef int64_t* facts = <int64_t*>cnp.PyArray_DATA(self.ended_facts)
        facts += self.ended * (FACTS + 2 * seats)
        facts[ROW], facts[DEALT], facts[LIVE] = row, betting.dealt, betting.live
        facts[LAST_STREET] = street_of(play.log.entries[count - 1]) if count else 0
        facts[DEAD_MONEY], facts[DEAD_MONEY_SEAT] = betting.dead_money, betting.dead_money_seat
        facts[RAKE], facts[REFUND] = play.raked.chips, play.raked.refund
        for seat in range(seats):
            net[seat] = betting.seats[seat].stack - self.stacks[row * seats + seat]
            facts[FACTS + seat], facts[FACTS + seats + seat] = betting.seats[seat].total, net[seat]
        memcpy(<uint8_t*>cnp.PyArray_DATA(self.ended_cards) + self.ended * CARDS, play.cards, CARDS)
        play.is_reported = True
        self.ended += 1

    def deal(self, cnp.ndarray rows, cnp.ndarray cards, cnp.ndarray new_stacks=None):
        """Start these hands afresh. The button moves in those that were dealt before."""
        cdef Py_ssize_t count = len(rows), width = cards.shape[1], i
        cdef const Py_ssize_t* chosen = <Py_ssize_t*>data(rows, cnp.NPY_INTP, count)
        cdef const uint8_t* dealt = <uint8_t*>data(cards, cnp.NPY_UINT8, count * width)
        cdef const int64_t* given = NULL
        cdef int64_t* stacks
        cdef Play* play
        cdef int button, seated, seat
        if new_stacks is not None:
            given = <int64_t*>data(new_stacks, cnp.NPY_INT64, count * self.seats)
        with self.lock, nogil:
            for i in range(count):
                self.fetch(chosen[min(i + EARLY, count - 1)])
                play, stacks = self.play(chosen[i]), self.stacks + chosen[i] * self.seats
                button, seated = play.betting.button, play.betting.dealt
                if given:
                    seated = 0
                    for seat in range(self.seats):
                        stacks[seat] = given[i * self.seats + seat]
                        seated |= (stacks[seat] > 0) << seat
                if seated:
                    button = next_of(seated, button)
                play.log.count, play.is_reported = 0, False
                memcpy(play.cards, dealt + i * width, min(width, CARDS))
                begin(&play.betting, &self.structure, stacks, self.seats, button)
                self.advance(chosen[i])

    def step(self, cnp.ndarray actions, cnp.ndarray net):
        """Fill zeros with the results. Returns -1, or the first illegal row and changes nothing."""
        cdef const int64_t* chosen = <int64_t*>data(actions, cnp.NPY_INT64, self.rows)
        cdef int64_t* won = <int64_t*>data(net, cnp.NPY_INT64, self.rows * self.seats)
        cdef Py_ssize_t row
        cdef Play* play
        with self.lock, nogil:
            for row in range(self.rows):
                if self.turns[row].actor != NOBODY and not is_legal(self.turns[row], chosen[row]):
                    with gil:
                        return row
            if self.has_full_logs:
                for row in range(self.rows):
                    make_room(&self.play(row).log)
            self.has_full_logs, self.ended = False, 0
            for row in range(self.rows):
                if row + 2 * EARLY < self.rows:
                    self.fetch(row + 2 * EARLY)
                    play = self.play(row + EARLY)
                    prefetch(play.log.entries + play.log.count)
                    prefetch(self.stacks + (row + EARLY) * self.seats)
                play = self.play(row)
                if play.betting.actor != NOBODY:
                    self.take_action(row, chosen[row])
                if play.betting.actor == NOBODY and not play.is_reported:
                    self.report(row, won + row * self.seats)
        return -1

    def endings(self):
        """The facts and cards of the hands that the last step reported."""
        with self.lock:
            return self.ended_facts[:self.ended].copy(), self.ended_cards[:self.ended].copy()

    def records(self, Py_ssize_t start, Py_ssize_t stop):
        """How these hands began and were played. Their actions follow one another in one array."""
        cdef Py_ssize_t rows = stop - start, row, i, total = 0
        cdef const Play* play
        found = {
            "buttons": np.empty(rows, np.uint8),
            "cards": np.empty((rows, CARDS), np.uint8),
            "are_reported": np.empty(rows, np.uint8),
            "action_counts": np.empty(rows, np.int32),
        }
        cdef uint8_t* buttons = <uint8_t*>cnp.PyArray_DATA(found["buttons"])
        cdef uint8_t* cards = <uint8_t*>cnp.PyArray_DATA(found["cards"])
        cdef uint8_t* are_reported = <uint8_t*>cnp.PyArray_DATA(found["are_reported"])
        cdef cnp.int32_t* counts = <cnp.int32_t*>cnp.PyArray_DATA(found["action_counts"])
        cdef int64_t* actions
        with self.lock:
            for row in range(rows):
                play = self.play(start + row)
                buttons[row], are_reported[row] = play.betting.button, play.is_reported
                memcpy(cards + row * CARDS, play.cards, CARDS)
                counts[row] = play.log.count
                total += play.log.count
            found["actions"] = np.empty(total, np.int64)
            actions = <int64_t*>cnp.PyArray_DATA(found["actions"])
            for row in range(rows):
                for i in range(counts[row]):
                    actions[i] = action_of(self.play(start + row).log.entries[i])
                actions += counts[row]
        return found

    def restore(self, cnp.ndarray action_counts, cnp.ndarray actions, cnp.ndarray are_reported):
        """Bring hands that have just been dealt to where their records end."""
        cdef Py_ssize_t total = len(actions), at = 0, row, _
        cdef const cnp.int32_t* counts = <cnp.int32_t*>data(action_counts, cnp.NPY_INT32, self.rows)
        cdef const int64_t* taken = <int64_t*>data(actions, cnp.NPY_INT64, total)
        cdef const uint8_t* reported = <uint8_t*>data(are_reported, cnp.NPY_UINT8, self.rows)
        cdef Play* play
        for row in range(self.rows):
            play = self.play(row)
            for _ in range(counts[row]):
                if at == total or not is_legal(self.turns[row], taken[at]):
                    raise ValueError("the stored batch holds an illegal action")
                make_room(&play.log)
                self.take_action(row, taken[at])
                at += 1
            play.is_reported = reported[row]
