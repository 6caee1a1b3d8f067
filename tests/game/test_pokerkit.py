"""Random play on unequal stacks, decision by decision against an engine that others wrote.

Each place where pokerkit is known to differ is recognised from the state of the hand, and any other
difference fails. There are no straddles, over which it allows smaller raises.
"""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

import fasteval as fe
from fasteval.game import Hand

pokerkit = pytest.importorskip("pokerkit")

CHIP = 60  # any pot splits evenly among up to six, since pokerkit's odd chips differ
BIG = 4 * CHIP
BLINDS = BIG // 2, BIG
HANDS = 250


class PotLimitHoldem(pokerkit.NoLimitTexasHoldem):
    betting_structure = pokerkit.BettingStructure.POT_LIMIT


def start_both(stacks, ante, big_blind_ante, limit, rng):
    cards = fe.deal(1, 5 + 2 * len(stacks), dead=range(20), rng=rng)[0]  # few ranks, for ties
    board, holes = cards[:5], cards[5:].reshape(-1, 2)
    antes = {"ante": ante, "big_blind_ante": big_blind_ante}
    hand = Hand(stacks, BLINDS, **antes, limit=limit, holes=holes, board=board)

    kind, *bets = {
        "no": (pokerkit.NoLimitTexasHoldem, BIG),
        "pot": (PotLimitHoldem, BIG),
        "fixed": (pokerkit.FixedLimitTexasHoldem, BIG, 2 * BIG),
    }[limit]
    steps = pokerkit.Automation
    automatic = tuple(set(steps) - {steps.HOLE_DEALING, steps.CARD_BURNING, steps.BOARD_DEALING})
    their_antes = (0, big_blind_ante) if big_blind_ante else ante
    game = kind(
        automatic, not big_blind_ante, their_antes, BLINDS, *bets, mode=pokerkit.Mode.CASH_GAME
    )
    state = game(stacks, len(stacks))
    for hole in holes:
        state.deal_hole(fe.format_cards(hole))
    return hand, state, board


def deal_board(state, board):
    while state.can_burn_card("??"):
        state.burn_card("??")
        state.deal_board(
            fe.format_cards(board[len(state.board_cards) :][: state.board_dealing_count])
        )


def why_raises_differ(hand, theirs, limit, unposted):
    """The known cause, or None. `theirs` is pokerkit's smallest and largest raise."""
    ours, is_preflop = hand.legal()[2:], hand.street == "preflop"
    actions = [action for action in hand.history if action.street == hand.street]
    prices = [BIG * is_preflop, *(a.amount for a in actions if a.kind in ("bet", "raise"))]
    rises = [later - earlier for earlier, later in pairwise(prices)]
    if limit == "fixed":
        if rises and min(rises) < (BIG if hand.street in ("preflop", "flop") else 2 * BIG):
            return "half a bet"
        if is_preflop and len(rises) == 3 and ours == (None, None):
            return "the blinds are the first of four bets"
    elif ours == (None, None):
        if rises and max(rises) < BIG and hand.actor in [action.seat for action in actions]:
            return "a short first all-in"
    elif theirs == (None, None):
        full = max([BIG, *rises])
        if len(rises) > 1 and max(rises[-2:]) < full <= hand.legal().to_call:
            return "it forgets short all-ins that have added up to a raise"
    elif limit == "pot" and is_preflop:
        all_in = hand.stacks[hand.actor] + hand.bets[hand.actor]
        if ours == (theirs[0], min(theirs[1] + unposted, all_in)):
            return "a short blind counts as whole"
    return None


def play_both(stacks, ante, big_blind_ante, limit, rng):
    """Yields what happened. Where only the raises differ, play goes on as both allow."""
    posters = stacks[::-1] if len(stacks) == 2 else stacks
    if big_blind_ante and posters[1] < BIG + big_blind_ante:
        yield "left: short of the big-blind ante"
        return
    unposted = sum(max(0, b + ante - stack) for b, stack in zip(BLINDS, posters, strict=False))
    hand, state, board = start_both(stacks, ante, big_blind_ante, limit, rng)
    while not hand.is_over:
        deal_board(state, board)
        spot = stacks, ante, big_blind_ante, hand.history
        can_check, to_call, least, most = hand.legal()
        theirs = (
            state.min_completion_betting_or_raising_to_amount,
            state.max_completion_betting_or_raising_to_amount,
        )
        is_same_call = (hand.actor, to_call) == (
            state.actor_index,
            state.checking_or_calling_amount,
        )
        is_same = is_same_call and (least, most) == theirs
        if not is_same and hand.street == "preflop" and max(hand.bets) < BIG:
            yield "left: a short big blind"
            return
        assert is_same_call, spot
        if not is_same:
            cause = why_raises_differ(hand, theirs, limit, unposted)
            assert cause, (least, most, theirs, spot)
            yield cause

        raises = range(0)
        if least and theirs[0]:
            raises = range(max(least, theirs[0]), min(most, theirs[1]) + 1, CHIP)
        draw = rng.random()
        if draw < 0.1:
            hand.fold()
            state.fold()
        elif draw < 0.6 or not raises:
            hand.check() if can_check else hand.call()
            state.check_or_call()
        else:
            total = int(rng.choice([raises[0], raises[-1], rng.choice(raises)]))
            hand.raise_to(total)
            state.complete_bet_or_raise_to(total)

    deal_board(state, board)
    if state.actor_index is not None:  # it has the last player with chips check against all-ins
        assert state.checking_or_calling_amount == 0
        assert not state.can_complete_bet_or_raise_to()
        state.check_or_call()
        deal_board(state, board)
    assert (state.status, tuple(state.stacks)) == (False, hand.stacks), (stacks, hand.history)
    yield "settled"
    if sum(len(pot.contenders) > 1 for pot in hand.result.pots) > 1:
        yield "contested side pot"
    if any(len(pot.winners) > 1 for pot in hand.result.pots):
        yield "split pot"


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")
@pytest.mark.parametrize("limit", ["no", "pot", "fixed"])
def test_pokerkit_offers_the_same_choices_and_pays_the_same(limit, rng):
    seen = Counter()
    for number in range(HANDS):
        stacks = CHIP * rng.choice(np.arange(1, 50), rng.integers(2, 7), replace=False)
        antes = [(0, 0), (CHIP, 0), (0, BIG)][number % 3]
        seen.update(play_both(stacks.tolist(), *antes, limit, rng))
    assert seen["settled"] > 0.8 * HANDS, seen
    assert seen["contested side pot"] > 0.4 * HANDS, seen
    assert seen["split pot"] > 0.04 * HANDS, seen
