"""Replays hand histories, and gives each hand's status and results in the file's own units."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from functools import partial
from typing import Any

import numpy as np

import fasteval
from fasteval._base.results import Result
from fasteval._base.tables import AMOUNT, Table, Tabular, printable
from fasteval._base.types import FilePath, Progress
from fasteval._core.histories import HandRecord
from fasteval._model.money import as_money
from fasteval.game._actions import STREETS
from fasteval.histories._positions import positions_in
from fasteval.histories._story import Action, Street, streets_of
from fasteval.histories._terms import Money
from fasteval.histories._workers import find_records


class ReplayedHand(Tabular, Result, module="fasteval.histories"):
    """What became of one recorded hand, from `replay`.

    Lists are by player, from the button's left. Amounts are in the file's units: int, or Decimal
    where the hand has decimals, and float for expected values. A field is None if it is unknown.

        file, hand, site       where the hand is, its number, and its site or "phh"
        venue, number          the site and its number for the hand, even if that is in PHH
        status, cause          "matched" if the rules give what was paid, or else what is amiss
        time                   when it began, with a zone only if the site names one
        variant, big_blind     the game and its stakes
        currency               a code like "USD", "chips" in a tournament, or "play"
        tournament             its number, "unknown" if it has none, or None for a cash game
        players, hero          who was dealt in, and whose history this is
        positions              like "SB", "CO" or "BTN"
        starting_stacks        as the record has them
        holes, board           as text, wherever the record gives them. The board is the first run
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
    venue: str | None = None
    number: str | None = None
    tournament: str | None = None
    positions: list[str] | None = None
    starting_stacks: list[Money | None] | None = None
    holes: list[str | None] | None = None
    board: str | None = None
    # Actions in chips, of which each is 10 ** -_places. They become objects only when asked for.
    _moves: Iterable[tuple[int, int, str, int, int, int, bool]] = ()
    _places: int = 0

    def __init__(self, *stored: Any, **values: Any) -> None:
        """Pickles of format 2 give their values in order, and later ones by name."""
        if stored:
            values = fasteval._migrations.format_2.replayed_hand(stored)
        vars(self).update(_EMPTY, **values)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(ReplayedHand, **{name: getattr(self, name) for name in _EMPTY}), ()

    @property
    def actions(self) -> list[Action]:
        """Each post, action, show and muck. A hand that cannot be played has none.

        >>> (hand,) = replay("examples/hand.txt")
        >>> [action.action for action in hand.actions if action.player == "Cy"]
        ['post', 'fold']
        """
        seats = list(zip(self.players or (), self.positions or (), strict=False))
        money = partial(as_money, chip=Decimal(f"1e-{self._places}"))
        return [
            Action(STREETS[street], *seats[seat], verb, money(added), money(to), money(pot), all_in)
            for street, seat, verb, added, to, pot, all_in in self._moves
        ]

    def streets(self) -> list[Street]:
        """Each street that was dealt, with its pot, its actions and each known hand's equity.

        >>> (hand,) = replay("examples/hand.txt")
        >>> [street.equity["Bo"] for street in hand.streets()[-1:]]
        [1.0]
        """
        return streets_of(self)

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


_EMPTY = dict.fromkeys(ReplayedHand.__annotations__) | {"_moves": (), "_places": 0}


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
    return (replayed(record) for record in find_records(paths, encoding, workers, progress))


def replayed(record: HandRecord) -> ReplayedHand:
    hand = object.__new__(ReplayedHand)  # as its constructor would copy every field twice
    fields = {
        "file": record.file,
        "hand": record.hand,
        "status": record.status,
        "cause": record.cause,
        "players": record.players,
        "finishing_stacks": record.finishing_stacks,
        "site": record.site,
        "time": record.time,
        "variant": record.variant,
        "currency": record.currency,
        "big_blind": record.big_blind,
        "hero": record.hero,
        "rake": record.rake,
        "won": record.won,
        "allin_won": record.allin_won,
        "showdown": record.showdown if record.is_settled else None,
        "rake_paid": record.rake_paid,
        "venue": record.venue,
        "number": record.number,
        "tournament": record.tournament,
        "positions": record.players and list(positions_in(record)),
        "starting_stacks": record.stacks,
        "holes": record.holes,
        "board": record.board,
        "_moves": record.moves or (),
        "_places": record.places,
    }
    object.__setattr__(hand, "__dict__", fields)
    return hand
