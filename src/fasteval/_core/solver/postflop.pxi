# The solver's memory, and its loop.

cdef enum:
    LINE = 64  # bytes

ROUNDS_AT_ONCE = MOST_ROUNDS_AT_ONCE
LEARNING, RESPONDING, FOLLOWING = LEARN, BEST_RESPONSE, FOLLOW
DECISION = np.dtype([
    *((name, np.int32) for name in "player actions faces_bet parent first_child first_row".split()),
    *((name, np.float32) for name in "parent_paid to_call fold_prize showdown_prize".split()),
])
cdef double REGRET_POWER = 1.5, AVERAGE_POWER = 4  # alpha and gamma of Discounted CFR


cdef cnp.ndarray aligned_zeros(size_t count, int kind):
    """Floats or halves. Vectors that straddle two cache lines are slow."""
    cdef size_t number_size = 4 if kind == cnp.NPY_FLOAT else 2
    cdef cnp.npy_intp length = count + LINE // number_size
    room = cnp.PyArray_ZEROS(1, &length, kind, False)
    cdef size_t start = -<size_t>cnp.PyArray_DATA(room) % LINE // number_size
    return room[start:start + count]


cdef void* as_floats(list arrays, int at) except NULL:
    floats = aligned_zeros(len(arrays[at]), cnp.NPY_FLOAT)
    floats[:] = arrays[at]
    arrays[at] = floats
    return cnp.PyArray_DATA(floats)


cdef inline size_t sheet_size(size_t widest) noexcept nogil:
    return EIGHT * (EIGHT * widest + 1)


