# What a history says has happened. To Python, an event is a kind, a seat, a value and a line.

cdef enum Kind:
    # Those up to SITS_OUT have a seat.
    ANTE, SMALL_BLIND, BIG_BLIND, DEAD_BLIND, LATE_BLIND, STRADDLE
    FOLDS, FOLDS_IN_TURN, CALLS, ADDS, TOTALS, RAISES_TO
    IS_DEALT, HERO_HOLDS, HOLDS, SHOWS, HIDES, MUCKS
    RETURNED, WON, WON_IN_SUMMARY, CASHED_OUT, SIDE_WIN, SIDE_LOSS, BUTTON, ALL_IN, SITS_OUT
    FLOP_CARDS, TURN_CARD, RIVER_CARD, BOARD_CARDS, LATER_BOARD
    POT, ROUNDED_POT, FEE, HOUSE_MONEY, CANCELLED, DEALT
    LEVEL_SMALL, LEVEL_BIG, LEVEL_ANTE, LEVEL_IS_BETS, NO_SMALL_BLIND

KINDS = {
    "ante": ANTE,
    "small_blind": SMALL_BLIND,
    "big_blind": BIG_BLIND,
    "dead": DEAD_BLIND,
    "post": LATE_BLIND,  # a newcomer's: live up to the big blind, and dead beyond it
    "straddle": STRADDLE,  # by the seat's total
    "fold": FOLDS,  # at any time, as sites allow
    "fold_in_turn": FOLDS_IN_TURN,
    "call": CALLS,  # by the chips that it adds: 0 for a check, and None if they are not stated
    "add": ADDS,  # a call, bet or raise, by the chips that it adds
    "total": TOTALS,  # the same, by the seat's total for the street
    "raise_to": RAISES_TO,
    "deal": IS_DEALT,  # a whole hole, with None for a card that was not seen
    "hero_cards": HERO_HOLDS,
    "hole": HOLDS,  # cards that the file tells, though the table may not have seen them
    "show": SHOWS,  # some or all of a hole
    "hides": HIDES,  # at the showdown
    "muck": MUCKS,  # the same, and gives up the pot
    "returned": RETURNED,
    "won": WON,
    "won_in_summary": WON_IN_SUMMARY,
    "cashed_out": CASHED_OUT,  # in place of the seat's share of the pots
    "side_win": SIDE_WIN,  # outside the pots, as is the next
    "side_loss": SIDE_LOSS,
    "button": BUTTON,
    "all_in": ALL_IN,
    "sits_out": SITS_OUT,
    "flop": FLOP_CARDS,  # which starts another run if it is dealt again, as do the next two
    "turn": TURN_CARD,
    "river": RIVER_CARD,
    "board": BOARD_CARDS,  # some more of them
    "later_board": LATER_BOARD,  # a whole one, if the hand was run more than once
    "pot": POT,
    "rounded_pot": ROUNDED_POT,
    "fee": FEE,
    "house_money": HOUSE_MONEY,
    "cancelled": CANCELLED,
    "dealt": DEALT,  # which marks the end of the posts
    "level_small": LEVEL_SMALL,
    "level_big": LEVEL_BIG,
    "level_ante": LEVEL_ANTE,
    "level_is_bets": LEVEL_IS_BETS,
    "no_small_blind": NO_SMALL_BLIND,
}
cdef dict KIND_NAMES = {kind: name for name, kind in KINDS.items()}
cdef tuple CARD_NAMES = tuple([card_name(card) for card in range(52)])
NO_SEAT = NOBODY

cdef enum:
    UNSEEN = 52  # a card
    UNSTATED = -1  # an amount
    MOST_CARDS = 15  # more than any hole or board may have
    MOST_LISTED = 64  # seats, with those that sit out

ctypedef struct Cards:
    uint8_t size
    uint8_t ids[MOST_CARDS]

ctypedef struct Event:
    Kind kind
    int seat
    int64_t line  # or its number among a PHH's actions
    int64_t chips
    Cards cards


cdef inline bint is_post(Kind kind) noexcept:
    return kind <= STRADDLE


cdef inline bint is_betting(Kind kind) noexcept:
    return FOLDS <= kind <= RAISES_TO


cdef inline bint is_street(Kind kind) noexcept:
    return FLOP_CARDS <= kind <= BOARD_CARDS


cdef inline void add_card(Cards* cards, int card) noexcept:
    if cards.size < MOST_CARDS:
        cards.ids[cards.size] = card
        cards.size += 1


cdef inline bint has_card(const Cards* cards, int card) noexcept:
    return memchr(cards.ids, card, cards.size) != NULL


cdef tuple as_tuple(const Cards* cards):
    return tuple([None if card == UNSEEN else card for card in cards.ids[:cards.size]])


cdef str as_text(const Cards* cards):
    """None if one of them was not seen."""
    if has_card(cards, UNSEEN):
        return None
    return "".join([CARD_NAMES[cards.ids[at]] for at in range(cards.size)])


cdef int set_value(Event* event, object value) except -1:
    if type(value) is tuple:
        for card in <tuple>value:
            add_card(&event.cards, UNSEEN if card is None else min(<uint8_t>card, UNSEEN))
    elif value is not None:
        event.chips = value
    return 0


cdef void* with_room(void* items, Py_ssize_t count, size_t size) except NULL:
    """For one more item. An array has room for 32 at first, and doubles whenever it is full."""
    if count == 0 or (count >= 32 and count & (count - 1) == 0):
        items = realloc(items, max(32, 2 * count) * size)
        if not items:
            raise MemoryError
    return items


cdef class Events:
    cdef Event* items
    cdef Py_ssize_t count

    def __dealloc__(self):
        free(self.items)

    cdef Event* add(self, Kind kind, int seat, int64_t line) except NULL:
        if not (0 if kind <= SITS_OUT else NOBODY) <= seat < MOST_LISTED:
            raise IndexError(seat)
        self.items = <Event*>with_room(self.items, self.count, sizeof(Event))
        cdef Event* event = &self.items[self.count]
        event.kind, event.seat, event.line = kind, seat, line
        event.chips, event.cards.size = UNSTATED, 0
        self.count += 1
        return event

    cdef int add_copy(self, const Event* event) except -1:
        self.add(event.kind, event.seat, event.line)[0] = event[0]
        return 0

    cdef const Event* first(self, Kind kind) noexcept:
        for at in range(self.count):
            if self.items[at].kind == kind:
                return &self.items[at]
        return NULL

    @property
    def events(self):
        """A copy, which can be changed and set again."""
        return [
            (KIND_NAMES[event.kind], event.seat, value_of(&event), event.line)
            for event in self.items[:self.count]
        ]

    @events.setter
    def events(self, events):
        self.count = 0
        for kind, seat, value, line in events:
            set_value(self.add(KINDS[kind], seat, line), value)


cdef object value_of(const Event* event):
    if event.cards.size:
        return as_tuple(&event.cards)
    return None if event.chips == UNSTATED else event.chips
