"""Equity broken down: by the hero's combo, and by the next card."""

from collections.abc import Iterable

import numpy as np

from fasteval._base.arguments import generator
from fasteval._base.errors import InputError, players_named
from fasteval._base.messages import bad_argument, fault
from fasteval._base.threads import check_options
from fasteval._base.types import Cards, Progress, Seed
from fasteval._core.evaluator import evaluate
from fasteval._equity.choice import equity
from fasteval._equity.dealable import NO_DEAL, dealable_weights
from fasteval._equity.heads_up import chances_of_every_combo, deal_chances
from fasteval._equity.players import Player, as_range, read_players
from fasteval._equity.results import ComboEquity, NextCard
from fasteval._model.cards import CARDS
from fasteval._model.spots import Spot, read_spot
from fasteval._model.variant import HOLDEM


def combo_equity(
    hero: Player,
    villain: Player,
    board: Cards | None = "",
    dead: Cards | None = "",
    *,
    workers: int = 1,
    progress: Progress | None = None,
) -> ComboEquity:
    """The exact equity against `villain` of every combo, in the hero's range or not."""
    check_options(workers, progress)
    with players_named("hero", "villain"):
        spot = read_players([hero, villain], board, dead, HOLDEM)
        hero, villain = map(as_range, spot.seats)
        spot = spot._replace(seats=[hero, villain])
        win, tie, met = chances_of_every_combo(spot, villain, workers, progress)
        equities = win + tie / 2
        overall = float((deal_chances(spot, hero.weights, met) * equities).sum())
    return ComboEquity(np.where(met > 0, equities, np.nan), hero.weights * met, overall)


def next_card(
    players: Iterable[Player],
    board: Cards,
    dead: Cards | None = "",
    *,
    rng: Seed = None,
    workers: int = 1,
    progress: Progress | None = None,
) -> NextCard:
    """Each seat's equity after each card that can follow a flop or turn, as `equity` finds it."""
    check_options(workers, progress)
    spot = read_players(players, board, dead, HOLDEM)
    cards = _next_cards(spot.known)
    dealable_weights(spot.weights())
    equities, errors = (np.full((CARDS, len(spot.seats)), np.nan) for _ in range(2))
    source = generator(rng)
    for done, card in enumerate(cards, start=1):
        try:
            result = equity(spot.seats, (*spot.board, card), spot.dead, rng=source, workers=workers)
            equities[card], errors[card] = result.equity, result.stderr
        except InputError as error:
            if error.code not in NO_DEAL:  # which means that every deal holds this card
                raise
        if progress:
            progress(done / len(cards))
    return NextCard(equities, errors, exact=not np.nansum(errors))


def outs(
    hands: Iterable[Cards], board: Cards, dead: Cards | None = ""
) -> tuple[tuple[int, ...], ...]:
    """For each seat, the next cards that take it from behind to the best hand, alone or tied."""
    spot = read_spot(hands, board, dead, HOLDEM, "hands")
    if () in spot.holes:
        raise fault("no_cards", "hands", [spot.holes.index(())])
    cards = _next_cards(spot)

    def leaders(*extra: int) -> list[bool]:
        scores = [evaluate(hole, spot.board + extra) for hole in spot.holes]
        return [score == max(scores) for score in scores]

    after = {card: leaders(card) for card in cards}
    return tuple(
        tuple(card for card in cards if after[card][seat] and not leads)
        for seat, leads in enumerate(leaders())
    )


def _next_cards(spot: Spot) -> list[int]:
    if len(spot.board) not in (3, 4):
        raise bad_argument(
            "board", f"the board must be a flop or a turn, not {len(spot.board)} cards"
        )
    return sorted(spot.variant.deck.difference(spot.board, spot.dead, *spot.holes))
