# The assignment step of k-means, in integers, for the two kinds of point in deal_features.pxi.

cdef enum:
    MEMO_BITS = 12
    MEMO_SIZE = 4096

# The type of a centre's coordinates picks the distance, and suits its vector instruction.
ctypedef fused Coordinate:
    uint8_t  # earth mover's, which is L1 between cumulative histograms
    int16_t  # squared Euclidean, between equities against the clusters

ctypedef struct CentreList:
    int size
    const int32_t* sums  # of each centre's coordinates, in ascending order
    const int32_t* first_with_sum


cdef inline int64_t distance(const Coordinate* a, const Coordinate* b) noexcept nogil:
    cdef int total = 0, i
    if Coordinate is int16_t:
        return squared_distance(a, b)
    else:
        for i in range(HISTOGRAM_WIDTH):
            total += abs(<int>a[i] - <int>b[i])
        return total


cdef inline int64_t search(
    const CentreList* listed, const Coordinate* centres, const Coordinate* point
) noexcept nogil:
    """The least of distance << 32 | centre.

    It goes up and then down from the point's own sum, until the gap in sums rules out the rest.
    """
    cdef bint is_squared = sizeof(Coordinate) == sizeof(int16_t)
    cdef int width = CLUSTERS if is_squared else HISTOGRAM_WIDTH, own = 0, way, gap, i
    cdef int64_t best = 1LL << 56, at
    for i in range(width):
        own += point[i]
    for way in range(2):
        at = listed.first_with_sum[own] - way
        while 0 <= at < listed.size:
            gap = listed.sums[at] - own
            # The least distance that the gap allows: by Cauchy-Schwarz, or the triangle inequality.
            if (gap * gap // CLUSTERS if is_squared else abs(gap)) > best >> 32:
                break
            best = min(best, distance(point, centres + at * width) << 32 | at)
            at += 1 - 2 * way
    return best


cdef void search_rivers(
    const CentreList* listed, const int16_t* centres, const uint8_t* points, int count,
    int64_t* found
) noexcept nogil:
    """Most points on a river recur, with other suits, and are searched for once."""
    cdef int32_t last_row[MEMO_SIZE]  # by the hash of a point
    cdef int16_t point[CLUSTERS]
    cdef uint64_t key
    cdef Py_ssize_t row, earlier, i
    memset(last_row, 0, sizeof(last_row))
    for row in range(count):
        memcpy(&key, points + row * CLUSTERS, CLUSTERS)
        i = key * 0x9e3779b97f4a7c15ULL >> 64 - MEMO_BITS
        earlier, last_row[i] = last_row[i], row
        if earlier < row and memcmp(&key, points + earlier * CLUSTERS, CLUSTERS) == 0:
            found[row] = found[earlier]
        else:
            for i in range(CLUSTERS):
                point[i] = points[row * CLUSTERS + i]
            found[row] = search(listed, centres, <const int16_t*>point)


@cython.final
cdef class Centres:
    """Points, in order of their sums, among which to find the nearest."""

    cdef readonly cnp.ndarray points
    cdef cnp.ndarray widened, sums, first_with_sum

    def __init__(self, cnp.ndarray points):
        if points.shape[1] not in (CLUSTERS, HISTOGRAM_WIDTH):
            raise SystemError("fasteval passed its core points of the wrong width")
        sums = points.sum(axis=1, dtype=np.int32)
        order = np.argsort(sums, kind="stable")
        self.points, self.sums = points[order], sums[order]
        self.widened = self.points.astype(np.int16)
        every_sum = np.arange(FULL_BYTE * points.shape[1] + 1)
        self.first_with_sum = np.searchsorted(self.sums, every_sum).astype(np.int32)

    def nearest(self, cnp.ndarray points):
        """For each point, the position of its first nearest centre, and the distance to it."""
        cdef Py_ssize_t count = len(points), size = len(self.points), width = self.points.shape[1]
        cdef const uint8_t* rows = <uint8_t*>data(points, cnp.NPY_UINT8, count * width)
        cdef const uint8_t* centres = <uint8_t*>data(self.points, cnp.NPY_UINT8, size * width)
        cdef CentreList listed = CentreList(
            size, <int32_t*>self.sums.data, <int32_t*>self.first_with_sum.data
        )
        cdef cnp.ndarray keys = np.empty(count, np.int64)
        cdef int64_t* found = <int64_t*>keys.data
        cdef Py_ssize_t row
        with nogil:
            if width == CLUSTERS:
                search_rivers(&listed, <int16_t*>self.widened.data, rows, count, found)
            else:
                for row in range(count):
                    found[row] = search(&listed, centres, rows + row * width)
        return keys & 0xffffffff, keys >> 32


def sum_by_centre(cnp.ndarray points, cnp.ndarray nearest, Py_ssize_t size):
    """The sum of each centre's points."""
    cdef Py_ssize_t count = points.shape[0], width = points.shape[1], row, i
    cdef const uint8_t* rows = <uint8_t*>data(points, cnp.NPY_UINT8, count * width)
    cdef const int64_t* centres = <int64_t*>data(nearest, cnp.NPY_INT64, count)
    cdef cnp.ndarray sums = np.zeros((size, width), np.int64)
    cdef int64_t* own
    with nogil:
        for row in range(count):
            own = <int64_t*>sums.data + centres[row] * width
            for i in range(width):
                own[i] += rows[row * width + i]
    return sums
