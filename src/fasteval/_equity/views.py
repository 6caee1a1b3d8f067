"""Equity broken down by the next card."""

import math
from collections.abc import Iterable

import numpy as np

from fasteval._base.messages import bad_argument, fault
from fasteval._base.threads import thread_count, within
from fasteval._base.types import Cards, Progress, Seed
from fasteval._base.watch import Watch
from fasteval._equity import costs
from fasteval._equity.answer import improved, rough_answer
from fasteval._equity.api import DEFAULT_GOAL
from fasteval._equity.feasibility import skipping_no_deal
from fasteval._equity.plan import plan
from fasteval._equity.players import Player, Players, read_players
from fasteval._equity.question import DrawnSeed, Goal, Question, default_goal, draw_seed
from fasteval._equity.results import Equity, NextCard
from fasteval._model.cards import CARDS
from fasteval._model.spots import Spot, read_spot
from fasteval._model.variant import variant_named
from fasteval._scoring.single import evaluate, evaluate_low


def next_card(
    players: Iterable[Player],
    board: Cards,
    dead: Cards | None = "",
    *,
    rng: Seed = None,
    workers: int = 1,
    progress: Progress | None = None,
    timeout: float | None = None,
    variant: str = "holdem",
) -> NextCard:
    """Each seat's equity after each card that can follow a flop or turn, as `equity` finds it.

    The cards share the time that one call of `equity` takes, so a sample is rougher.

    >>> after = next_card(["AhKh", "QsQd"], "2h7hJc").equity[:, 0]
    >>> after[list(parse_cards("As Qc 3d"))].round(2).tolist()
    [0.98, 0.23, 0.34]
    """
    thread_count(workers)
    with Watch(progress, timeout) as watch:
        spot = read_players(players, board, dead, variant_named(variant))
        seed = DrawnSeed(draw_seed(rng) if spot.ranges else 0)
        found = _after_each_card(spot, seed, workers, watch)
    equities, errors = (np.full((CARDS, len(spot.seats)), np.nan) for _ in range(2))
    for card, result in found.items():
        equities[card], errors[card] = result.equity, result.stderr
    return NextCard(equities, errors, exact=not np.nansum(errors))._about(spot.subject)


def _after_each_card(spot: Players, seed: int, workers: int, watch: Watch) -> dict[int, Equity]:
    cards = _next_cards(spot.known)
    share = 1 / len(cards)
    goal, patience = default_goal(DEFAULT_GOAL.stderr or 0, share), costs.EQUITY_PATIENCE * share
    questions = {
        card: Question(spot.on((*spot.board, card)), goal, patience, seed) for card in cards
    }
    found = {}
    if watch.timeout < math.inf:
        for card, question in questions.items():
            with skipping_no_deal():  # which means that every deal holds this card
                found[card] = rough_answer(question, watch.timeout)
    for done, (card, question) in enumerate(questions.items()):
        report = within(watch.report, done * share, share)
        with skipping_no_deal():
            if card in found:
                found[card] = improved(
                    found[card], question, workers, report, watch.timeout * share
                )
            elif watch.timeout == math.inf:
                found[card] = plan(question).run(workers, report)
        question.spot.found.clear()
    if not found:
        plan(Question(spot, Goal(None, 1), patience=0, rng=0)).run(1, None)  # which says why
    return found


def outs(
    hands: Iterable[Cards], board: Cards, dead: Cards | None = "", *, variant: str = "holdem"
) -> tuple[tuple[int, ...], ...]:
    """For each seat, the next cards that take it from behind to the best hand, alone or tied.

    In hi/lo, that is the best hand for a half that it was not winning.

    >>> [format_cards(cards) for cards in outs(["AhKh", "QsQd"], "2h7hJc")]
    ['3h4h5h6h8h9hThJhQhKcKdKsAcAdAs', '']
    """
    spot = read_spot(hands, board, dead, variant_named(variant), "hands")
    if () in spot.holes:
        raise fault("no_cards", "hands", [spot.holes.index(())])
    cards = _next_cards(spot)

    scorers = (evaluate, evaluate_low) if spot.variant.has_low else (evaluate,)

    def leaders(*extra: int) -> set[tuple[int, int]]:
        """By half and seat."""
        board = spot.board + extra
        halves = [[score(hole, board, variant=variant) for hole in spot.holes] for score in scorers]
        return {
            (half, seat)
            for half, scores in enumerate(halves)
            for seat, score in enumerate(scores)
            if 0 < score == max(scores)
        }

    now = leaders()
    gainers = {card: {seat for _, seat in leaders(card) - now} for card in cards}
    return tuple(
        tuple(card for card in cards if seat in gainers[card]) for seat in range(len(spot.holes))
    )


def _next_cards(spot: Spot) -> list[int]:
    if len(spot.board) not in (3, 4):
        raise bad_argument(
            "board", f"the board must be a flop or a turn, not {len(spot.board)} cards"
        )
    return sorted(spot.variant.deck.difference(spot.board, spot.dead, *spot.holes))
