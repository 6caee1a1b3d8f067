"""Keeps released pickles loadable, which name classes by where they lived at the time."""

import sys
from importlib.machinery import ModuleSpec
from operator import attrgetter
from types import ModuleType

# Every private path that a release put in a pickle, and the attribute of `fasteval` that now
# stands for it. A module that is gone needs nothing more. One that is still there answers for
# itself, and calls `answer_to_old_names` if it has lost a name.
OLD_PATHS = {
    # Format 1
    "fasteval._equity.dealable": {"NoDeal": "InputError"},
    "fasteval._equity.results": {n: n for n in ("ComboEquity", "Equities", "Equity", "NextCard")},
    "fasteval._hands": {"Description": "Description"},
    "fasteval._showdown.results": {
        n: n for n in ("AllInEV", "AllInEVs", "Pot", "PotEquity", "Showdown", "Showdowns")
    },
    "fasteval._spots": {"Spot": "_migrations.format_1.Spot"},
    "fasteval.features": {"_Histograms": "features.Histograms", "_Potential": "features.Potential"},
    "fasteval.game._betting": {"Betting": "_migrations.format_1.Betting", "Legal": "game.Legal"},
    "fasteval.game._hand": {"Stakes": "_migrations.format_1.Stakes", "View": "game.View"},
    "fasteval.game._view": {"Action": "game.Action", "Setup": "_migrations.format_1.Setup"},
    # Format 2
    "fasteval._model.spots": {"Spot": "_migrations.format_2.Spot"},
    "fasteval._model.variant": {"variant_named": "_migrations.format_2.variant_named"},
    "fasteval.game._stakes": {"Stakes": "_migrations.format_2.Stakes"},
}


def answer_to_old_names(module: str) -> None:
    """Nothing is looked up, and so no migration is loaded, until a pickle asks."""

    def find(name: str) -> object:
        if (path := OLD_PATHS.get(module, {}).get(name)) is None:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return attrgetter(path)(sys.modules["fasteval"])

    vars(sys.modules[module])["__getattr__"] = find


class _OldModules:
    """For the end of `sys.meta_path`, where Python asks only about modules that it cannot find."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        is_package = any(old.startswith(f"{name}.") for old in OLD_PATHS)
        if not is_package and name not in OLD_PATHS:
            return None
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes an ordinary one."""

    def exec_module(self, module: ModuleType) -> None:
        answer_to_old_names(module.__name__)


def stand_in_for_old_modules() -> None:
    sys.meta_path.append(_OldModules())
