"""Jobs for Omaha and short deck, against phevaluator and poker-equity."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import poker_equity
from phevaluator._pheval import evaluate_plo4_cards

import fasteval as fe
from benchmarks.equity import as_text, our_loop
from benchmarks.job import Job, agree, spots
from benchmarks.race import race_module
from fasteval._equity.players import read_players
from fasteval._equity.question import Goal, Question
from fasteval._equity.sample.rejection import Rejection
from fasteval._model.variant import variant_named
from fasteval.compat import from_cactus_rank

GAMES = {
    "omaha": "omaha",
    "omaha5": "omaha_five",
    "omaha6": "omaha_six",
    "omaha_hilo": "omaha_hi_lo",
    "short_deck": "short_deck",
}
HERO = "JdTd9c8c"
Texts = list[tuple[list[str], str]]


def equities(found: Any) -> list[float]:
    return [player["equity"] for player in found["players"]]


def peer_loop(texts: Texts, variant: str) -> list[list[float]]:
    exact = partial(poker_equity.exact_from_text, GAMES[variant])
    return [equities(exact(players, board, "")) for players, board in texts]


def peer_sample(players: list[str], board: str, variant: str, trials: int) -> Any:
    game = GAMES[variant]
    return poker_equity.chunk_from_text(game, players, board=board, samples=trials, threads=1)


def batch() -> Iterator[Job]:
    holes, boards = spots(5_000_000, 1, 5, "omaha")
    holes, out = holes[:, 0], fe.evaluate_many(holes[:, 0], boards, variant="omaha")
    rows = [
        (*board, *hole)
        for hole, board in zip(holes[:200_000].tolist(), boards[:200_000].tolist(), strict=True)
    ]
    yield Job(
        "`evaluate_many`, Omaha, per hand, against phevaluator",
        60,
        partial(fe.evaluate_many, holes, boards, out=out, variant="omaha"),
        lambda: [evaluate_plo4_cards(*row) for row in rows],
        len(holes),
        len(rows),
        lambda ours, theirs: agree(ours, from_cactus_rank(theirs)),
    )


def single_calls(name: str, target: int, texts: Texts, variant: str) -> Job:
    ours, peer = partial(our_loop, texts, variant=variant), partial(peer_loop, texts, variant)
    return Job(name, target, ours, peer, len(texts), len(texts))


def preflop() -> Iterator[Job]:
    suited = [(["AsAhKsKh", HERO], "")]
    yield single_calls("`equity`, Omaha, AsAhKsKh v JdTd9c8c, preflop", 5000, suited, "omaha")
    for variant, target in {
        "omaha": 5000,
        "omaha5": 3000,
        "omaha6": 3000,
        "omaha_hilo": 3000,
    }.items():
        texts = as_text(*spots(6, 2, 0, variant))
        yield single_calls(
            f"`equity`, `{variant}`, two random holes, preflop", target, texts, variant
        )


def flops() -> Iterator[Job]:
    holes, boards = spots(100_000, 2, 3, "omaha")
    yield Job(
        "`equity_many`, Omaha, heads-up flop, per spot",
        400,
        lambda: fe.equity_many(holes, boards, variant="omaha").equity,
        partial(peer_loop, as_text(holes[:500], boards[:500]), "omaha"),
        len(holes),
        500,
    )


def against_aces() -> Iterator[Job]:
    name = f"`equity`, Omaha, {HERO} v `AA`, 7d6c2s, exact"
    yield single_calls(name, 200, [([HERO, "AA**"], "7d6c2s")], "omaha")


def sampled() -> Iterator[Job]:
    """Ours runs to the standard error that the peer's trials give."""
    for label, against in (("`AA`", "AA**"), ("random", "****")):
        peer = partial(peer_sample, [HERO, against], "", "omaha", 1_000_000)
        stderr = peer()["players"][0]["std_error"]
        yield Job(
            f"`equity`, Omaha, {HERO} v {label}, preflop, to {stderr:.4f}",
            20,
            partial(our_loop, [([HERO, against], "")], stderr=stderr, rng=1, variant="omaha"),
            peer,
            check=lambda ours, theirs: agree(ours[0], equities(theirs), tolerance=0.003),
        )


def six_cards() -> Iterator[Job]:
    """Against the method that deals every seat again after a clash."""
    players = ["10%", "20%", "30%"]
    for board in ("", "2h7hJc", "2h7hJc9s4d"):

        def by_rejection(board: str = board) -> Any:
            spot = read_players(players, board, "", variant_named("omaha6"))
            return Rejection(Question(spot, Goal(1e-3), None, 1)).run(1, None).equity

        def ours(board: str = board) -> Any:
            return fe.equity(players, board, stderr=1e-3, rng=1, variant="omaha6").equity

        name = (
            f"`equity`, `omaha6`, three ranges, {board or 'preflop'}, to 0.001, against `Rejection`"
        )
        yield Job(name, 5, ours, by_rejection, check=partial(agree, tolerance=0.006))


def short_deck() -> Iterator[Job]:
    texts = as_text(*spots(40, 2, 0, "short_deck"))
    name = "`equity`, short deck, two random holes, preflop (stored table)"
    yield single_calls(name, 2000, texts, "short_deck")


if __name__ == "__main__":
    race_module("variants", __doc__)
