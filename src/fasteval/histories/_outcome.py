"""From one hand's text to its results in chips."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import add, sub
from typing import NamedTuple

from fasteval._base.errors import InputError, counting_from_one
from fasteval.game._actions import IllegalAction
from fasteval.histories._audit import audit
from fasteval.histories._formats import read_script
from fasteval.histories._playback import Playback
from fasteval.histories._script import HandText, Heading, Money, NotPlayed, QuickToPickle, Script
from fasteval.histories._settlement import award_pots, expected_payouts


@dataclass(slots=True)
class Results(QuickToPickle):
    """In chips, which cross between processes far quicker than Decimals do. Lists are by seat."""

    players: list[str]
    stacks: list[int]
    places: int
    big_blind: int
    rake: Money | None
    net: list[int] | None = None
    costs: list[int] | None = None
    won: list[Money] | None = None
    allin_won: Sequence[Money | float] | None = None
    showdown: list[bool] | None = None
    side_payments: list[Money] | None = None  # the part of `won` that came from no pot


class Outcome(NamedTuple):
    heading: Heading
    status: str
    cause: str | None = None
    results: Results | None = None

    @property
    def is_settled(self) -> bool:
        return self.results is not None and self.results.won is not None


def read_and_play(text: HandText) -> Playback | Outcome:
    """A hand that cannot be played has its outcome at once, which says why."""
    heading, script = Heading(text.file), None
    try:
        script = read_script(text, heading)
        return _play(heading, script)
    except NotPlayed as reason:
        return Outcome(heading, reason.status, reason.cause)
    except InputError as error:
        status = "illegal" if isinstance(error, IllegalAction) else "unreadable"
        return Outcome(heading, status, counting_from_one(error).cause, script and _seating(script))
    except ValueError as error:  # Python's own, about a number of 5,000 digits
        return Outcome(heading, "unreadable", str(error))


def _play(heading: Heading, script: Script) -> Playback:
    """Omaha that names no limit is pot limit, unless its bets show otherwise."""
    try:
        playback = Playback(heading, script, script.steps)
    except IllegalAction:
        if capped := _play_under_a_cap(heading, script):
            return capped
        if script.names_limit or script.structure.limit == "no":
            raise
        return _play(heading, script._replace(structure=script.structure._replace(limit="no")))
    if script.possible_cap and not playback.is_complete:
        return _play_under_a_cap(heading, script) or playback
    return playback


def _play_under_a_cap(heading: Heading, script: Script) -> Playback | None:
    """None unless a cap that the site does not name makes the hand legal and whole."""
    if not script.possible_cap or script.payments.are_cut_off:
        return None
    try:
        playback = Playback(heading, script._replace(cap=script.possible_cap), script.steps)
    except IllegalAction:
        return None
    return playback if playback.is_complete else None


def _seating(script: Script) -> Results:
    fees = script.payments.fees
    return Results(script.players, script.stacks, script.places, script.big_blind, fees)


def settle(playback: Playback) -> Outcome:
    results = _seating(playback.script)
    if not playback.is_whole:
        return Outcome(playback.heading, "stopped_early", "the record ends too soon", results)
    costs = results.costs = playback.costs
    pot = sum(costs) + playback.script.structure.house_money
    award = award_pots(playback, pot)
    status, collected, cause = audit(playback, award, costs, pot)
    if award:
        results.net = list(map(sub, award.winnings, costs))
    if collected is not None:
        is_by_rules_alone = award and status == "no_record"  # which know nothing of fees
        if results.rake is None and not is_by_rules_alone:
            results.rake = max(0, pot - sum(collected))
        _add_winnings(results, playback, collected, costs)
        if award and (payouts := expected_payouts(playback)):
            kept = float(sum(collected)) / pot  # each pot bears its share of the fees
            shares = zip(payouts, playback.betting.refunds, costs, strict=True)
            results.allin_won = [(paid - refund) * kept - cost for paid, refund, cost in shares]
    return Outcome(playback.heading, status, cause, results)


def _add_winnings(
    results: Results, playback: Playback, collected: Sequence[Money], costs: list[int]
) -> None:
    payments, live = playback.script.payments, playback.betting.live
    won = list(map(sub, collected, costs))
    if payments.side_bets or payments.cashed_out:
        aside: list[Money] = [*(payments.side_bets or [0] * len(costs))]
        for seat, chips in (payments.cashed_out or {}).items():
            aside[seat] += chips - collected[seat]
        won, results.side_payments = list(map(add, won, aside)), aside
    results.won = results.allin_won = won
    results.showdown = [False] * len(costs)
    for seat in live if len(live) > 1 else ():
        results.showdown[seat] = True