cdef size_t place_room(
    Room* room, float* start, size_t nodes, size_t exits, size_t widest
) noexcept:
    """Returns how many floats it takes."""
    cdef size_t sheets = (exits + EIGHT - 1) // EIGHT * sheet_size(widest)
    cdef size_t sweep_at = (2 * nodes + 2) * EIGHT * widest
    cdef size_t span = min(<size_t>SWEPT_VECTORS, (nodes + EIGHT - 2) // EIGHT)
    cdef size_t exits_at = sweep_at + 3 * span * sheet_size(widest)
    cdef size_t lists_at = exits_at + 2 * sheets
    if room:
        room.rows, room.sweep = start, start + sweep_at
        room.exit_reach, room.exit_sums = start + exits_at, start + exits_at + sheets
        room.reach = <float**>(start + lists_at)
        room.values = room.reach + nodes
        room.lanes = <Lane*>(room.values + nodes)
    return lists_at + nodes * (2 * sizeof(float*) + sizeof(Lane)) // sizeof(float)


def room_bytes(size_t nodes, size_t exits, size_t width):
    """What one thread needs for a street, of which it walks so many nodes at once."""
    return sizeof(float) * place_room(NULL, NULL, nodes, exits, width // EIGHT)


@cython.final
cdef class Rooms:
    """One thread's."""

    cdef Room by_street[MOST_STREETS]
    cdef list memory


cdef inline const Walker* walker() noexcept nogil:
    return <const Walker*>kernels().walker


@cython.final
cdef class Engine:
    """A game that is being solved. A pass is `begin`, `walk` for each part, and `end`."""

    cdef Pass now
    cdef GameBoards boards
    cdef Rooms first_rooms
    cdef float* start_sheets[2]
    cdef float* root_sums
    cdef float* part_sums
    cdef size_t part_size
    cdef double total_weight
    cdef list memory, room_shapes, regrets
    cdef readonly int parts
    cdef readonly int64_t iterations
    cdef readonly list averages, exit_values  # by street

    def __init__(
        self, GameBoards boards, cnp.ndarray weights, list streets, bint is_wide, int parts
    ):
        """Each street is its nodes, the starts of its rounds, and each player's number of rows."""
        boards.lay_out()
        self.boards, self.parts, self.now.is_wide = boards, parts, is_wide
        self.now.widest = boards.widest // EIGHT
        self.memory, self.room_shapes = [streets], []
        self.regrets, self.averages, self.exit_values = [], [], []
        for depth, (nodes, starts, rows) in enumerate(streets):
            self.add_street(depth, nodes, starts, rows)
        self.first_rooms = self.new_rooms(0, 1)

        cdef size_t sheet = sheet_size(self.now.widest)
        self.part_size = whole_vectors(self.room_shapes[0][1]) * sheet
        self.root_sums = self.floats(3 * sheet + parts * self.part_size)
        self.part_sums = self.root_sums + 3 * sheet
        cdef const double* given = <double*>data(weights, cnp.NPY_DOUBLE, 2 * COMBOS)
        cdef const Side* side
        cdef int player, at
        for player in range(2):
            side = &boards.by_street[0].sides[player]
            self.start_sheets[player] = self.root_sums + (1 + player) * sheet
            for at in range(EIGHT * side.vectors):
                if side.hands[at].copies:
                    combo = combo_of(side.hands[at].high, side.hands[at].low)
                    self.start_sheets[player][EIGHT * at] = given[player * COMBOS + combo]

    cdef float* floats(self, size_t count) except NULL:
        self.memory.append(aligned_zeros(count, cnp.NPY_FLOAT))
        return <float*>cnp.PyArray_DATA(self.memory[len(self.memory) - 1])

    cdef int add_street(self, int depth, cnp.ndarray nodes, cnp.ndarray starts, rows) except -1:
        cdef Street* street = &self.now.streets[depth]
        cdef int cards = self.boards.streets[depth].cards.shape[1], board, player, first
        street.nodes, street.rounds = <Decision*>cnp.PyArray_DATA(nodes), len(starts) - 1
        street.starts = <int32_t*>data(starts, cnp.NPY_INT32, street.rounds + 1)
        cdef size_t exits = 0, at_once = 0, stored = 0, kept = 0
        if cards < BOARD_SIZE:
            street.next_cards = self.boards.ranking.deck_size - cards - TWO_HOLES
            at_once, exits = len(nodes), len(nodes) - street.rounds
        for first in range(0, street.rounds, EIGHT):
            end = street.starts[min(first + MOST_ROUNDS_AT_ONCE, street.rounds)]
            at_once = max(at_once, <size_t>(end - street.starts[first]))
        self.room_shapes.append((at_once, exits))

        cdef size_t rows_of[2]
        rows_of[:] = [rows[0], rows[1]]
        cdef Side* side
        for board in range(len(self.boards.widths[depth])):
            for player in range(2):
                side = &self.boards.by_street[depth][board].sides[player]
                side.stored_at, side.exits_at = stored, kept
                stored += rows_of[player] * side.vectors
                kept += exits * side.vectors
        cdef int kind = cnp.NPY_FLOAT if self.now.is_wide else cnp.NPY_FLOAT16
        regrets, average = aligned_zeros(EIGHT * stored, kind), aligned_zeros(EIGHT * stored, kind)
        values = aligned_zeros(EIGHT * kept, cnp.NPY_FLOAT)
        street.regrets, street.average = cnp.PyArray_DATA(regrets), cnp.PyArray_DATA(average)
        street.exit_values = <float*>cnp.PyArray_DATA(values)
        self.regrets.append(regrets)
        self.averages.append(average)
        self.exit_values.append(values)
        return 0

    cpdef Rooms new_rooms(self, int first=1, int end=MOST_STREETS):
        """By default, those that `walk` needs."""
        cdef Rooms rooms = Rooms()
        cdef int depth
        rooms.memory = []
        for depth, (nodes, exits) in enumerate(self.room_shapes[first:end], first):
            size = place_room(NULL, NULL, nodes, exits, self.now.widest)
            floats = aligned_zeros(size, cnp.NPY_FLOAT)
            rooms.memory.append(floats)
            start = <float*>cnp.PyArray_DATA(floats)
            place_room(&rooms.by_street[depth], start, nodes, exits, self.now.widest)
        return rooms

    def widen(self):
        """Go on in floats. The caller must hold none of the old arrays, or they stay in memory."""
        cdef Street* street
        for depth in range(len(self.regrets)):
            street = &self.now.streets[depth]
            street.regrets = as_floats(self.regrets, depth)
            street.average = as_floats(self.averages, depth)
        self.now.is_wide = True

    def lock(self, int depth, int board, int node, cnp.ndarray shares):
        """The shares are laid out as regrets are, and are negative for a hand that is free."""
        cdef GameBoard* locked = &self.boards.by_street[depth][board]
        cdef const Decision* decision = &self.now.streets[depth].nodes[node]
        cdef size_t size = EIGHT * locked.sides[decision.player].vectors * decision.actions
        cdef Lock* lock = <Lock*>allocate(self.memory, sizeof(Lock))
        lock[0] = Lock(decision, <float*>data(shares, cnp.NPY_FLOAT, size), locked.locks)
        locked.locks = lock
        self.memory.append(shares)

    cdef void begin_pass(self, Aim aim, int player) noexcept nogil:
        cdef double grown, weight
        self.now.aim, self.now.player = aim, player
        if aim == LEARN and player == 0:
            grown = pow(self.iterations, REGRET_POWER)
            self.iterations += 1
            weight = pow(self.iterations, AVERAGE_POWER)
            self.total_weight += weight
            self.now.regret_discount = grown / (grown + 1)
            self.now.newest_share = weight / self.total_weight
        walker().descend(
            &self.now, self.boards.by_street[0], self.start_sheets[not player],
            self.first_rooms.by_street,
        )

    cdef void walk_part(self, int part, Room* rooms) noexcept nogil:
        cdef const GameBoard* first = self.boards.by_street[0]
        cdef int start = part * first.next_count // self.parts
        cdef int end = (part + 1) * first.next_count // self.parts
        walker().walk_boards(
            &self.now, 1, first.next + start, end - start, self.first_rooms.by_street[0].exit_reach,
            self.part_sums + part * self.part_size, rooms,
        )

    cdef double end_pass(self) noexcept nogil:
        """The parts are added in a fixed order, whichever threads did them."""
        cdef Room* room = self.first_rooms.by_street
        cdef size_t at
        cdef int part
        memset(room.exit_sums, 0, self.part_size * sizeof(float))
        for part in range(self.parts):
            for at in range(self.part_size):
                room.exit_sums[at] += self.part_sums[part * self.part_size + at]
        walker().ascend(&self.now, self.boards.by_street[0], self.root_sums, room)
        cdef const float* weights = self.start_sheets[self.now.player]
        cdef double total = 0
        cdef size_t hands = EIGHT * self.boards.by_street[0].sides[self.now.player].vectors
        if self.now.aim != LEARN:
            for at in range(hands):
                total += <double>weights[EIGHT * at] * self.root_sums[EIGHT * at]
        return total

    cdef double whole_pass(self, Aim aim, int player, Room* rooms) noexcept nogil:
        cdef int part
        self.begin_pass(aim, player)
        for part in range(self.parts):
            self.walk_part(part, rooms)
        return self.end_pass()

    def begin(self, Aim aim, int player):
        with nogil:
            self.begin_pass(aim, player)

    def walk(self, int part, Rooms rooms):
        with nogil:
            self.walk_part(part, rooms.by_street)

    def end(self):
        """The player's value, summed over the deals by their weights."""
        cdef double total
        with nogil:
            total = self.end_pass()
        return total

    def value(self, Aim aim, int player, Rooms rooms):
        """A whole pass, on this thread."""
        cdef double total
        with nogil:
            total = self.whole_pass(aim, player, rooms.by_street)
        return total

    def iterate(self, int64_t count, Rooms rooms):
        """Whole iterations, on this thread. The players learn in turn."""
        with nogil:
            for _ in range(count):
                self.whole_pass(LEARN, 0, rooms.by_street)
                self.whole_pass(LEARN, 1, rooms.by_street)
