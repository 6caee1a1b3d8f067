"""The loops over every line and event of a hand history. They know no site and no rule.

An event is a kind, a seat, a value and a line number.
"""

from cpython.unicode cimport PyUnicode_Find

cdef enum:
    LAST_COLUMN = 80  # in which a player's name may begin
    MOST_DIGITS = 12

PLAYER = "\0"  # takes the place of a name in a line. No text file holds one
NO_SEAT = -1
LONGEST_LINE = 2000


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


cdef tuple meaning_and_seat(str line, list names, list longest_first, object meanings):
    """Only the patterns can tell a name from other text that looks like it."""
    cdef Py_ssize_t at, length = len(line)
    cdef str name
    for seat in longest_first:
        name, at = names[seat], -1
        while 0 <= (at := PyUnicode_Find(line, name, at + 1, length, 1)) < LAST_COLUMN:
            meaning = meanings[f"{line[:at]}{PLAYER}{line[at + len(name):]}"]
            if meaning is not None:
                return meaning, seat
    return meanings[line], NO_SEAT


def read_events(list lines, numbers, list names, meanings):
    """Returns the events, and the index of each line that has no meaning.

    `meanings` gives the kinds and values of a line in which PLAYER stands for a name, or None.
    """
    cdef list events = [], unknown = []
    cdef list longest_first = sorted(range(len(names)), key=[-len(n) for n in names].__getitem__)
    cdef Py_ssize_t at
    cdef str line
    for at, number in enumerate(numbers[:len(lines)]):
        line = lines[at].strip()
        if len(line) > LONGEST_LINE:
            unknown.append(at)
        elif line:
            meaning, seat = meaning_and_seat(line, names, longest_first, meanings)
            if meaning is None:
                unknown.append(at)
            else:
                for kind, value in <tuple?>meaning:
                    events.append((kind, seat, value, number))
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
