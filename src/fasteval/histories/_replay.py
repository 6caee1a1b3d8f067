"""Replays hand histories, and gives each hand's status and results in the file's own units."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import partial
from operator import add
from typing import Any

import numpy as np

import fasteval
from fasteval._base.results import Result
from fasteval._base.tables import AMOUNT, Table, Tabular, printable
from fasteval._base.threads import check_options
from fasteval._base.types import FilePath, Progress
from fasteval.histories._duplicates import SeenHands
from fasteval.histories._files import HandFiles
from fasteval.histories._outcome import Outcome, Results
from fasteval.histories._script import UNKNOWN_STACK, Money, money_of
from fasteval.histories._workers import find_outcomes


class ReplayedHand(Tabular, Result, module="fasteval.histories"):
    """What became of one recorded hand, from `replay`.

    Lists are by player, from the button's left. Amounts are in the file's units: int, or Decimal
    where the hand has decimals, and float for expected values. A field is None if it is unknown.

        file, hand, site       where the hand is, its number, and its site or "phh"
        status, cause          "matched" if the rules give what was paid, or else what is amiss
        time                   when it began, with a zone only if the site names one
        variant, big_blind     the game and its stakes
        currency               a code like "USD", "chips" in a tournament, or "play"
        players, hero          who was dealt in, and whose history this is
        rake                   the stated fees, or else what is missing from the pots
        rake_paid              each player's share of that, by what the player put in
        won                    net winnings after fees
        allin_won              the same, with an all-in at its expected value
        showdown               whether each player reached one
        finishing_stacks       what the rules give, before fees

    >>> (hand,) = replay("examples/hand.txt")
    >>> hand.players[0], hand.won[0], round(hand.allin_won[0], 2)
    ('Bo', Decimal('38.00'), -4.47)
    """

    file: str
    hand: str
    status: str
    cause: str | None = None
    players: list[str] | None = None  # from the button's left
    finishing_stacks: list[Money | None] | None = None  # by the rules, before fees
    site: str | None = None
    time: datetime | None = None
    variant: str | None = None
    currency: str | None = None
    big_blind: Money | None = None
    hero: str | None = None
    rake: Money | None = None  # all fees
    won: list[Money] | None = None  # net, after fees
    allin_won: list[float] | None = None  # the same, with an all-in at its expected value
    showdown: list[bool] | None = None
    rake_paid: list[float] | None = None

    def __init__(self, *stored: Any, **values: Any) -> None:
        """Pickles of format 2 give their values in order, and later ones by name."""
        if stored:
            values = fasteval._migrations.format_2.replayed_hand(stored)
        vars(self).update(_EMPTY, **values)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(ReplayedHand, **vars(self)), ()

    def _table(self) -> Table:
        by_player = {"won": self.won, "allin_won": self.allin_won, "showdown": self.showdown}
        columns: dict[str, Any] = {"player": self.players or []}
        for name, values in by_player.items():
            if values:
                columns[name] = np.array(values, bool if name == "showdown" else float)
        cause = f": {self.cause}" if self.cause else "."
        return Table(
            columns, printable(f"{self.file}, hand {self.hand}, {self.status}{cause}"), AMOUNT
        )


_EMPTY = dict.fromkeys(ReplayedHand.__annotations__)


def replay(
    paths: FilePath | Iterable[FilePath],
    *,
    encoding: str | None = None,
    workers: int = 1,
    progress: Progress | None = None,
) -> Iterator[ReplayedHand]:
    """Play each hand in some files, folders or zips through the rules, and check what was paid.

    A hand or a file that cannot be read has the status "unreadable", and spoils no other. A hand
    that is met twice is given once. `workers` are processes, so a script that asks for several
    needs `if __name__ == "__main__":`. Each file's `encoding` is detected unless it is given.

    >>> [hand.status for hand in replay("examples/hand.txt")]
    ['matched']
    """
    processes = check_options(workers, progress)
    outcomes, seen = find_outcomes(HandFiles(paths, encoding, progress), processes), SeenHands()
    return (
        _in_money(outcome)
        for outcome in outcomes
        if seen.is_new(outcome.heading.identity, outcome.is_settled)
    )


def _in_money(outcome: Outcome) -> ReplayedHand:
    heading, status, cause, results = outcome
    return ReplayedHand(
        file=heading.file,
        hand=heading.hand,
        status=status,
        cause=cause,
        site=heading.site,
        time=heading.time,
        variant=heading.variant,
        currency=heading.currency,
        hero=heading.hero,
        **(_amounts(results) if results else {}),
    )


def _amounts(results: Results) -> dict[str, Any]:
    money, unit, net = money_of(results.places), 10.0**results.places, results.net
    finishing = list(map(money, map(add, results.stacks, net))) if net else None
    if finishing and UNKNOWN_STACK in results.stacks:
        known = zip(results.stacks, finishing, strict=True)
        finishing = [None if start == UNKNOWN_STACK else end for start, end in known]
    rake, costs, adjusted = results.rake, results.costs, results.allin_won
    rake_paid = None
    if rake is not None and costs:
        per_chip = float(rake) / unit / (sum(costs) or 1)
        rake_paid = [cost * per_chip for cost in costs]
    return {
        "players": results.players,
        "finishing_stacks": finishing,
        "big_blind": money(results.big_blind),
        "rake": None if rake is None else money(rake),
        "won": list(map(money, results.won)) if results.won else None,
        "allin_won": [float(chips) / unit for chips in adjusted] if adjusted else None,
        "showdown": results.showdown,
        "rake_paid": rake_paid,
    }
