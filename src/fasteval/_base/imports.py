"""Imports that wait for their first use, so that `import fasteval` stays quick."""

import importlib
import os
import sys
import threading
from functools import cache
from typing import Any

_LOADING = threading.RLock()
# A child forked during another thread's import would wait for that import for ever.
if sys.platform != "win32":
    os.register_at_fork(
        before=_LOADING.acquire, after_in_parent=_LOADING.release, after_in_child=_LOADING.release
    )


@cache
def load(module: str) -> Any:
    """A module that is always installed."""
    with _LOADING:
        return importlib.import_module(module)


def require(module: str, extra: str) -> Any:
    """Import a module, or name the extra that brings it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"this needs {error.name or module}, from fasteval's extra '{extra}': "
            f"run pip install '.[{extra}]' in a clone of fasteval",
            name=error.name,
        ) from None
