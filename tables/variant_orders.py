"""Made the files of orders/ but Hold'em's: classes by all-in equity against three random hands.

The files are frozen, because a saved "17%" must keep its meaning. This prints what a run finds:

    python -m tables.variant_orders omaha
"""

import sys

import numpy as np

import fasteval as fe
from fasteval._ranges.combos import CELLS, COMBOS, class_name
from fasteval._ranges.holes import cards_in
from fasteval._ranges.omaha.classes import class_holes, ranks_by_suit

SEED = 169
STANDARD_ERRORS = {"short_deck": 0.0001, "omaha": 0.0005, "omaha_hilo": 0.0005}


def classes(variant: str) -> dict[str, tuple[int, ...]]:
    """A hole of each."""
    if variant == "short_deck":
        held = np.flatnonzero(COMBOS.min(axis=1) >= 16)
        return {class_name(*divmod(CELLS[at], 13)): tuple(COMBOS[at]) for at in held}
    return {
        "".join(ranks if len(ranks) == 1 else f"({ranks})" for ranks in ranks_by_suit(hole)): (
            cards_in(hole)
        )
        for hole in class_holes()[0].tolist()
    }


def main(variant: str) -> None:
    holes = classes(variant)
    goal = {"stderr": STANDARD_ERRORS[variant], "rng": SEED, "workers": -1}
    equities = fe.hand_equity_many(
        list(holes.values()), opponents=3, **goal, variant=variant
    ).equity
    print("class,equity")
    for equity, name in sorted(zip(equities, holes, strict=True), reverse=True):
        print(f"{name},{equity:.4f}")


if __name__ == "__main__":
    main(sys.argv[1])
