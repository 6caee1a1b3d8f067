"""What `fasteval.numba` needs of Numba's compiler."""
