import doctest
import re

import numpy as np
import pytest

import fasteval as fe
from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "tables/README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_examples_run_and_links_lead_somewhere(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0
    for target in re.findall(r"\]\(([\w./-]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def documented():
    """Every public function, class and method that has an example."""
    for module in (fe, fe.bulk, fe.compat, fe.features, fe.game, fe.histories, fe.plot):
        for name in module.__all__:
            thing = getattr(module, name)
            members = vars(thing).items() if isinstance(thing, type) else ()
            for label, each in [(name, thing), *((f"{name}.{at}", it) for at, it in members)]:
                if (callable(each) or isinstance(each, property)) and ">>>" in (each.__doc__ or ""):
                    yield pytest.param(module, each.__doc__, id=f"{module.__name__}.{label}")


@pytest.mark.parametrize(("module", "text"), list(documented()))
def test_examples_in_docstrings_run(module, text):
    names = {name: getattr(each, name) for each in (fe, module) for name in each.__all__}
    example = doctest.DocTestParser().get_doctest(text, names | {"np": np}, "", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert failed == 0 < attempted
