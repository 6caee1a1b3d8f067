import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import fasteval
from fasteval._cli import main
from fasteval._core.score import backends, use_backend

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(params=backends())
def backend(request):
    """Runs the test on each back end that this CPU has."""
    before = fasteval.backend()
    use_backend(request.param)
    yield request.param
    use_backend(before)


@pytest.fixture
def rng():
    return np.random.default_rng(2003)


@pytest.fixture
def cli(capsys):
    """Runs the command line, and gives (status, output, errors)."""

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
