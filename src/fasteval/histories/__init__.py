"""Recorded hands, played through the rules."""

from fasteval.histories._replay import ReplayedHand

__all__ = ["ReplayedHand", "replay"]
