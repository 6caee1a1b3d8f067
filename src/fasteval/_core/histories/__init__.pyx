"""The loops over every line and event of a hand history. They know no site and no rule.

An event is a kind, a seat, a value and a line number.
"""

from libc.string cimport memchr, memcmp

cdef enum:
    LAST_COLUMN = 80  # in which a player's name may begin
    MOST_DIGITS = 12
    LONGEST = 2000  # bytes in a line

ctypedef struct Text:  # in UTF-8
    const char* start
    Py_ssize_t size

ctypedef struct Line:  # with single spaces, and with PLAYER for a name
    char text[LONGEST]
    char shape[LONGEST]  # the same with each digit and card alike, so that there are few shapes
    Py_ssize_t size
    int seat

PLAYER = "\0"  # no text file holds one
NO_SEAT = -1
LONGEST_LINE = LONGEST


cdef inline object plain_hundredths(const char* start, const char* end):
    """Of an amount like $12.5. None for one that is written any other way."""
    cdef long long digits = 0
    cdef int count = 0, decimals = -1
    start += start < end and start[0] == b"$"
    while start < end:
        if start[0] == b"." and decimals < 0 and count:
            decimals = 0
        elif b"0" <= start[0] <= b"9" and decimals < 2 and count < MOST_DIGITS:
            digits, count = 10 * digits + start[0] - ord("0"), count + 1
            decimals += decimals >= 0
        else:
            return None
        start += 1
    if not count or decimals == 0:
        return None
    return digits * (1 if decimals == 2 else 10 if decimals == 1 else 100)


def read_amounts(texts, read):
    """In hundredths. `read` is asked only about those that are not plain."""
    cdef bytes encoded
    amounts = []
    for text in texts:
        encoded = (<str?>text).strip("€£").removesuffix(" USD").encode()
        amount = plain_hundredths(encoded, <const char*>encoded + len(encoded))
        amounts.append(read(text) if amount is None else amount)
    return amounts


cdef inline Text stripped(const char* start, const char* end) noexcept:
    while start < end and start[0] in b" \t":
        start += 1
    while start < end and (end - 1)[0] in b" \t":
        end -= 1
    return Text(start, end - start)


cdef inline Py_ssize_t find_name(Text line, Text name, Py_ssize_t at) noexcept:
    """Its first column from `at` on, or -1."""
    for at in range(at, min(line.size - name.size + 1, LAST_COLUMN)):
        if line.start[at] == name.start[0] and not memcmp(line.start + at, name.start, name.size):
            return at
    return -1


cdef inline void append(Line* line, const char* start, const char* end) noexcept:
    cdef Py_ssize_t size = line.size
    cdef bint is_in_brackets = False
    cdef char letter
    while start < end:
        letter, start = b" " if start[0] == b"\t" else start[0], start + 1
        if letter == b" " and size and line.text[size - 1] == b" ":
            continue
        line.text[size], line.shape[size] = letter, b"2" if b"0" <= letter <= b"9" else letter
        if letter in b"[]":
            is_in_brackets = letter == b"["
        elif is_in_brackets and letter in b"cdhs" and line.shape[size - 1] in b"2TJQKA":
            line.shape[size - 1], line.shape[size] = b"2", b"c"
        size += 1
    line.size = size


cdef object find_fields(Text written, list names, object fields_of, Line* line):
    """Only the patterns can tell a name from other text that looks like it."""
    cdef const char* end = written.start + written.size
    cdef Py_ssize_t at
    cdef Text name
    for entry in names:
        name, at = Text(<bytes>(<tuple>entry)[1], len(<bytes>(<tuple>entry)[1])), -1
        while (at := find_name(written, name, at + 1)) >= 0:
            line.size, line.seat = 0, (<tuple>entry)[2]
            append(line, written.start, written.start + at)
            line.text[line.size] = line.shape[line.size] = 0
            line.size += 1
            append(line, written.start + at + name.size, end)
            if (fields := fields_of[line.shape[:line.size]]) is not None:
                return fields
    line.size, line.seat = 0, NO_SEAT
    append(line, written.start, end)
    return fields_of[line.shape[:line.size]]


cdef tuple read_event(const Line* line, tuple field, number):
    """A value that cannot be read makes an event of the kind "fault", with the error."""
    cdef Py_ssize_t start, end
    kind, start, end, is_amount, read = field
    if not 0 <= start <= end <= line.size:
        raise IndexError(end)
    value = plain_hundredths(line.text + start, line.text + end) if is_amount else None
    if value is None and read is not None:
        try:
            value = read(line.text[start:end].decode())
        except ValueError as error:
            kind, value = "fault", str(error)
    return kind, line.seat, value, number


def read_events(bytes text not None, numbers, list names, fields_of):
    """Returns the events of some lines, and the index of each line that fits no pattern.

    `fields_of` maps the shape of a line to None, or to its fields: each one's kind, its start and
    end, whether it is an amount, and the function that reads it, if it has a value.
    """
    cdef list events = [], unknown = []
    cdef list longest_first = [(-len(n), n.encode(), at) for at, n in enumerate(names) if n]
    longest_first.sort()
    cdef const char* start = text
    cdef const char* last = start + len(text)
    cdef const char* end
    cdef Text written
    cdef Line line
    cdef Py_ssize_t index
    for index, number in enumerate(numbers):
        end = <const char*>memchr(start, ord("\n"), last - start)
        written = stripped(start, end if end else last)
        if written.size > LONGEST:
            unknown.append(index)
        elif written.size:
            if (fields := find_fields(written, longest_first, fields_of, &line)) is None:
                unknown.append(index)
            else:
                for field in <tuple?>fields:
                    events.append(read_event(&line, field, number))
        if not end:
            break
        start = end + 1
    return events, unknown


def seats_with(list events, frozenset kinds):
    """Those that have an event of one of these kinds."""
    return {seat for kind, seat, _, _ in events if kind in kinds}


def group_events(list events, list order, dict groups):
    """By the group of their kind, or else by the kind itself, with the seats in a new order.

    Those of seats that are not in the order are grouped under None, unchanged.
    """
    cdef dict grouped = {}, moved_to = {NO_SEAT: NO_SEAT}
    for position, seat in enumerate(order):
        moved_to[seat] = position
    for event in events:
        kind, seat, value, line = <tuple?>event
        group = None
        if seat in moved_to:
            group, event = groups.get(kind, kind), (kind, moved_to[seat], value, line)
        if group in grouped:
            (<list>grouped[group]).append(event)
        else:
            grouped[group] = [event]
    return grouped


def chips_by_seat(list events, int seats):
    """The sums of the events' values, or None if there are no events."""
    if not events:
        return None
    totals = [0] * seats
    for _, seat, chips, _ in events:
        if not 0 <= seat < seats:
            raise IndexError(seat)
        totals[seat] += chips
    return totals
