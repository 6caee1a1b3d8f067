from libc.stdint cimport uint64_t

cdef Py_ssize_t index_of(uint64_t cards) noexcept nogil
