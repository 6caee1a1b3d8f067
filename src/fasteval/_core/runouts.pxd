cimport numpy as cnp
from libc.stdint cimport uint8_t

from fasteval._core.native cimport BOARD_SIZE, data

# A full board. Python holds these in arrays of the type RUNOUT.
ctypedef struct Runout:
    uint8_t cards[BOARD_SIZE]
    uint8_t copies  # how many boards it stands for


cdef inline Runout* runouts_in(cnp.ndarray runouts) except NULL:
    if cnp.PyArray_ITEMSIZE(runouts) != sizeof(Runout):
        raise SystemError("fasteval passed its core something else for run-outs")
    return <Runout*>data(runouts, cnp.NPY_VOID, runouts.shape[0])
