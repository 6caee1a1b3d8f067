"""The equity of each of the hero's combos."""

import numpy as np

from fasteval._base.errors import players_named
from fasteval._base.threads import check_options
from fasteval._base.types import Cards, Progress
from fasteval._equity.by_combo.results import ComboEquity
from fasteval._equity.exact.rank_pairs import chances_of_every_combo, deal_chances
from fasteval._equity.players import Player, Players, as_range, read_players
from fasteval._model.variant import variant_named
from fasteval._ranges.combos import avoiding


def combo_equity(
    hero: Player,
    villain: Player,
    board: Cards | None = "",
    dead: Cards | None = "",
    *,
    workers: int = 1,
    progress: Progress | None = None,
    variant: str = "holdem",
) -> ComboEquity:
    """The exact equity against `villain` of every combo, in the hero's range or not.

    >>> round(combo_equity("15%", "QQ+,AK", "2h7hJc")["AhKh"], 3)
    0.564
    """
    check_options(workers, progress)
    if not (game := variant_named(variant)).has_combos:
        raise game.lacks("equity by combo; hand_equity_many gives that of any holes")
    with players_named("hero", "villain"):
        spot = read_players([hero, villain], board, dead, game)
        subject = spot.subject
        hero, villain = (as_range(seat, game) for seat in spot.seats)
        spot = Players([hero, villain], spot.board, spot.dead, game)
        win, tie, met = chances_of_every_combo(spot, villain, workers, progress)
        equities = win + tie / 2
        overall = float((deal_chances(spot, hero.weights, met) * equities).sum())
    by_combo = np.where(met > 0, equities, np.nan)
    result = ComboEquity(by_combo, hero.weights * met, overall)
    return result._about(subject, _variant=game.name, _held=hero.weights * avoiding(spot.dead))
