"""Jobs for the equity of each of a range's holes."""

from collections.abc import Iterator
from functools import partial

import fasteval as fe
from benchmarks.job import Job, agree
from benchmarks.race import race_module

FLOP = "7d6c2s"
LOOPED = 300  # of the holes, as the whole loop takes about a minute


def omaha_combos() -> Iterator[Job]:
    hero, villain = (fe.Range(text, variant="omaha") for text in ("15%", "30%"))
    holes = list(hero.without(FLOP))
    some = holes[:: len(holes) // LOOPED]

    def loop() -> list[float]:
        return [fe.hand_equity(hole, FLOP, villain, variant="omaha").equity for hole in some]

    yield Job(
        "Omaha, each hand of `15%` against `30%` on a flop, against a loop of `hand_equity`",
        20,
        partial(fe.combo_equity, hero, villain, FLOP, variant="omaha"),
        loop,
        len(holes),
        len(some),
        lambda found, looped: agree([found[hole] for hole in some], looped),
    )


if __name__ == "__main__":
    race_module("combos", __doc__)
