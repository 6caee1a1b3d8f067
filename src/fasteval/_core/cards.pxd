from libc.stdint cimport uint8_t


cdef int scan_text(const uint8_t* text, Py_ssize_t length, uint8_t* cards) noexcept nogil
cdef int read_cards(object source, uint8_t* cards) except -1
