"""Writes random all-ins as CSV. spots.csv is: python make_spots.py 8 > spots.csv"""

import sys

import numpy as np

import fasteval as fe

rows, rng = int(sys.argv[1]), np.random.default_rng(1)
print("id,hand1,hand2,hand3,board,bet1,bet2,bet3")
for number, cards in enumerate(fe.deal(rows, 10, rng=rng), start=1):
    seats = rng.integers(2, 4)
    holes = [fe.format_cards(cards[2 * seat :][:2]) if seat < seats else "" for seat in range(3)]
    bets = [f"{rng.integers(40, 400) / 4:.2f}" if seat < seats else "" for seat in range(3)]
    print(number, *holes, fe.format_cards(cards[6:][: rng.choice([0, 3, 4])]), *bets, sep=",")
