"""The paths that pickles name: old ones still lead somewhere, and new ones are public."""

import gzip
import pickle
import pickletools
import subprocess
import sys

import pytest

from fasteval._base.moved import OLD_PATHS
from tests.released.record import HERE, pot_limit_hands, table_and_hand, values

STORED = sorted(HERE.glob("format_*/*.pickle*"))
PLAIN = ("builtins", "functools", "datetime", "zoneinfo", "decimal", "numpy")
PLAIN += ("tblib",)  # once Dask has run, that pickles every exception


def stored_bytes(path):
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def paths_in(stored):
    """Up to protocol 3, one opcode holds both a module and a name."""
    opcodes = list(pickletools.genops(stored))
    assert not any(opcode.name == "STACK_GLOBAL" for opcode, _, _ in opcodes)
    return {tuple(path.split()) for opcode, path, _ in opcodes if opcode.name == "GLOBAL"}


def is_public(module, name):
    return "._" not in module and name in sys.modules[module].__all__


def in_a_fresh_interpreter(code, given=b""):
    command = [sys.executable, "-X", "utf8", "-c", code]
    run = subprocess.run(command, input=given, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
    return run.stdout.decode().replace("\r\n", "\n").strip()


@pytest.fixture(scope="module")
def todays():
    return [*values().values(), table_and_hand(), pot_limit_hands()]


def test_new_pickles_name_only_public_paths_and_plain_data(todays):
    for value in todays:
        for module, name in paths_in(pickle.dumps(value, protocol=3)):
            package = module.partition(".")[0]
            assert package in PLAIN or (package == "fasteval" and is_public(module, name)), value


def test_new_pickles_load_no_migration(todays):
    code = """
import pickle, sys
pickle.loads(sys.stdin.buffer.read())
print("fasteval._migrations" in sys.modules)
"""
    assert in_a_fresh_interpreter(code, pickle.dumps(todays)) == "False"


@pytest.mark.slow
@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_an_old_pickle_opens_where_nothing_was_imported(path):
    code = "import pickle, sys; print(ascii(pickle.loads(sys.stdin.buffer.read())))"
    stored = stored_bytes(path)
    assert in_a_fresh_interpreter(code, stored) == ascii(pickle.loads(stored))


def test_the_table_has_every_private_path_that_was_stored():
    named = set()

    class Listing(pickle.Unpickler):
        def find_class(self, module, name):
            named.add((module, name))
            return super().find_class(module, name)

    for path in STORED:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
            Listing(file).load()
    private = {path for path in named if path[0].startswith("fasteval") and not is_public(*path)}
    assert len(private) > 20
    assert private <= {(module, name) for module, names in OLD_PATHS.items() for name in names}


@pytest.mark.slow
@pytest.mark.parametrize("module", OLD_PATHS)
def test_an_old_path_leads_where_the_table_says(module):
    checks = (f"getattr(old, {n!r}) is fasteval.{now}" for n, now in OLD_PATHS[module].items())
    code = f"import {module} as old, fasteval; print({' and '.join(checks)})"
    assert in_a_fresh_interpreter(code) == "True"


def test_a_module_may_move_with_its_whole_folder(monkeypatch):
    monkeypatch.setitem(OLD_PATHS, "fasteval._gone.results", {"Odds": "Equity"})
    assert pickle.loads(b"cfasteval._gone.results\nOdds\n.") is sys.modules["fasteval"].Equity
    with pytest.raises(AttributeError, match="Evens"):
        pickle.loads(b"cfasteval._gone.results\nEvens\n.")
    with pytest.raises(ModuleNotFoundError):
        pickle.loads(b"cfasteval._gone.other\nOdds\n.")
