# Reads cards: from text in any spelling, and from sequences.

cdef extern from "Python.h":
    const char* PyUnicode_AsUTF8AndSize(object text, Py_ssize_t* size) except NULL
    bint is_space "Py_UNICODE_ISSPACE"(Py_UCS4 letter) nogil

# A symbol of card text is a rank (0 to 12), a suit (from FIRST_SUIT), or one of the rest.
cdef enum:
    FIRST_SUIT = 16
    SEPARATOR = 32
    UNKNOWN = 33

cdef enum:
    LONGEST_SEQUENCE = 1000  # padding aside, a 53rd card is a repeat

ctypedef struct Scanner:
    const uint8_t* at
    const uint8_t* end

cdef uint8_t ASCII[256]
memset(ASCII, UNKNOWN, sizeof(ASCII))
for _first, _letters in ((0, "23456789TJQKA"), (FIRST_SUIT, "CDHS")):
    for _symbol, _letter in enumerate(_letters, _first):
        ASCII[ord(_letter)] = ASCII[ord(_letter.lower())] = _symbol
for _letter in " \t\n\r\v\f,-[]":
    ASCII[ord(_letter)] = SEPARATOR

cdef uint8_t[8] SUIT_SIGNS = [3, 2, 1, 0, 3, 2, 1, 0]  # U+2660 on: spade, heart, diamond, club


cdef bint skip(Scanner* scanner, const char* expected, Py_ssize_t length) noexcept nogil:
    if scanner.end - scanner.at < length or memcmp(scanner.at, expected, length):
        return False
    scanner.at += length
    return True


cdef int rare_symbol(Scanner* scanner) noexcept nogil:
    """A symbol of more than one byte of UTF-8."""
    cdef const uint8_t* at = scanner.at
    cdef Py_UCS4 letter
    if skip(scanner, b"10", 2):
        return ASCII[ord("T")]
    if skip(scanner, b"\xc2\xa0", 2) or skip(scanner, b"\xc2\x85", 2):
        return SEPARATOR
    if scanner.end - at < 3 or at[0] >> 4 != 14 or at[1] >> 6 != 2 or at[2] >> 6 != 2:
        return UNKNOWN
    letter = (at[0] & 15) << 12 | (at[1] & 63) << 6 | at[2] & 63
    scanner.at += 3
    if 0x2660 <= <int>letter < 0x2668:
        if not skip(scanner, b"\xef\xb8\x8f", 3):  # "show as emoji"
            skip(scanner, b"\xef\xb8\x8e", 3)  # "show as text"
        return FIRST_SUIT + SUIT_SIGNS[<int>letter - 0x2660]
    return SEPARATOR if is_space(letter) else UNKNOWN


cdef inline int next_symbol(Scanner* scanner) noexcept nogil:
    cdef uint8_t letter
    if scanner.at == scanner.end:
        return UNKNOWN
    letter = scanner.at[0]
    if ASCII[letter] == UNKNOWN:
        return rare_symbol(scanner)
    scanner.at += 1
    return ASCII[letter]


cdef inline int scan(
    const uint8_t* text, Py_ssize_t length, uint8_t* cards, const uint8_t** failure
) noexcept nogil:
    """Returns the number of cards; or -1 - card for a repeat, and -1 - CARDS for a bad token."""
    cdef Scanner scanner = Scanner(text, text + length)
    cdef uint64_t seen = 0
    cdef int count = 0, first, second, rank, suit, card
    while scanner.at < scanner.end:
        failure[0] = scanner.at
        first = next_symbol(&scanner)
        if first == SEPARATOR:
            continue
        second = next_symbol(&scanner)
        rank, suit = min(first, second), max(first, second) - FIRST_SUIT
        if rank >= FIRST_SUIT or not 0 <= suit < 4:
            return -1 - CARDS
        card = 4 * rank + suit
        if seen & CARD_BITS[card]:
            return -1 - card
        seen |= CARD_BITS[card]
        cards[count] = card
        count += 1
    return count


cdef inline bint scan_plain(const uint8_t* text, Py_ssize_t length, uint8_t* cards) noexcept nogil:
    """Whether it is like AhKd, with no repeat. Either way it writes `length // 2` bytes."""
    cdef uint64_t seen = 0, bit, faults = length & 1
    cdef unsigned rank, suit
    cdef Py_ssize_t i
    for i in range(length >> 1):
        rank, suit = ASCII[text[2 * i]], ASCII[text[2 * i + 1]] ^ FIRST_SUIT
        cards[i] = 4 * rank + suit
        bit = <uint64_t>1 << (4 * rank + suit & 63)
        faults |= rank // FIRST_SUIT | suit // 4 | seen & bit
        seen |= bit
    return not faults


cdef int read_text(object text, uint8_t* cards) except -1:
    cdef Py_ssize_t length
    cdef const uint8_t* start
    cdef const uint8_t* failure
    try:
        start = <const uint8_t*>PyUnicode_AsUTF8AndSize(text, &length)
    except UnicodeEncodeError:
        raise fault("bad_unicode", text=quote(str(text))) from None
    cdef int count = scan(start, length, cards, &failure)
    if count >= 0:
        return count
    if count > -1 - CARDS:
        raise fault("repeated_card", card=card_name(-1 - count), where=f" in {quote(str(text))}")
    position = len(start[:failure - start].decode())
    token = (text[position:position + 2].split() or [text[position]])[0]
    raise fault("bad_card_text", token=quote(token), position=position + 1, text=quote(str(text)))


