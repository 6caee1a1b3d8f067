"""The equity of each of the hero's combos."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from fasteval._base.errors import InputError, players_named, reseated
from fasteval._base.messages import bad_argument
from fasteval._base.threads import check_options
from fasteval._base.types import Cards, Floats, Progress, Seed
from fasteval._base.watch import OutOfTime, Watch, checkpoint
from fasteval._equity.by_combo.findings import Findings
from fasteval._equity.by_combo.plan import answer
from fasteval._equity.by_combo.question import ComboQuestion
from fasteval._equity.by_combo.rank_pairs import count_every_combo, is_heads_up_with_two_cards
from fasteval._equity.by_combo.results import ComboEquity
from fasteval._equity.exact.rank_pairs import deal_chances
from fasteval._equity.opponents import Opponents
from fasteval._equity.players import Player, Players, as_range, read_player, read_players
from fasteval._equity.question import DrawnSeed, draw_seed
from fasteval._model.variant import variant_named
from fasteval._ranges.combos import avoiding
from fasteval._ranges.holes import all_holes, as_bits


def combo_equity(
    hero: Player,
    villain: Player | Sequence[Player],
    board: Cards | None = "",
    dead: Cards | None = "",
    *,
    rng: Seed = None,
    workers: int = 1,
    progress: Progress | None = None,
    timeout: float | None = None,
    variant: str = "holdem",
) -> ComboEquity:
    """The equity of each combo against `villain`, which is one opponent or a list of them.

    >>> round(combo_equity("15%", "QQ+,AK", "2h7hJc")["AhKh"], 3)
    0.564

    With two cards it gives every combo, in the hero's range or not. In four-card Omaha, from the
    flop on, it gives the hero's own.

    It is exact where that takes about a second. With two cards that covers one opponent, and two
    from the flop on; in Omaha, one opponent, except for wide ranges on a flop. The rest is sampled,
    to a standard error of 0.001 for each combo where time allows, and at worst 0.002.

    >>> round(combo_equity("15%", ["20%", "30%", "random"], "2h7hJc", rng=1)["AhKh"], 1)
    0.5

    After `timeout` seconds it returns the best answer so far, with its errors. If there is none
    yet, it raises `TimeoutError`.
    """
    check_options(workers, progress)
    if (game := variant_named(variant)).hole_size > 4:
        raise game.lacks("equity by combo; hand_equity_many gives that of any holes")
    with Watch(progress, timeout) as watch, players_named("hero", "villain"):
        first, others = read_player(hero, 0, game), Opponents(villain, game, "villain")
        spot = read_players([first, *others.ranges[: others.count(1)]], board, dead, game)
        if game.is_omaha and len(spot.board) < 3:
            cause = f"equity by combo in {game.name} needs a flop, turn or river"
            raise bad_argument("board", f"{cause}; hand_equity_many gives that of any holes")
        held = as_range(first, game).weights
        if is_heads_up_with_two_cards(spot) and timeout is None:  # where planning would take longer
            equity, met = count_every_combo(spot, workers, watch.report)
            stderr = equity * 0
        else:
            equity, stderr, met = _planned(spot, held, rng, workers, watch)
        chances = deal_chances(spot, held, met)
    overall = float((chances * np.where(met > 0, equity, 0)).sum())
    weight = held * met if len(spot.seats) == 2 else chances
    result = ComboEquity(equity, weight, overall, stderr, exact=not (stderr > 0).any())
    live = held * avoiding(spot.dead) if spot.dead and game.has_combos else held
    return result._about(spot.subject, _variant=game.name, _held=live)


def _planned(
    spot: Players, held: Floats, rng: Seed, workers: int, watch: Watch
) -> tuple[Floats, Floats, Floats]:
    """For every hole: its equity and standard error, and the weight that it meets."""
    for seat in range(len(spot.seats)):
        checkpoint()
        spot.live(seat)  # which says so, if known cards block it
    holes, known = all_holes(spot.variant.hole_size), spot.known
    is_asked = holes & as_bits(sum(known.holes[1:], spot.board + spot.out_of_deck)) == 0
    places = np.flatnonzero(is_asked if spot.variant.has_combos else is_asked & (held > 0))
    seed = cache(lambda: DrawnSeed(draw_seed(rng)))
    findings = Findings(spot, holes, held, places, seed)
    try:
        question = ComboQuestion(spot, holes[places], places, seed, workers)
        answer(question, findings, watch.timeout, watch.report)
    except InputError as error:  # which is about the opponents alone
        raise reseated(error, lambda seat: seat + 1) from None
    except OutOfTime:
        if not (held * findings.met()).any():
            raise
    return findings.equity, findings.stderr, findings.met()
