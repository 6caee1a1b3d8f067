"""Equity broken down by the next card."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

import numpy as np

from fasteval._base.messages import bad_argument, fault
from fasteval._base.threads import thread_count, within
from fasteval._base.types import Cards, Floats, Progress, Seed
from fasteval._base.watch import OutOfTime, Watch
from fasteval._equity import costs
from fasteval._equity.answer import rough_answer
from fasteval._equity.api import DEFAULT_GOAL
from fasteval._equity.feasibility import skipping_no_deal
from fasteval._equity.plan import EXACT, cheapest, plan
from fasteval._equity.players import Player, Players, read_players
from fasteval._equity.question import DrawnSeed, Goal, Method, Question, draw_seed
from fasteval._equity.results import NextCard
from fasteval._equity.sample.next_cards import SharedSample
from fasteval._model.cards import CARDS
from fasteval._model.spots import Spot, read_spot
from fasteval._model.variant import variant_named
from fasteval._scoring.single import evaluate, evaluate_low

_ByCard = dict[int, tuple[Floats, Floats]]  # each seat's equity and standard error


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
    """Each seat's equity after each card that can follow a flop or turn.

    It is exact if all the cards together take about a second. Otherwise they share one sample,
    with the goal and the `timeout` of `equity`.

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
        equities[card], errors[card] = result
    return NextCard(equities, errors, exact=not np.nansum(errors))._about(spot.subject)


def _after_each_card(spot: Players, seed: int, workers: int, watch: Watch) -> _ByCard:
    cards, is_timed = _next_cards(spot.known), watch.timeout < math.inf
    patience = min(costs.CARDS_PATIENCE, watch.timeout / costs.TIMEOUT_MARGIN) / len(cards)
    goal = DEFAULT_GOAL._replace(seconds=0)  # for a card that is sampled by itself

    def after(card: int) -> Question:
        return Question(spot.on((*spot.board, card)), goal, patience, seed)

    seconds = math.inf  # for an exact answer, which is about the same after any card that can come
    for card in cards:
        with skipping_no_deal():  # which, here and below, means that every deal holds the card
            exact = cheapest(EXACT, after(card))
            seconds = exact.seconds if exact else math.inf
            break
    if seconds <= patience and not (is_timed and seconds > costs.ANY_SAMPLE):
        found = dict(_one_by_one(cards, after, workers, watch.report))
        if not found:
            plan(Question(spot, Goal(None, 1), patience=0, rng=0)).run(1, None)  # which says why
        return found

    sample, found = SharedSample(spot, cards, seed, workers), {}
    for card in sample.rare if is_timed else ():
        with skipping_no_deal():
            rough = rough_answer(after(card), watch.timeout)
            found[card] = rough.equity, rough.stderr
    with suppress(OutOfTime):
        left = cards if seconds <= patience else sample.rare
        share = len(left) / len(cards)
        found.update(_one_by_one(left, after, workers, within(watch.report, 0, share), found))
        if seconds > patience:
            sample.reach(DEFAULT_GOAL, within(watch.report, share, 1 - share))
    return sample.results() | found


def _one_by_one(
    cards: list[int],
    after: Callable[[int], Question],
    workers: int,
    progress: Progress,
    rough: _ByCard | None = None,
) -> Iterator[tuple[int, tuple[Floats, Floats]]]:
    """A sample that is cut short does not replace a closer one."""
    for done, card in enumerate(cards):
        with skipping_no_deal():
            question = after(card)
            method: Method | None = cheapest(EXACT, question)
            if not method or method.seconds > (question.patience or 0):
                method = plan(question)
            found = method.run(workers, within(progress, done / len(cards), 1 / len(cards)))
            if not rough or card not in rough or found.stderr.max() <= rough[card][1].max():
                yield card, (found.equity, found.stderr)
        progress((done + 1) / len(cards))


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
