# Scans the plainest range text: a list of items, each perhaps with a weight.
#
# Whatever is doubtful or wrong gives None, and is left to the full readers, which say why.

cdef extern from "Python.h":
    double PyOS_string_to_double(const char* text, char** end, void* overflow) except? -1

cdef enum:
    MOST_DIGITS = 30
    LONGEST_WORD = 20
    ITEMS_PER_CHECKPOINT = 1000


def cards_if_any(text):
    """As `parse_cards`, but text that is anything else has no cards."""
    cdef uint8_t found[CARDS]
    cdef int count = try_cell(text, found)
    return tuple(<bytes>found[:count]) if count > 0 else ()


cdef inline bint is_digit(char letter) noexcept nogil:
    return c"0" <= letter <= c"9"


cdef inline bint is_in_word(char letter) noexcept nogil:
    return is_digit(letter) or c"a" <= letter | 32 <= c"z" or letter in b"+-*.%"


cdef inline int pass_digits(const char** at) noexcept nogil:
    cdef int count = 0
    while is_digit(at[0][0]) and count <= MOST_DIGITS:
        at[0] += 1
        count += 1
    return count


cdef double scan_weight(const char** at, bint is_percent) except? -2:
    """Pass a number like 0.5 or 50%. Returns its weight, or -1 if that is not from 0 to 1."""
    cdef char number[MOST_DIGITS + 16]
    cdef const char* start = at[0]
    cdef const char* digits
    cdef int exponent = 0
    if not 0 < pass_digits(at) <= 3:
        return -1
    if at[0][0] == c".":
        at[0] += 1
        pass_digits(at)
    cdef Py_ssize_t length = at[0] - start
    if at[0][0] == c"e" and at[0][1] == c"-":
        at[0] += 2
        digits = at[0]
        if not 0 < pass_digits(at) <= 2:
            return -1
        exponent = atoi(digits)
    if at[0][0] == c"%":
        at[0] += 1
        is_percent = True
    exponent += 2 * is_percent  # dividing by 100 afterwards would round twice
    memcpy(number, start, length)
    snprintf(number + length, 8, b"e-%d", exponent)
    cdef double weight = PyOS_string_to_double(number, NULL, NULL)
    return weight if weight <= 1 else -1


cdef bint give_weight(bytes combos, double weight, double* weights, uint8_t* is_named) noexcept:
    """Unless one of the combos has another. Text without weights needs no `is_named`."""
    cdef const uint16_t* indices = <const uint16_t*><const char*>combos
    cdef Py_ssize_t count = len(combos) // 2, i
    if is_named:
        for i in range(count):
            if is_named[indices[i]] and weights[indices[i]] != weight:
                return False
            is_named[indices[i]] = True
    for i in range(count):
        weights[indices[i]] = weight
    return True


def scan_two_cards(text, combos_of):
    """The weights of a line like QQ+, AKs:0.5.

    `combos_of` gives a word's combos as the bytes of uint16 indices, or None.
    """
    if not text.isascii():
        return None
    cdef Py_ssize_t length, items = 0, numbers = 0
    cdef const char* first = PyUnicode_AsUTF8AndSize(text, &length)
    cdef const char* at = first
    cdef const char* word
    cdef bint follows_hands = False, is_number, is_share
    cdef double weight
    cdef uint8_t named[COMBOS]
    cdef uint8_t* is_named = &named[0] if memchr(first, c":", length) else NULL
    cdef cnp.ndarray weights = empty(COMBOS, cnp.NPY_DOUBLE)
    memset(weights.data, 0, COMBOS * sizeof(double))
    memset(named, 0, COMBOS)
    while at < first + length:
        if at[0] in b", ":
            follows_hands &= at[0] == c" "
            at += 1
            continue
        word, is_number, is_share, weight = at, True, False, 1
        while is_in_word(at[0]):
            is_number &= is_digit(at[0])
            is_share |= at[0] == c"%"
            at += 1
        # In AKs 75 and in 1,326 numbers, numbers may be weights; and so may a share among hands.
        numbers += is_number
        if is_number and follows_hands and ends_item(at) or numbers == COMBOS:
            return None
        if is_share and at - word < length or at - word > LONGEST_WORD:
            return None
        combos = combos_of(word[:at - word].decode("ascii"))
        if at[0] == c":":
            at += 1
            if at[0] == c"0" and at[1] == c"," and is_digit(at[2]):  # a decimal comma?
                return None
            weight = scan_weight(&at, False)
        if combos is None or weight < 0 or at < first + length and at[0] not in b", ":
            return None
        if not give_weight(combos, weight, <double*>weights.data, is_named):
            return None
        follows_hands, items = True, items + 1
        if items % ITEMS_PER_CHECKPOINT == 0:
            checkpoint()
    return weights


cdef inline bint ends_item(const char* at) noexcept nogil:
    while at[0] == c" ":
        at += 1
    return at[0] in b",\0"


def scan_holes(text, int hole_size, Py_ssize_t most_separators):
    """The indices and weights of whole holes, listed like AsAhKsKh@50 between commas or lines."""
    if not text.isascii():
        return None
    hole_size = max(2, min(hole_size, MAX_HOLE_SIZE))
    cdef Py_ssize_t length, count = 0, separators = 0, width = 2 * hole_size
    cdef const char* at = PyUnicode_AsUTF8AndSize(text, &length)
    cdef const char* end = at + length
    cdef const uint8_t* failure
    cdef cnp.ndarray indices = empty(length // width, cnp.NPY_INT64)
    cdef cnp.ndarray weights = empty(length // width, cnp.NPY_DOUBLE)
    cdef uint8_t cards[CARDS]
    cdef uint64_t hole
    cdef bint is_parted = True
    cdef double weight
    cdef int i
    while at < end:
        if at[0] in b", \r\n":
            separators += at[0] in b",\n"
            is_parted |= at[0] != c" "
            at += 1
            continue
        if not is_parted or end - at < width:
            return None
        if scan(<const uint8_t*>at, width, cards, &failure) != hole_size:
            return None
        at, hole, weight = at + width, 0, 1
        if at[0] == c"@":
            at += 1
            weight = scan_weight(&at, True)
        if weight < 0:
            return None
        for i in range(hole_size):
            hole |= 1ULL << cards[i]
        (<int64_t*>indices.data)[count], (<double*>weights.data)[count] = hole_index(hole), weight
        count, is_parted = count + 1, False
        if count % ITEMS_PER_CHECKPOINT == 0:
            checkpoint()
    return (indices[:count], weights[:count]) if separators <= most_separators else None
