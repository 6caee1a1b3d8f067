# A line's shape has every digit and card alike, so that a site's patterns meet few of them.

cdef enum:
    LAST_COLUMN = 80  # in which a player's name may begin
    MOST_DIGITS = 12
    SLOTS = 16384  # for shapes
    LONGEST = 2000  # bytes in a line

ctypedef struct Text:  # in UTF-8
    const char* start
    const char* end

ctypedef struct Line:  # with single spaces, and with PLAYER for a name
    char text[LONGEST]
    char shape[LONGEST]
    Py_ssize_t size
    int seat

PLAYER = "\0"  # no text file holds one
LONGEST_LINE = LONGEST


cdef inline Text between(const char* start, const char* end) noexcept:
    cdef Text text
    text.start, text.end = start, end
    return text


cdef inline Py_ssize_t size_of(Text text) noexcept:
    return text.end - text.start


cdef inline Text text_of(bytes encoded) noexcept:
    return between(encoded, <const char*>encoded + len(encoded))


cdef inline bint is_digit(char letter) noexcept:
    return b"0" <= letter <= b"9"


cdef inline Text stripped(Text text) noexcept:
    while text.start < text.end and text.start[0] in b" \t":
        text.start += 1
    while text.start < text.end and (text.end - 1)[0] in b" \t":
        text.end -= 1
    return text


cdef inline Text without(Text text, bytes sign) noexcept:
    """At either end."""
    cdef Py_ssize_t size = len(sign)
    if text.end - text.start > size:
        if not memcmp(text.start, <char*>sign, size):
            text.start += size
        elif not memcmp(text.end - size, <char*>sign, size):
            text.end -= size
    return text


cdef inline Text take_line(Text* rest) noexcept:
    cdef const char* end = <const char*>memchr(rest.start, ord("\n"), rest.end - rest.start)
    cdef Text line = rest[0]
    if end:
        line.end = end
    rest.start = end + 1 if end else rest.end
    return stripped(line)


cdef int64_t plain_hundredths(Text text) noexcept:
    """Of an amount like $12.5, 3€ or 1,500. UNSTATED for one that is written any other way."""
    if text.start < text.end and text.start[0] == b"$":
        text.start += 1
    if text.start < text.end and not (is_digit(text.start[0]) and is_digit((text.end - 1)[0])):
        text = without(without(without(text, b" USD"), b"\xe2\x82\xac"), b"\xc2\xa3")
    cdef int64_t digits = 0
    cdef int count = 0, decimals = -1, group = -1  # the digits since a point, and since a comma
    cdef char letter
    for letter in text.start[:text.end - text.start]:
        if is_digit(letter) and decimals < 2 and count < MOST_DIGITS:
            digits, count = 10 * digits + letter - ord("0"), count + 1
            decimals += decimals >= 0
            group += group >= 0 and decimals < 0
        elif letter == b"." and decimals < 0 and count:
            decimals = 0
        elif letter == b"," and decimals < 0 and (group == 3 or 0 < count <= 3 and group < 0):
            group = 0
        else:
            return UNSTATED
    if not count or decimals == 0 or (group >= 0 and (group != 3 or text.start[0] == b"0")):
        return UNSTATED
    return digits * (1 if decimals == 2 else 10 if decimals == 1 else 100)


def read_plain_amount(str text not None):
    """In hundredths, or None if it is not plain."""
    encoded = text.encode()
    cdef int64_t amount = plain_hundredths(text_of(encoded))
    return None if amount == UNSTATED else amount


cdef inline void append(Line* line, const char* start, const char* end) noexcept:
    cdef Py_ssize_t size = line.size
    cdef bint is_in_brackets = False
    cdef char letter, last = line.shape[size - 1] if size else 0
    for letter in start[:end - start]:
        letter = b" " if letter == b"\t" else letter
        if letter == b" " and last == b" ":
            continue
        line.text[size] = letter
        if letter in b"[]":
            is_in_brackets = letter == b"["
        elif is_in_brackets and letter in b"cdhs" and last in b"2TJQKA":
            line.shape[size - 1], letter = b"2", b"c"
        line.shape[size] = last = b"2" if is_digit(letter) else letter
        size += 1
    line.size = size


