"""Why each method of equity is kept.

Each is raced on a spot that suits it, against the best of the others that can answer as well.
"""

import math
from collections import Counter
from functools import partial

from benchmarks.job import BRISK, agree, duration
from benchmarks.program import parser
from fasteval._bench.timing import best_times, times
from fasteval._equity.plan import EXACT, SAMPLERS
from fasteval._equity.players import read_players
from fasteval._equity.question import Goal, Question
from fasteval._model.variant import variant_named

PATIENCE = 3  # seconds, beyond which a method is not raced
FLOP, RIVER = "2h7hJc", "2h7hJc9s4d"
SPOTS = {
    "RankPairs": (["15%", "30%"], FLOP, "holdem", None),
    "ThreeRanges": (["10%", "15%", "20%"], FLOP, "holdem", None),
    "Enumeration": (["AhKh", "QsQd", "20%"], FLOP, "holdem", None),
    "LastTwo": (["3%", "4%", "5%", "6%"], RIVER, "holdem", None),
    "OmahaBitsets": (["JdTd9c8c", "30%"], FLOP, "omaha", None),
    "OmahaSweep": (["AA", "QQ"], RIVER, "omaha", None),
    "RoundRobin": (["AhKh", *["random"] * 5], FLOP, "holdem", 1e-3),
    "Rejection": (["AhKh", "20%", "30%"], "", "holdem", 5e-3),
    "Splitting": (["5%", "10%", "15%", "20%", "25%"], FLOP, "omaha5", 2e-3),
    "Tilted": (["AA,KK!AA@0.1", "AA,QQ!AA@0.1", "AA,JJ!AA@0.1"], FLOP, "omaha", 1e-3),
    "Metropolis": (["15%", "20%", "30%", "40%"], FLOP, "holdem", 2e-4),
    "Systematic": (["QQ+,AK", "12%", *["10%"] * 7], "", "holdem", 1e-3),
}


def ask(name: str) -> Question:
    players, board, variant, stderr = SPOTS[name]
    spot = read_players(players, board, "", variant_named(variant))
    return Question(spot, Goal(stderr or 1e-4), math.inf, rng=1, hero_only=name == "RoundRobin")


def answer(method: type, name: str) -> float:
    equity: float = method(ask(name)).run(1, None).equity[0]
    return equity


def main() -> None:
    print("| Method | Spot | Time | Next best | Ratio |\n|---|---|--:|---|--:|")
    for name, (players, board, _, stderr) in SPOTS.items():
        asked = ask(name)
        # Systematic sampling stands back for Metropolis sampling, but can do the same jobs.
        able = [kind for kind in SAMPLERS if kind.applies(asked)]
        able += SAMPLERS[-1:] if asked.spot.variant.has_combos else ()
        if stderr is None:
            able = [kind for kind in EXACT if kind.applies(asked)]
        able = [kind for kind in able if kind(ask(name)).seconds < PATIENCE]
        calls = {kind.__name__: partial(answer, kind, name) for kind in able}
        for call in calls.values():
            agree([call()], [calls[name]()], 6 * (stderr or 1e-10))
        seconds = dict(zip(calls, best_times(*calls.values(), pace=BRISK), strict=True))
        own, rival = seconds.pop(name), min(seconds, key=seconds.__getitem__)
        seats = (text + f" x {n}" * (n > 1) for text, n in Counter(players).items())
        spot = f"{' v '.join(seats)}, {board or 'preflop'}" + f", to {stderr}" * bool(stderr)
        ratio = times(seconds[rival] / own)
        print(f"| `{name}` | {spot} | {duration(own)} | `{rival}` | {ratio} |")


if __name__ == "__main__":
    parser(__doc__).parse_args()
    main()
