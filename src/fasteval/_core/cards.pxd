from libc.stdint cimport uint8_t


cdef int read_cards(object source, uint8_t* cards) except -1