cdef int read_number(object item) except -1:
    try:
        # NumPy 1.26 lets its own booleans pass as an index.
        number = operator.index(None if isinstance(item, (bool, np.bool_)) else item)
    except TypeError:
        raise TypeError(
            f"a card is an int or text like 'Ah', not the {type(item).__name__} {item!s:.40}"
        ) from None
    if 0 <= number < CARDS or number == NO_CARD:
        return number
    hint = ""
    if number == -1:
        hint = "; pad a row with NO_CARD (255)"
    elif 1 << 16 <= number < 1 << 29:
        hint = "; this looks like a treys card, which fasteval.compat.from_treys converts"
    shown = number if number.bit_length() <= 128 else "a huge number"
    raise fault("bad_card_number", number=shown, hint=hint)


cdef inline bint has_items(object value) except -1:
    """As is_iterable, but quicker for the usual types."""
    if isinstance(value, (list, tuple, cnp.ndarray)):
        return True
    return not isinstance(value, int) and is_iterable(value)


cdef int read_cards(object source, uint8_t* cards) except -1:
    """Read text or a sequence into room for 52 cards, and return their number."""
    cdef uint8_t found[CARDS]
    cdef uint64_t seen = 0
    cdef int count = 0, items = 0, i, size
    if isinstance(source, str):
        return read_text(source, cards)
    if isinstance(source, (bytes, bytearray, dict)) or not has_items(source):
        raise TypeError(f"cards are text or a sequence of cards, not {type(source).__name__}")
    for item in source:
        if isinstance(item, str):
            size = read_text(item, found)
        else:
            found[0] = read_number(item)
            size = found[0] != NO_CARD
        for i in range(size):
            if seen & CARD_BITS[found[i]]:
                raise fault("repeated_card", card=card_name(found[i]), where="")
            seen |= CARD_BITS[found[i]]
            cards[count] = found[i]
            count += 1
        items += 1
        if items > LONGEST_SEQUENCE:
            raise fault("too_many_cards", most=LONGEST_SEQUENCE)
    return count


def card_name(int card):
    """The text of one checked card."""
    return "23456789TJQKA"[card // 4] + "cdhs"[card % 4]


def parse_cards(cards):
    """The cards in text, or in a sequence of ints or of card strings, as a tuple of ints.

    A card is 4 * rank + suit, with the ranks 23456789TJQKA and the suits cdhs.

    >>> parse_cards("Ah 10c")
    (50, 32)
    """
    cdef uint8_t found[CARDS]
    cdef int count = read_cards(cards, found)
    return tuple(<bytes>found[:count])


cpdef bint is_missing(object cell) except -1:
    """Whether a cell is None, NaN or pandas' NA."""
    if cell is None or type(cell).__name__ == "NAType":
        return True
    return isinstance(cell, (float, np.floating)) and cell != cell


cdef int read_cell(object cell, uint8_t* cards) except -1:
    if isinstance(cell, str):
        return read_text(cell, cards)
    if is_missing(cell):
        return 0
    return read_cards(cell if has_items(cell) else (cell,), cards)


def parse_cell(cell):
    """The cards in one cell of a table: text, a sequence, a single card, or nothing."""
    cdef uint8_t found[CARDS]
    cdef int count = read_cell(cell, found)
    return tuple(<bytes>found[:count])


cdef int try_cell(object cell, uint8_t* cards) except? -1:
    """Negative if the cell cannot be read. A column may be all ranges, so text raises no error."""
    cdef Py_ssize_t length
    cdef const uint8_t* start
    cdef const uint8_t* failure
    try:
        if not isinstance(cell, str):
            return read_cell(cell, cards)
        start = <const uint8_t*>PyUnicode_AsUTF8AndSize(cell, &length)
    except (InputError, TypeError, UnicodeEncodeError):
        return -1
    return scan(start, length, cards, &failure)


def parse_rows(list cells, cnp.ndarray rows):
    """Fill padded rows from their cells, and return the most cards that any row held.

    A row that cannot be read, or does not fit, starts with BAD_CARD.
    """
    cdef Py_ssize_t height = rows.shape[0], width = rows.shape[1], row, cell, filled, longest = 0
    cdef Py_ssize_t cells_per_row = len(cells) // max(height, 1)
    cdef uint8_t* target = <uint8_t*>data(rows, cnp.NPY_UINT8, height * width)
    cdef uint8_t found[CARDS]
    cdef int count, i
    memset(target, NO_CARD, height * width)
    for row in range(height):
        filled = 0
        for cell in range(row * cells_per_row, (row + 1) * cells_per_row):
            count = try_cell(cells[cell], found)
            if count < 0:
                count, found[0] = 1, BAD_CARD
            if filled + count <= width:
                for i in range(count):
                    target[filled + i] = found[i]
            filled += count
        if filled > width > 0:
            target[0] = BAD_CARD
        longest = max(longest, filled)
        target += width
    return longest
