# What simd/postflop.h declares.

from libc.stdint cimport int32_t, uint8_t, uint16_t


cdef extern from "postflop.h" nogil:
    enum:
        EIGHT
        MOST_STREETS
        MOST_ROUNDS_AT_ONCE
        SWEPT_VECTORS

    ctypedef struct Decision:
        int32_t player, actions, faces_bet, parent, first_child, first_row
        float parent_paid, to_call, fold_prize, showdown_prize

    ctypedef struct Holding:
        uint16_t before, same
        uint8_t high, low
        uint16_t copies

    ctypedef struct Member:
        uint16_t hand
        uint8_t high, low

    ctypedef struct Side:
        const Holding* hands
        const Member* members
        int vectors
        size_t stored_at, exits_at

    ctypedef struct LevelEnd:
        uint16_t hands[2]
        uint16_t members[2]

    ctypedef struct Lock:
        const Decision* node
        const float* shares
        const Lock* next

    ctypedef struct GameBoard:
        Side sides[2]
        const LevelEnd* levels
        const GameBoard* next
        const Lock* locks
        int level_count, next_count, copies
        bint is_merged

    ctypedef struct Street:
        const Decision* nodes
        const int32_t* starts
        int rounds, next_cards
        void* regrets
        void* average
        float* exit_values

    ctypedef struct Lane:
        pass

    ctypedef struct Room:
        float* rows
        float** reach
        float** values
        Lane* lanes
        float* exit_reach
        float* exit_sums
        float* sweep

    ctypedef enum Aim:
        LEARN, BEST_RESPONSE, FOLLOW

    ctypedef struct Pass:
        Street streets[MOST_STREETS]
        Aim aim
        int player, widest
        bint is_wide
        float regret_discount, newest_share

    ctypedef struct Walker:
        void (*descend)(const Pass*, const GameBoard*, const float*, Room*) noexcept nogil
        void (*walk_boards)(
            const Pass*, int, const GameBoard*, int, const float*, float*, Room*
        ) noexcept nogil
        void (*ascend)(const Pass*, const GameBoard*, float*, Room*) noexcept nogil
