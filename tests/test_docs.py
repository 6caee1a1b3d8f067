import doctest
import re

import pytest

from fasteval import features
from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "tables/README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_examples_run_and_links_lead_somewhere(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0
    for target in re.findall(r"\]\(([\w./-]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


@pytest.mark.parametrize("thing", [features.Indexer, features.Terminals])
def test_examples_in_docstrings_run(thing):
    example = doctest.DocTestParser().get_doctest(thing.__doc__, vars(features).copy(), "", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert failed == 0 < attempted
