"""What `import fasteval` loads, and what waits."""

import dataclasses
import pickle
import re
import subprocess
import sys
import tomllib

import pytest

import fasteval as fe
from tests.released.record import values
from tests.support import ROOT


def python(*words):
    return subprocess.run([sys.executable, *words], text=True, capture_output=True, check=True)


def test_importing_loads_only_numpy():
    code = """
import sys, numpy
before = set(sys.modules)
import fasteval
print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    loaded = {name for name in python("-c", code).stdout.split() if "cython" not in name}
    assert loaded - {"numpy"} == {"fasteval"}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["bulk", "compat", "features", "game", "histories", "plot"])
def test_a_public_module_loads_on_first_use(name):
    is_loaded = f"print('fasteval.{name}' in sys.modules)"
    code = f"import sys, fasteval as fe; {is_loaded}; fe.{name}.__all__; {is_loaded}"
    assert python("-c", code).stdout.split() == ["False", "True"]


def test_other_names_are_missing_as_usual():
    assert not hasattr(fe, "nothing")


def test_results_are_frozen_and_pickle_by_their_public_names():
    results = [value for value in values().values() if dataclasses.is_dataclass(value)]
    assert len(results) > 20
    for result in results:
        kind = type(result)
        assert kind.__name__ in sys.modules[kind.__module__].__all__
        assert pickle.loads(pickle.dumps(result)) == result
        with pytest.raises(AttributeError):
            setattr(result, dataclasses.fields(result)[0].name, None)


def test_the_core_imports_nothing_above_it():
    """import-linter holds the other layers, but cannot read Cython."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    sources = "".join(path.read_text() for path in ROOT.glob("src/fasteval/_core/**/*.p[xy][dxi]"))
    imported = set(re.findall(r"(?m)^\s*(?:from|c?import) fasteval\.?(\w*)", sources))
    assert imported == set(layers[layers.index("_core") :])
