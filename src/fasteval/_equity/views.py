"""Equity broken down: by the hero's combo, and by the next card."""

from collections.abc import Iterable

import numpy as np

from fasteval._base.arguments import generator
from fasteval._base.errors import InputError, players_named
from fasteval._base.messages import bad_argument, fault
from fasteval._base.threads import check_options
from fasteval._base.types import Cards, Floats, Progress, Seed
from fasteval._core.evaluator import evaluate
from fasteval._equity.choice import equity
from fasteval._equity.dealable import NO_DEAL, dealable_weights
from fasteval._equity.exact import NO_SYMMETRY, preflop_totals, swept_totals
from fasteval._equity.players import Player, as_range, read_players
from fasteval._equity.results import ComboEquity, NextCard
from fasteval._model.cards import CARDS
from fasteval._model.spots import Spot, read_spot
from fasteval._model.variant import HOLDEM
from fasteval._ranges.combos import COUNT, avoiding, unblocked

_BAND = 1e-4  # weights further apart than this are swept apart, or the light ones would be lost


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
        spot = spot._replace(seats=list(map(as_range, spot.seats)))
        hero_weights, villain_weights = weights = spot.weights()
        dealable_weights(weights)

    shares, met = np.zeros(COUNT), np.zeros(COUNT)
    for band in weight_bands(villain_weights):
        can_meet = avoiding(spot.board + spot.out_of_deck) & (unblocked(np.sign(band)) > 0)
        pair = np.array([can_meet, band])
        if spot.board or spot.out_of_deck:
            won, tied = swept_totals(spot, pair, NO_SYMMETRY, workers, progress)
        else:
            won, tied = preflop_totals(pair)
        shares += (won + tied / 2) / spot.runouts
        met += can_meet * unblocked(band)
    equities = np.divide(shares, met, out=np.full(COUNT, np.nan), where=met > 0).clip(0, 1)
    scale = hero_weights / hero_weights.max() * (met / met.max())
    overall = float(np.nansum(scale * equities) / scale.sum())
    return ComboEquity(equities, hero_weights * met, overall)


def weight_bands(weights: Floats) -> Iterable[Floats]:
    """Parts of a range that add up to it, each with weights of a similar size."""
    while weights.any():
        is_heavy = weights >= weights.max() * _BAND
        yield weights * is_heavy
        weights = weights * ~is_heavy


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
