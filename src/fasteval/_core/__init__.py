"""The native core: every hot loop. Callers pass arrays of the documented types and shapes."""
