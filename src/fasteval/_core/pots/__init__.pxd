from fasteval._core.pots.contests cimport Contest, Fault


cdef Fault value_contest(const Contest* contest, int seats, double* paid) noexcept nogil
