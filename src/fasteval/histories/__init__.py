"""Recorded hands, played through the rules."""

from fasteval.histories._replay import ReplayedHand, replay

__all__ = ["ReplayedHand", "replay"]
