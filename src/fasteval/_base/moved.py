"""Keeps released pickles loadable, which name classes by where they lived at the time."""

import sys
from types import ModuleType

# By a module of today: its classes that once had another path.
_OLD_PATHS = {
    "fasteval": {
        "Description": "fasteval._hands.Description",
        "InputError": "fasteval._equity.dealable.NoDeal",
    },
    "fasteval._model.spots": {"Spot": "fasteval._spots.Spot"},
    "fasteval.game": {
        "Action": "fasteval.game._view.Action",
        "Legal": "fasteval.game._betting.Legal",
    },
    "fasteval.game._format_1": {
        "Betting": "fasteval.game._betting.Betting",
        "Setup": "fasteval.game._view.Setup",
    },
    "fasteval.game._stakes": {"Stakes": "fasteval.game._hand.Stakes"},
    "fasteval.features": {
        "Histograms": "fasteval.features._Histograms",
        "Potential": "fasteval.features._Potential",
    },
}


def restore_old_names(*modules: str) -> None:
    """Make the classes of these modules, which are loaded, answer to their old paths too."""
    for module in modules:
        for name, old_path in _OLD_PATHS[module].items():
            old_module, _, old_name = old_path.rpartition(".")
            home = sys.modules.setdefault(old_module, ModuleType(old_module))
            setattr(home, old_name, getattr(sys.modules[module], name))
