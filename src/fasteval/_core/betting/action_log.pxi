# The actions of one hand of a batch, from which it can be observed or played again.

cdef enum Kind:
    FOLDS, CALLS, RAISES

ctypedef struct Log:
    int64_t* entries  # from the top: the seat's bet afterwards, the seat, the street and the kind
    int count, room


cdef inline int make_room(Log* log) except -1 nogil:
    """For one more action. No rule bounds their number."""
    if log.count < log.room:
        return 0
    cdef int room = max(16, 2 * log.room)
    cdef void* larger = realloc(log.entries, room * sizeof(int64_t)) if log.room < 1 << 29 else NULL
    if not larger:
        with gil:
            raise MemoryError
    log.entries, log.room = <int64_t*>larger, room
    return 0


cdef inline void note(Log* log, int64_t action, int seat, int street, int64_t bet) noexcept nogil:
    log.entries[log.count] = bet << 8 | seat << 4 | street << 2 | (min(action, 1) - FOLD)
    log.count += 1


cdef inline Kind kind_of(int64_t entry) noexcept nogil:
    return <Kind>(entry & 3)


cdef inline int street_of(int64_t entry) noexcept nogil:
    return entry >> 2 & 3


cdef inline int seat_of(int64_t entry) noexcept nogil:
    return entry >> 4 & 15


cdef inline int64_t bet_of(int64_t entry) noexcept nogil:
    return entry >> 8


cdef inline int64_t action_of(int64_t entry) noexcept nogil:
    return bet_of(entry) if kind_of(entry) == RAISES else FOLD + <int>kind_of(entry)
