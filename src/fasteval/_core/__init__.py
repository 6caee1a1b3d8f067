"""The native core: every hot loop. Callers pass arrays of the documented types and shapes.

In each folder, `__init__.pyx` has the imports and includes the `.pxi` files beside it.
`__init__.pxd` says what other extensions may use, and `__init__.pyi` what Python may. `exports.pyx`
is the capsule that C and Numba bind to.
"""
