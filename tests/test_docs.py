import doctest
import importlib
import inspect
import re
import shlex
import shutil
from functools import cached_property

import numpy as np
import pytest

import fasteval as fe
from tests.support import ROOT

for needed in ("numba", "pyarrow", "polars", "duckdb", "dask", "pettingzoo", "eval7"):
    pytest.importorskip(needed)
plt = pytest.importorskip("matplotlib.pyplot")

PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "tables/README.md", *sorted(ROOT.glob("docs/*.md"))]
MODULES = [fe, fe.bulk, fe.compat, fe.features, fe.game, fe.histories, fe.plot, fe.solver]
MODULES += [importlib.import_module("fasteval.numba")]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    yield
    plt.close("all")


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_examples_run_and_links_lead_somewhere(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0
    text = page.read_text(encoding="utf-8")
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), anchor


@pytest.mark.slow
def test_the_guides_commands_run_after_its_examples(cli):
    guide = ROOT / "docs/guide.md"
    doctest.testfile(str(guide), module_relative=False, encoding="utf-8")
    commands = re.findall(r"(?m)^fasteval (.*)", guide.read_text(encoding="utf-8"))
    assert commands
    for command in commands:
        assert cli(*shlex.split(command))[0] == 0, command


def own_members(kind):
    """The public methods and properties that fasteval wrote, by name."""
    written = {}
    for base in reversed(kind.__mro__):
        if base.__module__.startswith("fasteval"):
            written |= vars(base)
    for name, member in written.items():
        if name[0] != "_" and isinstance(
            member, property | cached_property | classmethod | type(own_members)
        ):
            yield name, getattr(kind, name)


def public_things():
    """Each with the first module and name under which `help` shows its docstring."""
    found = {}
    for module in MODULES:
        found[module.__doc__] = module, module.__name__, module
        for name in module.__all__:
            thing = getattr(module, name)
            members = own_members(thing) if isinstance(thing, type) else ()
            for label, each in [(name, thing), *((f"{name}.{at}", it) for at, it in members)]:
                if callable(each) or isinstance(each, property | cached_property):
                    key = inspect.getdoc(each) or label
                    found.setdefault(key, (module, f"{module.__name__}.{label}", each))
    return [pytest.param(module, thing, id=label) for module, label, thing in found.values()]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:::eval7")  # it calls old names of pyparsing
@pytest.mark.parametrize(("module", "thing"), public_things())
def test_everything_public_has_a_docstring_and_calls_have_an_example(module, thing):
    text = inspect.getdoc(thing)
    assert text
    names = {name: getattr(each, name) for each in (fe, module) for name in each.__all__}
    example = doctest.DocTestParser().get_doctest(text, names | {"np": np}, "", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert not failed
    assert attempted or not callable(thing)
