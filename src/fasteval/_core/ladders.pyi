# Only other Cython modules call this one.
