# Integer arrays of cards: copies any layout into rows of bytes.

cdef enum:
    MOST_AXES = 64

# The rows along the last axis but one, and where they go. Strides are in bytes.
ctypedef struct Run:
    const char* source
    Py_ssize_t length, row_stride, card_stride
    int cards, item_size
    uint8_t largest
    uint8_t* target
    Py_ssize_t width

ctypedef fused unsigned_t:
    uint8_t
    uint16_t
    uint32_t
    uint64_t


cdef void narrow_items(
    const unsigned_t* source, Py_ssize_t step, uint8_t* target, Py_ssize_t target_step,
    Py_ssize_t length, uint8_t largest
) noexcept nogil:
    cdef unsigned_t bits = 0
    cdef Py_ssize_t i
    if step == 1 and target_step == 1:  # on its own, for the compiler to vectorise
        for i in range(length):
            bits |= source[i]
            target[i] = <uint8_t>source[i]
    else:
        for i in range(length):
            bits |= source[i * step]
            target[i * target_step] = <uint8_t>source[i * step]
    if bits > largest:
        for i in range(length):
            if source[i * step] > largest:
                target[i * target_step] = BAD_CARD


cdef inline void narrow_column(const Run* run, int card) noexcept nogil:
    cdef const char* first = run.source + card * run.card_stride
    cdef Py_ssize_t step = run.row_stride // run.item_size
    cdef uint8_t* target = run.target + card
    if run.item_size == 1:
        narrow_items(<const uint8_t*>first, step, target, run.width, run.length, run.largest)
    elif run.item_size == 2:
        narrow_items(<const uint16_t*>first, step, target, run.width, run.length, run.largest)
    elif run.item_size == 4:
        narrow_items(<const uint32_t*>first, step, target, run.width, run.length, run.largest)
    else:
        narrow_items(<const uint64_t*>first, step, target, run.width, run.length, run.largest)


cdef inline void copy_ends(const Run* run, size_t size) noexcept nogil:
    """Copy so many bytes at each end of every row. A constant size is a single move."""
    cdef const char* source = run.source
    cdef uint8_t* target = run.target
    cdef Py_ssize_t rest = run.cards - size, row_stride = run.row_stride, width = run.width
    cdef Py_ssize_t _
    for _ in range(run.length):
        memcpy(target, source, size)
        memcpy(target + rest, source + rest, size)
        source += row_stride
        target += width


cdef inline void copy_run(Run run) noexcept nogil:
    cdef int card
    cdef bint is_packed = run.card_stride == run.item_size
    cdef bint is_bytes = is_packed and run.item_size == 1 and run.largest == NO_CARD
    if is_packed and run.cards == run.width and run.row_stride == run.cards * run.item_size:
        run.length, run.row_stride, run.width = run.length * run.cards, run.item_size, 1
        narrow_column(&run, 0)
    elif is_bytes and 2 <= run.cards < 4:
        copy_ends(&run, 2)
    elif is_bytes and 4 <= run.cards <= 8:
        copy_ends(&run, 4)
    else:
        for card in range(run.cards):
            narrow_column(&run, card)


def narrow(cnp.ndarray source, Py_ssize_t start, cnp.ndarray rows, Py_ssize_t first_column):
    """Copy the rows of aligned integers from `start` on into some columns of `rows`.

    All axes of `source` but the last count rows. Numbers that fit no byte become BAD_CARD.
    """
    cdef Py_ssize_t index[MOST_AXES]
    cdef Py_ssize_t left = rows.shape[0]
    cdef int axis, last = source.ndim - 2
    cdef const cnp.npy_intp* shape = source.shape
    cdef const cnp.npy_intp* strides = source.strides
    cdef Run run
    run.cards, run.item_size = shape[last + 1], cnp.PyArray_ITEMSIZE(source)
    run.row_stride, run.card_stride = strides[last], strides[last + 1]
    run.largest = 127 if cnp.PyArray_TYPE(source) == cnp.NPY_INT8 else NO_CARD
    run.width = rows.shape[1]
    run.target = <uint8_t*>data(rows, cnp.NPY_UINT8, left * run.width) + first_column
    run.source = <const char*>cnp.PyArray_DATA(source)
    if not left or not run.cards:
        return
    if (start + left) * run.cards > cnp.PyArray_SIZE(source):
        raise SystemError("fasteval asked its core for rows past the end")
    with nogil:
        for axis in range(last, -1, -1):
            index[axis] = start % shape[axis]
            start //= shape[axis]
            run.source += index[axis] * strides[axis]
        while left:
            run.length = min(shape[last] - index[last], left)
            copy_run(run)
            left -= run.length
            run.target += run.length * run.width
            # On to the next run, like an odometer.
            run.source -= index[last] * strides[last]
            index[last] = 0
            for axis in range(last - 1, -1, -1):
                index[axis] += 1
                run.source += strides[axis]
                if index[axis] < shape[axis]:
                    break
                run.source -= index[axis] * strides[axis]
                index[axis] = 0


def append_cards(cnp.ndarray rows, cnp.ndarray more):
    """Add to each padded row the cards of that in `more`, which has the same shape.

    A row starts with BAD_CARD if either did, if a card repeats, or if they do not fit.
    """
    cdef Py_ssize_t height = rows.shape[0], width = rows.shape[1], filled, i, _
    cdef uint8_t* row = <uint8_t*>data(rows, cnp.NPY_UINT8, height * width)
    cdef const uint8_t* added = <uint8_t*>data(more, cnp.NPY_UINT8, height * width)
    cdef uint64_t seen
    with nogil:
        for _ in range(height):
            filled = seen = 0
            while filled < width and row[filled] < CARDS:
                seen |= CARD_BITS[row[filled]]
                filled += 1
            for i in range(width if row[0] != BAD_CARD else 0):
                if added[i] == NO_CARD:
                    break
                if added[i] >= CARDS or seen & CARD_BITS[added[i]] or filled + i == width:
                    row[0] = BAD_CARD
                    break
                row[filled + i] = added[i]
            row += width
            added += width
