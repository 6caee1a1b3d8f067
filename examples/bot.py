"""Bots that bet by their equity, playing a table until one has all the chips."""

import fasteval as fe
from fasteval.game import Table


def act(hand):
    view = hand.view(hand.actor)  # all that this seat may know
    opponents = sum(hole is not None for hole in hand.holes) - len(view.folded) - 1
    hole = view.holes[view.seat]
    equity = fe.hand_equity(hole, view.board, opponents=opponents, stderr=0.01, rng=0).equity
    legal = view.legal()
    if equity > 0.7 and legal.min_raise_to:
        hand.bet_pot(0.75) if legal.can_check else hand.raise_times(3)
    elif legal.can_check:
        hand.check()
    elif equity > legal.to_call / (view.pot + legal.to_call):
        hand.call()
    else:
        hand.fold()


table, played = Table([2000] * 4, blinds=(50, 100), rng=1), 0
while not table.is_over:
    hand, played = table.deal(), played + 1
    while not hand.is_over:
        act(hand)
print(hand.result)
print(f"After {played} hands, the stacks are {table.stacks}.")
