"""Every constant that decides which method answers a question.

Times are rough seconds on one core. They are fixed, so that a choice follows from the input and
never from a clock. A tuple of six goes by the number of cards on the board.
"""

# How long an exact answer may take: unasked in `equity`, unasked in `hand_equity`, and at all.
EQUITY_PATIENCE, HAND_PATIENCE, LONGEST_JOB = 1, 0.02, 3600
# Unasked, a sample settles for a larger error after so long, but never for one beyond this.
USUAL_SECONDS, ROUGHEST = 0.9, 0.002
TIMEOUT_MARGIN = 2  # an exact job is begun only if the timeout allows so many times its estimate
LONGEST_STEP = 0.01  # one call of the core, which cannot be interrupted
CLOSER_LOOK = 0.05  # the least patience at which a cost depends on which cards are known

ANY_SETUP = 10e-6  # below which no other method is worth weighing
ANY_SAMPLE = 100e-6

# Enumeration: for each seat of a deal, times its hole cards less one.
COUNT_HOLE = (4e-6, 8e-6, 4e-6, 0.1e-6, 0.02e-6, 0.015e-6)
# By how much known cards, and clashes between ranges, could cut the deals at most.
MOST_BLOCKED, MOST_CLASHING = 1e4, 1e16

# The last two ranges: the different orders of combos; to sort, on each order and for each combo;
# and to sweep, on each deal and for each combo, be it as far as the hero or the whole way.
ORDERS, SORT_BOARD, SORT_COMBO = {3: 320, 4: 22, 5: 1}, 200e-9, 4e-9
SWEEP_DEAL, SWEEP_BELOW, SWEEP_TWO = 50e-9, 1.5e-9, 3e-9
DEAL_FITS = 0.7  # the part of another range that the cards so far leave

# Rank pairs: one hole against a range. Holes of one range share most of their work.
RANK_PAIRS_HOLE = (3e-3, 0.5e-3, 60e-6, 4e-6, 0.6e-6, 0.3e-6)
RANK_PAIRS_LOOKUP, RANK_PAIRS_SHARING = 1e-6, (8, 8, 4, 2, 2, 2)
RANK_PAIRS_SETUP, RANK_PAIRS_SETUP_BY_COMBO = 12e-6, 70e-6
FEW_COMBOS = 40  # every combo against so few is quicker from the side of those few

# Three ranges: to start, and on each board.
THREE_RANGES_SETUP, SWEEP_BOARD, SWEEP_COMBO = 200e-6, 2e-6, 20e-9

# Omaha's bitsets, from the flop on: for each hero, for each hole that it meets, and for each pair
# of cards in a live one, which takes so many times as long with a low.
BITSETS_HERO, BITSETS_HOLE = {3: 400e-6, 4: 60e-6, 5: 30e-6}, 1.5e-9
BITSETS_PAIR, BITSETS_LOW = {3: 6e-9, 4: 0.9e-9, 5: 0.9e-9}, 2.5
# Omaha's sweep: for each board, and for each hole on it, which take so many times as long with a
# low; and to start, in all and for each hole.
OMAHA_BOARD, OMAHA_HOLE, OMAHA_LOW = 8e-6, 13e-9, 4
OMAHA_SETUP, OMAHA_SETUP_HOLE = 180e-6, 70e-9

USUAL_SPREAD = 0.3  # of one trial, until a pilot run has shown better
# What it takes to prepare a sampler for one spot. A shorter job gets neither that nor threads.
SHORT_JOB = 7e-3

# Rejection sampling: to draw a hole; and to play a deal, with a shuffle and without, and for each
# seat by the size of its hole.
DRAW, PLAY_DEAL, PLAY_RIVER = 7e-9, 150e-9, 30e-9
PLAY_SEAT = {2: 15e-9, 4: 55e-9, 5: 70e-9, 6: 92e-9}
PLAY_RIVER_SEAT = {2: 15e-9, 4: 26e-9, 5: 40e-9, 6: 52e-9}
FINISH_DEAL = 60e-9  # its random hands and its board
DRAWS_TO_REDRAW = 10  # one seat, in Gibbs sampling
DRAWS_TO_TILT = 1000  # for a deal, from which uneven weights are worth undoing
LONG_REHEARSAL = 1.2  # a job that is shorter does without

# Multilevel splitting: to try a hole from a list, and one from the cards that are left; and to
# gather a whole deal.
TRY_LIST, TRY_DECK, GATHER_DEAL = 8e-9, 32e-9, 50e-9
LONG_SPLITTING = 1  # from which a job is worth a second, longer rehearsal
SPLIT_VARIANCE = (0.3, 0.05)  # of a deal: on the river, and before it

# A round robin: for each trial that plain sampling would take.
ROUND_ROBIN = (25e-9, 25e-9, 25e-9, 8e-9, 4e-9, 0.3e-9)

# Every next card at once: for each showdown, each seat by the size of its hole, and each low.
SHOWDOWN, SHOWDOWN_SEAT, SHOWDOWN_LOW = 20e-9, {2: 8e-9, 4: 42e-9, 5: 52e-9, 6: 62e-9}, 10e-9
DRAWS_TO_SPLIT = 500  # for a deal, from which splitting makes up for its shared holes
CARDS_PATIENCE = 1.3  # for exact answers after all the cards

# Metropolis sampling: for each seat of a trial, and to compare an offer with one other seat.
CHAIN_SEAT, CHAIN_OFFER = 3e-9, 0.05e-9
LEAST_FIT = 0.05  # of the offers, below which too many are refused
FEWEST_STEPS = (4, 4, 4, 1, 1, 1)  # in a batch, or the chains cost more to start than they save

# Systematic sampling: for each seat of a deal, and for each slot that is passed over.
CYCLE_SEAT, CYCLE_SLOT = 35e-9, 1e-9
CYCLES_PAY = 20e-3  # the shortest job on which they make up for their preparation
# The dealer of those two: for each seat of an attempt, and to build its graph by seat and by edge.
ATTEMPT_SEAT, GRAPH_SEAT, GRAPH_EDGE = 50e-9, 100e-6, 60e-9

# Equity by combo. How long a count may take; the share of that at which a sample aims; and the
# least share for holes that are asked about again.
COMBO_PATIENCE, SAMPLE_SHARE, LEAST_COMBO_SHARE = 1.5, 0.7, 1 / 64
FINEST_BY_COMBO = 0.001  # the standard error that a sample reaches where the time allows
# With a timeout: an exact job that needs no rough sample first, and otherwise that sample's share.
BRIEF_BY_COMBO, ROUGH_SHARE = 3e-3, 0.05
PLAN_HOLE = 15e-6  # to ask about one hole by itself
SWEEP_EACH_COMBO = 25e-9  # of the hero's, on each board of three ranges
# Omaha's sweep by hole, for each half of the pot: on each board, and for each hole of either side.
SHARES_BOARD, SHARES_HERO, SHARES_VILLAIN = 10e-6, 12e-9, 8e-9
# Common trials, for each half of the pot: a trial, each two cards that it deals, and each hole.
COMMON_TRIAL, COMMON_PAIR, COMMON_HOLE = 100e-9, 30e-9, 0.02e-9
RARELY_FREE = 1 / 12  # a hole that plays less of its usual share of trials gets trials of its own
