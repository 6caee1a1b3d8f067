from fasteval._core.native cimport River, Terminal

ctypedef struct Board:
    Terminal showdown
    River fold

ctypedef struct Boards:
    Board* boards
    size_t count

# What is asked of a board. A fold pays 1 whatever the cards.
ctypedef struct Ending:
    bint is_fold
    double win, tie, lose


cdef class PreparedBoards:
    cdef Boards prepared
    cdef bint is_batch
    cdef readonly int _most_rivers
    cdef list memory

    cdef bint write_rows(
        self, Ending ending, object reach, object out, size_t start, size_t stop
    ) except -1


cdef bint find_values(
    const Boards* prepared, size_t board, Ending ending, const void* reach, void* values,
    size_t rows, size_t number_size
) noexcept nogil


cdef inline bint overlap(const void* a, const void* b, size_t size) noexcept nogil:
    return max(<size_t>a, <size_t>b) - min(<size_t>a, <size_t>b) < size
