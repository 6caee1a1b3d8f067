"""Recorded hands, from poker sites or in PHH, played through the rules."""

from fasteval.histories._records import Record, read
from fasteval.histories._replay import ReplayedHand, replay
from fasteval.histories._table import table, tee_table, write_table
from fasteval.histories._winnings import Winnings, winnings

__all__ = [
    "Record",
    "ReplayedHand",
    "Winnings",
    "read",
    "replay",
    "table",
    "tee_table",
    "winnings",
    "write_table",
]
