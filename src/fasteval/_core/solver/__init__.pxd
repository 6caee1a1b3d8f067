from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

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


cdef enum:
    MOST_ROUNDS = 8

# features/_numbering.py says what these two are.
ctypedef struct Shape:
    uint32_t patterns
    uint32_t place_values[MOST_ROUNDS]
    uint8_t counts[MOST_ROUNDS]

ctypedef struct Split:
    uint64_t shapes
    int64_t first
    int64_t place_values[4]
    uint8_t repeats[4]

ctypedef struct Index:
    int rounds, cards, lowest_rank
    int round_sizes[MOST_ROUNDS]
    uint64_t deck
    int64_t size
    Shape* shapes
    Split* splits
    int split_count
    int hash_shift
    uint32_t* slots  # a hash table from a split's shapes to its position


cdef class PreparedIndex:
    cdef Index tables
    cdef list memory


cdef int64_t index_of(const Index* index, const uint8_t* cards, Py_ssize_t width) noexcept nogil
cdef bint deal_at(const Index* index, int64_t number, uint8_t* cards) noexcept nogil
cdef int deals_at(const Index* index, int64_t number) noexcept nogil
