"""The loops over every line and event of a hand history. They know no site and no rule.

An event is a kind, a seat, a value and a line number.
"""

from libc.string cimport memchr, memcmp, memcpy

cdef enum:
    LAST_COLUMN = 80  # in which a player's name may begin
    MOST_DIGITS = 12
    LONGEST = 2000  # bytes in a line

ctypedef struct Text:  # in UTF-8
    const char* start
    Py_ssize_t size

PLAYER = "\0"  # takes the place of a name in a line. No text file holds one
NO_SEAT = -1
LONGEST_LINE = LONGEST


def plain_hundredths(str amount):
    """Of an amount like $12.5 or 12.50€. None for one that is written any other way."""
    cdef long long digits = 0
    cdef int count = 0, decimals = -1
    cdef Py_UCS4 letter
    for letter in amount.strip("$€£"):
        if letter == "." and decimals < 0 and count:
            decimals = 0
        elif "0" <= letter <= "9" and decimals < 2 and count < MOST_DIGITS:
            digits, count = 10 * digits + <int>letter - ord("0"), count + 1
            decimals += decimals >= 0
        else:
            return None
    if not count or decimals == 0:
        return None
    return digits * (1 if decimals == 2 else 10 if decimals == 1 else 100)


cdef inline Text stripped(const char* start, const char* end) noexcept:
    while start < end and start[0] in b" \t":
        start += 1
    while start < end and end[-1] in b" \t":
        end -= 1
    return Text(start, end - start)


cdef inline Py_ssize_t find_name(Text line, Text name, Py_ssize_t at) noexcept:
    """Its first column from `at` on, or -1."""
    for at in range(at, min(line.size - name.size + 1, LAST_COLUMN)):
        if line.start[at] == name.start[0] and not memcmp(line.start + at, name.start, name.size):
            return at
    return -1


cdef inline bytes with_player(Text line, Py_ssize_t at, Py_ssize_t size):
    """The line with PLAYER in place of so many bytes."""
    cdef char shape[LONGEST]
    memcpy(shape, line.start, at)
    shape[at] = 0
    memcpy(shape + at + 1, line.start + at + size, line.size - at - size)
    return shape[:line.size - size + 1]


cdef object find_meaning(Text line, list names, object meanings, int* seat):
    """Only the patterns can tell a name from other text that looks like it."""
    cdef Py_ssize_t at
    cdef Text name
    for entry in names:
        name, at = Text(<bytes>(<tuple>entry)[1], len(<bytes>(<tuple>entry)[1])), -1
        while (at := find_name(line, name, at + 1)) >= 0:
            if (meaning := meanings[with_player(line, at, name.size)]) is not None:
                seat[0] = (<tuple>entry)[2]
                return meaning
    seat[0] = NO_SEAT
    return meanings[line.start[:line.size]]


def read_events(bytes text not None, numbers, list names, meanings):
    """Returns the events of some lines, and the index of each line that has no meaning.

    `meanings` gives the kinds and values of a line in which PLAYER stands for a name, or None.
    """
    cdef list events = [], unknown = []
    cdef list longest_first = [(-len(n), n.encode(), at) for at, n in enumerate(names) if n]
    longest_first.sort()
    cdef const char* start = text
    cdef const char* last = start + len(text)
    cdef const char* end
    cdef Text line
    cdef Py_ssize_t index
    cdef int seat = 0
    for index, number in enumerate(numbers):
        end = <const char*>memchr(start, ord("\n"), last - start)
        line = stripped(start, end if end else last)
        if line.size:
            meaning = find_meaning(line, longest_first, meanings, &seat) if line.size <= LONGEST else None
            if meaning is None:
                unknown.append(index)
            else:
                for kind, value in <tuple?>meaning:
                    events.append((kind, seat, value, number))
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
