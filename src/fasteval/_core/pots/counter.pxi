# Sums of weights by key: a hash table with linear probing.

ctypedef struct Count:
    uint64_t key  # 0 in an empty slot
    double weight

cdef uint64_t FIBONACCI_HASH = 0x9e3779b97f4a7c15ULL


@cython.final
@cython.internal
cdef class Counter:
    cdef object memory
    cdef Count* slots
    cdef size_t capacity, size

    def __init__(self):
        self.grow(64)

    cdef inline int add(self, uint64_t key, double weight) except -1 nogil:
        cdef Count* slot = self.find(key)
        slot.weight += weight
        if not slot.key:
            slot.key = key
            self.size += 1
            if 4 * self.size > self.capacity:
                with gil:
                    self.grow(2 * self.capacity)
        return 0

    cdef inline Count* find(self, uint64_t key) noexcept nogil:
        cdef size_t at = (key ^ key >> 29) * FIBONACCI_HASH >> 32 & self.capacity - 1
        while self.slots[at].key != key and self.slots[at].key:
            at = at + 1 & self.capacity - 1
        return &self.slots[at]

    cdef int grow(self, size_t capacity) except -1:
        cdef const Count* old = self.slots
        cdef size_t at, old_capacity = self.capacity
        memory = np.zeros(capacity * sizeof(Count) // sizeof(double))
        self.slots, self.capacity = <Count*>cnp.PyArray_DATA(memory), capacity
        for at in range(old_capacity):
            if old[at].key:
                self.find(old[at].key)[0] = old[at]
        self.memory = memory
        return 0
