# A site's hand as its file tells it: the seats in the order listed, and the events.

cdef enum:
    LONGEST_OPENING = LONGEST // 2  # bytes

MOST_LISTED_SEATS = MOST_LISTED


@cython.final
@cython.no_gc
cdef class Transcript(Events):
    """Amounts are in hundredths. An event's seat is an index of the lists."""

    cdef public list names, numbers, stacks
    cdef public int64_t button  # its seat's number, or 0
    cdef readonly tuple fault  # the line and the cause of the first value that could not be read
    cdef readonly bytes stack_shape  # of the first seat's, which may show a currency
    cdef bytes text
    cdef Text rest
    cdef Py_ssize_t lines_read
    cdef list seat_lines

    def __init__(self, bytes text not None = b""):
        self.names, self.numbers, self.stacks, self.seat_lines = [], [], [], []
        self.text, self.rest = text, text_of(text)

    def read_opening(self):
        """The lines before the seats, without spare space, and the shape of their digits."""
        cdef Text written, rest = self.rest, unnumbered
        cdef Line opening
        opening.size = 0
        while rest.start < rest.end:
            written = unnumbered = take_line(&rest)
            if self.lines_read and take_seat_number(&unnumbered) != UNSTATED:
                break
            self.rest, self.lines_read = rest, self.lines_read + 1
            if written.start < written.end and opening.size < LONGEST_OPENING:
                written.end = min(written.end, written.start + LONGEST_OPENING - 1)
                append(&opening, written.start, written.end)
                opening.text[opening.size] = b"\n"
                opening.shape[opening.size] = b"\n"
                opening.size += 1
        size = max(0, opening.size - 1)
        for at in range(size):  # it holds no cards
            opening.shape[at] = b"2" if is_digit(opening.text[at]) else opening.text[at]
        return opening.text[:size].decode("utf-8", "ignore"), opening.shape[:size]

    def read_seats(self, Shapes shapes not None):
        """The `shapes` are those of what follows a name, whose one field is the stack."""
        cdef Text written, rest = self.rest
        cdef Py_ssize_t index = self.lines_read
        cdef int64_t number
        while rest.start < rest.end:
            written = take_line(&rest)
            if written.start < written.end:
                if (number := take_seat_number(&written)) == UNSTATED:
                    break
                if written.end - written.start <= LONGEST and self.read_seat(written, shapes):
                    self.numbers.append(number)
                    self.seat_lines.append(index)
            index += 1

    cdef bint read_seat(self, Text written, Shapes shapes) except -1:
        """A name may hold brackets too, so the longest that fits is taken."""
        cdef Line line
        cdef Event stack
        cdef Field field
        cdef Text name
        cdef const char* at = written.end - 1
        while at > written.start:
            if at[0] == b"(" and (at - 1)[0] in b" \t":
                name = stripped(between(written.start, at))
                fields = fields_without_name(between(at, written.end), shapes, &line)
                if fields and name.start < name.end:
                    field, stack.chips, stack.cards.size = fields[0], UNSTATED, 0
                    field.read_into(&line, &stack)
                    self.stack_shape = self.stack_shape or line.shape[field.start:field.end]
                    self.names.append(name.start[:name.end - name.start].decode())
                    self.stacks.append(stack.chips)
                    return True
            at -= 1
        return False

    def read_events(self, Shapes shapes not None, int64_t first_line, lines):
        """Of all other lines after the opening. Returns the index of each that fits no pattern.

        `lines` has every line's number, if they were not in a row.
        """
        cdef Name longest_first[MOST_LISTED]
        cdef list encoded = [(<str?>name).encode() for name in self.names], unknown = []
        cdef int count = sort_names(encoded, longest_first)
        cdef Text written, rest = self.rest
        cdef Line line
        cdef Py_ssize_t index = self.lines_read - 1, seats = 0
        while rest.start < rest.end:
            written, index = take_line(&rest), index + 1
            if seats < len(self.seat_lines) and index == <Py_ssize_t>self.seat_lines[seats]:
                seats += 1
            elif written.end - written.start > LONGEST:
                unknown.append(index)
            elif written.start < written.end:
                fields = fields_with_name(written, longest_first, count, shapes, &line)
                if fields is None:
                    unknown.append(index)
                else:
                    self.add_fields(fields, &line, lines[index] if lines else first_line + index)
        return unknown

    cdef int add_fields(self, tuple fields, const Line* line, int64_t number) except -1:
        cdef Field field
        for field in fields:
            try:
                field.read_into(line, self.add(field.kind, line.seat, number))
            except ValueError as error:
                self.fault = self.fault or (number, str(error))
                self.count -= 1
        return 0

    @property
    def is_cancelled(self):
        return self.first(CANCELLED) != NULL

    @property
    def last_line(self):
        """That has an event."""
        return self.items[self.count - 1].line if self.count else None

    @property
    def heros_hole_size(self):
        """By the first line that deals to the hero, or else 0."""
        cdef const Event* dealt = self.first(HERO_HOLDS)
        return dealt.cards.size if dealt else 0

    cdef uint64_t taking_part(self) noexcept:
        cdef uint64_t seats = 0
        for event in self.items[:self.count]:
            if is_post(event.kind) or is_betting(event.kind):
                seats |= 1ULL << event.seat
        return seats

    cdef int first_among(self, Kind kind, uint64_t seats) noexcept:
        for event in self.items[:self.count]:
            if event.kind == kind and seats >> event.seat & 1:
                return event.seat
        return NOBODY

    def clockwise(self, bint is_listed_in_order):
        """The seats that take part, from the button's left."""
        cdef uint64_t seats = self.taking_part()
        cdef list order = [at for at in range(min(len(self.names), MOST_LISTED)) if seats >> at & 1]
        cdef int button = self.first_among(BUTTON, seats), start = 0
        cdef int small = self.first_among(SMALL_BLIND, seats)
        cdef int big = self.first_among(BIG_BLIND, seats)
        if not is_listed_in_order:
            order.sort(key=self.numbers.__getitem__)
        if self.button and not is_listed_in_order:
            for at in order:
                start += <int64_t>self.numbers[at] <= self.button
        elif button != NOBODY:
            start = order.index(button) + 1
        elif big != NOBODY and (len(order) == 2 or small == NOBODY):
            start = order.index(big)
        elif small != NOBODY:
            start = order.index(small)
        return order[start:] + order[:start]

    def find_outsider_with_chips(self):
        """The line and the seat of the first payment of one who takes no part, or else None."""
        cdef uint64_t seats = self.taking_part()
        for event in self.items[:self.count]:
            if event.seat != NOBODY and not seats >> event.seat & 1 and event.chips > 0:
                return event.line, event.seat
        return None

    def chips_put_in(self):
        """By seat, with any that came back uncalled."""
        cdef int64_t bets[MOST_LISTED]
        cdef int64_t totals[MOST_LISTED]
        cdef int64_t added
        memset(bets, 0, sizeof(bets))
        memset(totals, 0, sizeof(totals))
        for event in self.items[:self.count]:
            if is_street(event.kind):
                memset(bets, 0, sizeof(bets))
            elif event.kind in (ANTE, DEAD_BLIND):
                totals[event.seat] += event.chips
            elif is_post(event.kind) or event.kind in (CALLS, ADDS, TOTALS):
                added = event.chips - bets[event.seat] * (event.kind in (TOTALS, STRADDLE))
                bets[event.seat] += added
                totals[event.seat] += added
        return [totals[at] for at in range(min(len(self.names), MOST_LISTED))]


cdef int sort_names(list encoded, Name* longest_first) except -1:
    """Returns how many there are."""
    cdef int count = 0, at
    cdef Text text
    for seat in range(min(len(encoded), MOST_LISTED)):
        text, at = text_of(encoded[seat]), count
        if text.start == text.end:
            continue
        while at and size_of(longest_first[at - 1].text) < size_of(text):
            longest_first[at], at = longest_first[at - 1], at - 1
        longest_first[at], count = Name(text, seat), count + 1
    return count
