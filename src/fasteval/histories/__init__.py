"""Recorded hands, from poker sites or in PHH, played through the rules."""

from fasteval.histories._records import Record, read
from fasteval.histories._replay import ReplayedHand, replay
from fasteval.histories._stats import Stats, stats
from fasteval.histories._story import Action, Street
from fasteval.histories._table import actions, table, tee_table, write_table
from fasteval.histories._winnings import Winnings, winnings

__all__ = [
    "Action",
    "Record",
    "ReplayedHand",
    "Stats",
    "Street",
    "Winnings",
    "actions",
    "read",
    "replay",
    "stats",
    "table",
    "tee_table",
    "winnings",
    "write_table",
]
