"""Imports that wait for their first use: the lock that they hold, and those of extras."""

import importlib
import os
import sys
import threading
from typing import Any

LOADING = threading.RLock()
# A child forked during another thread's import would wait for that import for ever.
if sys.platform != "win32":
    os.register_at_fork(
        before=LOADING.acquire, after_in_parent=LOADING.release, after_in_child=LOADING.release
    )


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
