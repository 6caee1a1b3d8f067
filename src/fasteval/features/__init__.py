"""Exact features for solvers and bots: hand potential, equity histograms and suit isomorphism."""

from fasteval._base.moved import restore_old_names as _restore_old_names
from fasteval.features._canonical import canonical, canonical_boards, canonical_many
from fasteval.features._histograms import Histograms, equity_histograms
from fasteval.features._potential import Potential, hand_potential

__all__ = [
    "Histograms",
    "Potential",
    "canonical",
    "canonical_boards",
    "canonical_many",
    "equity_histograms",
    "hand_potential",
]

_restore_old_names(__name__)