@cython.final
cdef class Shapes:
    """Remembers what `find_fields` says of each shape: a tuple of its fields, or None."""

    cdef object find_fields
    cdef list slots  # of shapes and their fields, with open addressing, as a dict needs a new key
    cdef Py_ssize_t count

    def __init__(self, find_fields):
        self.find_fields, self.slots = find_fields, [None] * SLOTS

    cdef tuple fields_in(self, const Line* line):
        cdef list slots = self.slots
        cdef Py_ssize_t slot = hash_of(line) % SLOTS
        cdef bytes shape
        while (entry := slots[slot]) is not None:
            shape = (<tuple>entry)[0]
            if len(shape) == line.size and not memcmp(<char*>shape, line.shape, line.size):
                return (<tuple>entry)[1]
            slot = (slot + 1) % SLOTS
        shape = line.shape[:line.size]
        cdef tuple fields = self.find_fields(shape)
        slots[slot], self.count = (shape, fields), self.count + 1
        if self.count > SLOTS // 2:
            self.slots, self.count = [None] * SLOTS, 0
        return fields


cdef inline uint64_t hash_of(const Line* line) noexcept:
    cdef uint64_t mixed = 0, word
    cdef Py_ssize_t at
    for at in range(0, line.size, 8):
        word = 0
        if at + 8 <= line.size:
            memcpy(&word, line.shape + at, 8)
        else:
            for letter in line.shape[at:line.size]:
                word = word << 8 | <uint8_t>letter
        mixed = ((mixed >> 32) ^ mixed ^ word) * 0x9E3779B97F4A7C15ULL
    return mixed >> 40


cdef inline tuple fields_without_name(Text written, Shapes shapes, Line* line):
    line.size, line.seat = 0, NOBODY
    append(line, written.start, written.end)
    return shapes.fields_in(line)


ctypedef struct Name:
    Text text
    int seat


cdef inline const char* find_name(const char* start, const char* end, Text name) noexcept:
    """Where it first begins, from `start` and before `end`. The line must go on far enough."""
    while start < end:
        start = <const char*>memchr(start, name.start[0], end - start)
        if not start or not memcmp(start, name.start, name.end - name.start):
            return start
        start += 1
    return NULL


cdef tuple fields_with_name(Text written, const Name* names, int count, Shapes shapes, Line* line):
    """Only the patterns can tell a name from other text that looks like it."""
    cdef const char* at
    cdef const char* last
    cdef Py_ssize_t size
    for name in names[:count]:
        size = name.text.end - name.text.start
        last = written.start + max(0, min(written.end - written.start - size + 1, LAST_COLUMN))
        at = find_name(written.start, last, name.text)
        while at:
            line.size, line.seat = 0, name.seat
            append(line, written.start, at)
            line.text[line.size] = line.shape[line.size] = 0
            line.size += 1
            append(line, at + size, written.end)
            if (fields := shapes.fields_in(line)) is not None:
                return fields
            at = find_name(at + 1, last, name.text)
    return fields_without_name(written, shapes, line)


@cython.final
cdef class Field:
    """Where a value is in a shape of line. An amount goes to `read` only if it is not plain."""

    cdef Kind kind
    cdef Py_ssize_t start, end
    cdef bint is_amount
    cdef object read

    def __init__(self, kind, Py_ssize_t start, Py_ssize_t end, bint is_amount, read):
        self.kind, self.start, self.end = KINDS[kind], start, end
        self.is_amount, self.read = is_amount, read

    cdef int read_into(self, const Line* line, Event* event) except -1:
        if not 0 <= self.start <= self.end <= line.size:
            raise IndexError(self.end)
        if self.is_amount:
            event.chips = plain_hundredths(between(line.text + self.start, line.text + self.end))
        if event.chips == UNSTATED and self.read is not None:
            set_value(event, self.read(line.text[self.start:self.end].decode()))
        return 0


cdef int64_t take_seat_number(Text* line) noexcept:
    """Moves past a start like "Seat 3:", or else gives UNSTATED."""
    cdef const char* at = line.start + 4
    cdef const char* word = b"seat"
    cdef int64_t number = UNSTATED
    if line.end - line.start < 6:
        return UNSTATED
    for column in range(4):
        if line.start[column] | 32 != word[column]:
            return UNSTATED
    while at < line.end and at[0] == b" ":
        at += 1
    while at < line.end and is_digit(at[0]) and number < 10**8:
        number, at = 10 * max(number, 0) + at[0] - ord("0"), at + 1
    if number == UNSTATED or at == line.end or at[0] != b":":
        return UNSTATED
    line.start = at + 1
    return number
