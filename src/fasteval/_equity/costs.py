"""Every constant that decides which method answers a question.

Times are rough seconds on one core. They are fixed, so that a choice follows from the input and
never from a clock. A tuple of six goes by the number of cards on the board.
"""

# How long an exact answer may take: unasked in `equity`, unasked in `hand_equity`, and at all.
EQUITY_PATIENCE, HAND_PATIENCE, LONGEST_JOB = 1, 0.01, 3600
# A sweep subtracts clashing deals from all deals, and loses digits if less than this is left.
LEAST_SWEEPABLE = 1e-4

ANY_SETUP = 10e-6  # below which no other method is worth weighing

# Enumeration: to start, and for each seat of a deal, times its hole cards less one.
ENUMERATION_SETUP = 90e-6
COUNT_HOLE = (4e-6, 8e-6, 4e-6, 0.1e-6, 0.02e-6, 0.02e-6)
# Past this, no share of clashing deals could make it feasible, so that share is not estimated.
HOPELESS_ENUMERATION = 1e16

# Rank pairs: one hole against a range. Holes of one range share most of their work.
RANK_PAIRS_HOLE = (3e-3, 0.5e-3, 60e-6, 4e-6, 0.6e-6, 0.3e-6)
RANK_PAIRS_LOOKUP, RANK_PAIRS_SETUP, RANK_PAIRS_SHARING = 1e-6, 70e-6, (8, 8, 4, 2, 1, 1)
FEW_COMBOS = 40  # every combo against so few is quicker from the side of those few

# Three ranges: to start, and on each board.
THREE_RANGES_SETUP, SWEEP_BOARD, SWEEP_COMBO = 200e-6, 2e-6, 20e-9

# Omaha's bitsets, from the flop on: for each hero, and for each hole that it meets.
BITSETS_HERO = {3: 400e-6, 4: 60e-6, 5: 30e-6}
BITSETS_HOLE = {3: 20e-9, 4: 3e-9, 5: 3e-9}
# Omaha's sweep: for each board, and for each hole on it, which take so many times as long with a
# low; and to start, in all and for each hole.
OMAHA_BOARD, OMAHA_HOLE, OMAHA_LOW = 8e-6, 13e-9, 4
OMAHA_SETUP, OMAHA_SETUP_HOLE = 180e-6, 70e-9

USUAL_SPREAD = 0.3  # of one trial, until a pilot run has shown better
# What it takes to prepare a sampler for one spot. A shorter job gets neither that nor threads.
SHORT_JOB = 7e-3

# Rejection sampling: to draw a hole, and to play a deal for each two hole cards.
DRAW, PLAY_HOLE = 7e-9, 55e-9
FINISH_DEAL = 60e-9  # its random hands and its board
DRAWS_TO_REDRAW = 10  # one seat, in Gibbs sampling
DRAWS_TO_TILT = 1000  # for a deal, from which uneven weights are worth undoing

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
# The standard error that a sample reaches where the time allows, and the one that it always does.
FINEST_BY_COMBO, ROUGHEST_BY_COMBO = 0.001, 0.002
# With a timeout: an exact job that needs no rough sample first, and otherwise that sample's share.
BRIEF_BY_COMBO, ROUGH_SHARE = 3e-3, 0.05
TIMEOUT_MARGIN = 2  # an exact job is begun only if the timeout allows so many times its estimate
PLAN_HOLE = 15e-6  # to ask about one hole by itself
SWEEP_EACH_COMBO = 25e-9  # of the hero's, on each board of three ranges
# Omaha's sweep by hole, for each half of the pot: on each board, and for each hole of either side.
SHARES_BOARD, SHARES_HERO, SHARES_VILLAIN = 10e-6, 12e-9, 8e-9
# Common trials, for each half of the pot: a trial, each two cards that it deals, and each hole.
COMMON_TRIAL, COMMON_PAIR, COMMON_HOLE = 100e-9, 30e-9, 0.02e-9
RARELY_FREE = 1 / 12  # a hole that plays less of its usual share of trials gets trials of its own
