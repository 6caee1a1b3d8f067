from libc.stdint cimport uint8_t, uint64_t


cdef int read_cards(object source, uint8_t* cards) except -1
cdef Py_ssize_t hole_index(uint64_t cards) noexcept nogil
