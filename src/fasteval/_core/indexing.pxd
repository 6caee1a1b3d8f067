from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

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
