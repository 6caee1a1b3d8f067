import numpy as np
import pytest

from tables import evaluator, preflop
from tests.support import ROOT


@pytest.mark.slow
@pytest.mark.parametrize("module", [evaluator, preflop], ids=lambda module: module.__name__)
def test_the_committed_tables_are_what_the_generator_makes(module):
    generated = module.generate()
    with np.load(ROOT / f"{module.__name__.replace('.', '/')}.npz") as committed:
        assert list(committed) == list(generated)
        for name, table in generated.items():
            assert committed[name].dtype == table.dtype
            assert np.array_equal(committed[name], table), name
