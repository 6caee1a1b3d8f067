# Reads cards from a column of text, or of lists of integers, where it lies in Arrow's memory.
# The structs are those of https://arrow.apache.org/docs/format/CStreamInterface.html

cdef struct ArrowSchema:
    const char* format
    const char* name
    const char* metadata
    int64_t flags, n_children
    ArrowSchema** children
    ArrowSchema* dictionary
    void (*release)(ArrowSchema*) noexcept
    void* private_data

cdef struct ArrowArray:
    int64_t length, null_count, offset, n_buffers, n_children
    const void** buffers  # the bits that mark cells not null, the offsets or views, the letters
    ArrowArray** children
    ArrowArray* dictionary
    void (*release)(ArrowArray*) noexcept
    void* private_data

cdef struct ArrowArrayStream:
    int (*get_schema)(ArrowArrayStream*, ArrowSchema*) noexcept
    int (*get_next)(ArrowArrayStream*, ArrowArray*) noexcept
    const char* (*get_last_error)(ArrowArrayStream*) noexcept
    void (*release)(ArrowArrayStream*) noexcept
    void* private_data

cdef struct StringView:
    int32_t length
    uint8_t letters[4]  # a short text runs on over the other two fields
    int32_t buffer, offset

cdef enum:
    LONGEST_IN_VIEW = 12

cdef enum Layout:
    UNREADABLE, OFFSETS_32, OFFSETS_64, VIEWS, FIXED_SIZE

cdef struct Format:
    Layout layout
    int fixed_size
    int item_size  # of a list's integers, or 0 for text
    uint8_t largest  # above which an integer is negative or no card

cdef dict TEXT_LAYOUTS = {b"u": OFFSETS_32, b"U": OFFSETS_64, b"vu": VIEWS}
cdef dict LIST_LAYOUTS = {b"+l": OFFSETS_32, b"+L": OFFSETS_64, b"+w": FIXED_SIZE}
cdef dict INTEGER_SIZES = {b"c": 1, b"s": 2, b"i": 4, b"l": 8}  # in capitals if unsigned


cdef Format format_of(const ArrowSchema* schema) except *:
    kind, _, size = (<bytes>schema.format).partition(b":")
    if kind not in LIST_LAYOUTS:
        return Format(TEXT_LAYOUTS.get(kind, UNREADABLE), 0, 0, 0)
    item = <bytes>schema.children[0].format
    if item.lower() not in INTEGER_SIZES or schema.children[0].dictionary != NULL:
        return Format(UNREADABLE, 0, 0, 0)
    largest = 127 if item == b"c" else NO_CARD
    return Format(LIST_LAYOUTS[kind], int(size or 0), INTEGER_SIZES[item.lower()], largest)


cdef inline bint is_null(const ArrowArray* cells, int64_t at) noexcept nogil:
    cdef const uint8_t* bits = <const uint8_t*>cells.buffers[0]
    return bits != NULL and not bits[at >> 3] >> (at & 7) & 1


cdef inline int64_t start_of(const ArrowArray* cells, Format format, int64_t at) noexcept nogil:
    if format.layout == OFFSETS_32:
        return (<const int32_t*>cells.buffers[1])[at]
    if format.layout == OFFSETS_64:
        return (<const int64_t*>cells.buffers[1])[at]
    return at * format.fixed_size


cdef inline const uint8_t* text_at(
    const ArrowArray* cells, Format format, int64_t at, Py_ssize_t* length
) noexcept nogil:
    if format.layout != VIEWS:
        length[0] = start_of(cells, format, at + 1) - start_of(cells, format, at)
        return <const uint8_t*>cells.buffers[2] + start_of(cells, format, at)
    cdef const StringView* view = <const StringView*>cells.buffers[1] + at
    length[0] = view.length
    if view.length <= LONGEST_IN_VIEW:
        return <const uint8_t*>view + sizeof(view.length)
    return <const uint8_t*>cells.buffers[2 + view.buffer] + view.offset


cdef inline uint64_t integer_at(const ArrowArray* items, int size, int64_t at) noexcept nogil:
    if size == 1:
        return (<const uint8_t*>items.buffers[1])[at]
    if size == 2:
        return (<const uint16_t*>items.buffers[1])[at]
    if size == 4:
        return (<const uint32_t*>items.buffers[1])[at]
    return (<const uint64_t*>items.buffers[1])[at]


cdef inline int scan_list(
    const ArrowArray* cells, Format format, int64_t at, uint8_t* cards
) noexcept nogil:
    """Returns the number of cards, or -1 if `read_cards` would refuse them."""
    cdef const ArrowArray* items = cells.children[0]
    cdef int64_t item, start = start_of(cells, format, at), stop = start_of(cells, format, at + 1)
    cdef uint64_t card, seen = 0
    cdef int count = 0
    if stop > items.length or stop - start > LONGEST_SEQUENCE:
        return -1
    for item in range(items.offset + start, items.offset + stop):
        card = integer_at(items, format.item_size, item)
        if is_null(items, item) or card > format.largest:
            return -1
        if card != NO_CARD:
            if card >= CARDS or seen & CARD_BITS[card]:
                return -1
            seen |= CARD_BITS[card]
            cards[count] = card
            count += 1
    return count


cdef void parse_cells(
    ArrowArray cells, Format format, uint8_t* rows, Py_ssize_t width
) noexcept nogil:
    cdef const uint8_t* text
    cdef const uint8_t* failure
    cdef uint8_t* row
    cdef uint8_t found[CARDS]
    cdef Py_ssize_t length
    cdef int64_t at
    cdef int count
    for at in range(cells.offset, cells.offset + cells.length):
        row = rows + (at - cells.offset) * width
        if is_null(&cells, at):
            continue
        if format.item_size:
            count = scan_list(&cells, format, at, found)
        else:
            text = text_at(&cells, format, at, &length)
            if length <= 2 * width and scan_plain(text, length, row):
                continue
            memset(row, NO_CARD, width)
            count = scan(text, length, found, &failure)
        if 0 <= count <= width:
            memcpy(row, found, count)
        else:
            row[0] = BAD_CARD


def parse_arrow(column, cnp.ndarray rows):
    """As `parse_rows`, for a column with `__arrow_c_stream__`. False if it is of another type."""
    cdef Py_ssize_t left = rows.shape[0], width = rows.shape[1]
    cdef uint8_t* target = <uint8_t*>data(rows, cnp.NPY_UINT8, left * width)
    capsule = column.__arrow_c_stream__(None)  # which releases the stream when it goes
    stream = <ArrowArrayStream*>PyCapsule_GetPointer(capsule, "arrow_array_stream")
    cdef ArrowSchema schema
    cdef ArrowArray cells
    cdef Format format
    if not width or stream.get_schema(stream, &schema):
        return False
    try:
        format = format_of(&schema)
    finally:
        schema.release(&schema)
    if format.layout == UNREADABLE:
        return False
    memset(target, NO_CARD, left * width)
    while left > 0 and stream.get_next(stream, &cells) == 0 and cells.release != NULL:
        left -= cells.length
        if left >= 0:
            with nogil:
                parse_cells(cells, format, target, width)
            target += cells.length * width
        cells.release(&cells)
    return left == 0
