# fasteval from Cython. Build with include_dirs=[fasteval.get_include()], and call import_fasteval()
# once as the module loads. include/fasteval.h says what each call does.

from libc.stdint cimport int16_t, int64_t, uint8_t


cdef extern from "fasteval.h":
    int import_fasteval "fasteval_import"() except -1

    ctypedef struct Terminals "fasteval_terminals":
        pass

    ctypedef struct Indexer "fasteval_indexer":
        pass

    const Terminals* terminals_of "fasteval_terminals_of"(object terminals) except NULL
    const Indexer* indexer_of "fasteval_indexer_of"(object indexer) except NULL

cdef extern from "fasteval.h" nogil:
    enum:
        ERROR "FASTEVAL_ERROR"
        NO_CARD "FASTEVAL_NO_CARD"

    ctypedef struct Hand "fasteval_hand":
        pass

    int evaluate "fasteval_evaluate"(const uint8_t* cards, int count)
    int evaluate_many "fasteval_evaluate_many"(
        const uint8_t* cards, size_t rows, int width, int16_t* scores
    )
    int evaluate_omaha "fasteval_evaluate_omaha"(
        const uint8_t* hole, int hole_size, const uint8_t* board, int board_size
    )
    int evaluate_omaha_low "fasteval_evaluate_omaha_low"(
        const uint8_t* hole, int hole_size, const uint8_t* board, int board_size
    )
    int evaluate_omaha_many "fasteval_evaluate_omaha_many"(
        const uint8_t* holes, int hole_size, const uint8_t* boards, int board_size, size_t rows,
        int16_t* scores
    )
    int equity "fasteval_equity"(
        const uint8_t* holes, int seats, const uint8_t* board, int board_size,
        const uint8_t* dead, int dead_size, double* equity
    )
    int hand_equity "fasteval_hand_equity"(
        const uint8_t* hole, const uint8_t* board, int board_size,
        const uint8_t* dead, int dead_size, double* equity
    )

    int showdown_values "fasteval_showdown_values"(
        const Terminals* terminals, size_t board, const double* reach, double* out,
        double win, double tie, double lose
    )
    int fold_values "fasteval_fold_values"(
        const Terminals* terminals, size_t board, const double* reach, double* out
    )
    int showdown_values_f32 "fasteval_showdown_values_f32"(
        const Terminals* terminals, size_t board, const float* reach, float* out,
        double win, double tie, double lose
    )
    int fold_values_f32 "fasteval_fold_values_f32"(
        const Terminals* terminals, size_t board, const float* reach, float* out
    )

    int64_t indexer_size "fasteval_indexer_size"(const Indexer* indexer)
    int64_t index "fasteval_index"(const Indexer* indexer, const uint8_t* cards, int count)
    int unindex "fasteval_unindex"(const Indexer* indexer, int64_t index, uint8_t* cards, int count)
    int multiplicity "fasteval_multiplicity"(const Indexer* indexer, int64_t index)

    Hand empty_hand "fasteval_empty_hand"()
    Hand add_card "fasteval_add_card"(Hand hand, int card)
    int score "fasteval_score"(Hand hand)
    Hand add_card_unchecked "fasteval_add_card_unchecked"(Hand hand, int card)
    int score_unchecked "fasteval_score_unchecked"(Hand hand)
