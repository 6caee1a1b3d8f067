# What is asked of a range's weights again and again, found in one pass.

cdef enum:
    WORDS_PER_STRETCH = 8  # most stretches of a narrow range are all zeros, and are passed over

# Weights are compared as words, so none may be -0.0.
ctypedef struct Findings:
    uint64_t first  # that is above 0
    uint64_t digest
    Py_ssize_t count, like_first


cdef inline uint64_t mixed(uint64_t word, uint64_t place) noexcept nogil:
    """What a word adds to a hash. Zero adds nothing."""
    word = (word ^ word >> 32) * (0x9E3779B97F4A7C15ULL * (2 * place + 1))
    return word ^ word >> 32


cdef inline bint is_blank(const uint64_t* stretch) noexcept nogil:
    cdef uint64_t bits = 0
    cdef int i
    for i in range(WORDS_PER_STRETCH):
        bits |= stretch[i]
    return not bits


cdef inline void add_stretch(
    Findings* found, const uint64_t* words, Py_ssize_t start, Py_ssize_t length
) noexcept nogil:
    cdef uint64_t folded = 0, word
    cdef Py_ssize_t i
    for i in range(length):
        word = words[start + i]
        found.count += word != 0
        found.like_first += word == found.first
        folded = (folded << 7 | folded >> 57) ^ word
    found.digest += mixed(folded, start)


def survey(cnp.ndarray values):
    """Of weights: a frozen copy, the count above 0, total, heaviest, whether uneven, and a hash."""
    cdef cnp.npy_intp length = len(values)
    cdef cnp.ndarray copy = frozen(data(values, cnp.NPY_DOUBLE, length), length)
    cdef const double* weights = <double*>copy.data
    cdef const uint64_t* words = <uint64_t*>copy.data
    cdef Findings found = Findings(0, 0, 0, 0)
    cdef Py_ssize_t start = 0, i
    while start + WORDS_PER_STRETCH <= length and is_blank(words + start):
        start += WORDS_PER_STRETCH
    for i in range(start, length):
        if words[i]:
            found.first = words[i]
            break
    else:
        return copy, 0, 0.0, 0.0, False, 0
    cdef double heaviest = weights[i], total = 0
    while start + WORDS_PER_STRETCH <= length:
        if not is_blank(words + start):
            add_stretch(&found, words, start, WORDS_PER_STRETCH)
        start += WORDS_PER_STRETCH
    add_stretch(&found, words, start, length - start)
    if found.like_first == found.count:
        return copy, found.count, found.count * heaviest, heaviest, False, <Py_ssize_t>found.digest
    for i in range(length):
        total, heaviest = total + weights[i], max(heaviest, weights[i])
    return copy, found.count, total, heaviest, True, <Py_ssize_t>found.digest


cdef cnp.ndarray frozen(const void* values, cnp.npy_intp length):
    """A copy that rests on bytes, so that nobody can make it writable."""
    cdef bytes memory = (<const char*>values)[:length * sizeof(double)]
    cdef cnp.ndarray copy = cnp.PyArray_SimpleNewFromData(1, &length, cnp.NPY_DOUBLE, <char*>memory)
    cnp.PyArray_CLEARFLAGS(copy, cnp.NPY_ARRAY_WRITEABLE)
    cnp.set_array_base(copy, memory)
    return copy


def hash_codes(cnp.ndarray codes):
    """Of all their whole words of eight."""
    cdef const uint8_t* source = <uint8_t*>data(codes, cnp.NPY_UINT8, len(codes))
    cdef uint64_t digest = 0, word
    cdef Py_ssize_t i
    for i in range(len(codes) // 8):
        memcpy(&word, source + 8 * i, 8)
        digest += mixed(word, i)
    return <Py_ssize_t>digest
