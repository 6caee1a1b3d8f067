# Reads cards from a column of text where it lies, through Arrow's C stream interface.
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
    NOT_TEXT, OFFSETS_32, OFFSETS_64, VIEWS

cdef dict LAYOUTS = {b"u": OFFSETS_32, b"U": OFFSETS_64, b"vu": VIEWS}


cdef inline const uint8_t* text_at(
    const ArrowArray* cells, Layout layout, int64_t at, Py_ssize_t* length
) noexcept nogil:
    cdef const StringView* view
    cdef int64_t start
    if layout == VIEWS:
        view = <const StringView*>cells.buffers[1] + at
        length[0] = view.length
        if view.length <= LONGEST_IN_VIEW:
            return <const uint8_t*>view + sizeof(view.length)
        return <const uint8_t*>cells.buffers[2 + view.buffer] + view.offset
    if layout == OFFSETS_32:
        start = (<const int32_t*>cells.buffers[1])[at]
        length[0] = (<const int32_t*>cells.buffers[1])[at + 1] - start
    else:
        start = (<const int64_t*>cells.buffers[1])[at]
        length[0] = (<const int64_t*>cells.buffers[1])[at + 1] - start
    return <const uint8_t*>cells.buffers[2] + start


cdef void parse_texts(
    ArrowArray cells, Layout layout, uint8_t* row, Py_ssize_t width
) noexcept nogil:
    cdef const uint8_t* is_filled = <const uint8_t*>cells.buffers[0] if cells.null_count else NULL
    cdef const uint8_t* text
    cdef const uint8_t* failure
    cdef uint8_t found[CARDS]
    cdef Py_ssize_t length
    cdef int64_t at
    cdef int count
    for at in range(cells.offset, cells.offset + cells.length):
        if is_filled == NULL or is_filled[at >> 3] >> (at & 7) & 1:
            text = text_at(&cells, layout, at, &length)
            if length > 2 * width or not scan_plain(text, length, row):
                memset(row, NO_CARD, width)
                count = scan(text, length, found, &failure)
                if 0 <= count <= width:
                    memcpy(row, found, count)
                else:
                    row[0] = BAD_CARD
        row += width


cdef Layout layout_of(ArrowArrayStream* stream) except *:
    cdef ArrowSchema schema
    if stream.get_schema(stream, &schema):
        return NOT_TEXT
    try:
        return LAYOUTS.get(<bytes>schema.format, NOT_TEXT)
    finally:
        schema.release(&schema)


def parse_arrow(column, cnp.ndarray rows):
    """As `parse_rows`, for a column with `__arrow_c_stream__`. False if it gives no text."""
    cdef Py_ssize_t left = rows.shape[0], width = rows.shape[1]
    cdef uint8_t* target = <uint8_t*>data(rows, cnp.NPY_UINT8, left * width)
    capsule = column.__arrow_c_stream__()  # which releases the stream when it goes
    stream = <ArrowArrayStream*>PyCapsule_GetPointer(capsule, "arrow_array_stream")
    cdef Layout layout = layout_of(stream)
    cdef ArrowArray cells
    if layout == NOT_TEXT or not width:
        return False
    memset(target, NO_CARD, left * width)
    while left > 0 and stream.get_next(stream, &cells) == 0 and cells.release != NULL:
        left -= cells.length
        if left >= 0:
            with nogil:
                parse_texts(cells, layout, target, width)
            target += cells.length * width
        cells.release(&cells)
    return left == 0
