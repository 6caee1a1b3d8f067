"""How often a hole is best on the river against a random hand, in a parallel Numba loop."""

import numba

import fasteval as fe
from fasteval.numba import add_card, empty_hand, evaluate, score


@numba.njit(nogil=True, parallel=True, cache=True)
def share_won(hole, deals):
    """Each deal is a board and then the opponent's hole."""
    held = add_card(add_card(empty_hand(), hole[0]), hole[1])
    won = 0.0
    for row in numba.prange(len(deals)):
        hero = held
        for card in deals[row, :5]:
            hero = add_card(hero, card)
        lead = score(hero) - evaluate(deals[row])
        won += (lead > 0) + (lead == 0) / 2
    return won / len(deals)


if __name__ == "__main__":
    hole = fe.parse_cards("AhKh")
    print(f"{share_won(hole, fe.deal(1_000_000, dead=hole, rng=1)):.2f}")
