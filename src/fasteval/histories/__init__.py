"""Recorded hands, from poker sites or in PHH, played through the rules."""

from fasteval.histories._records import Record, read
from fasteval.histories._replay import ReplayedHand, replay
from fasteval.histories._table import table, write_table

__all__ = ["Record", "ReplayedHand", "read", "replay", "table", "write_table"]
