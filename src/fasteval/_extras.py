"""Optional dependencies."""

import importlib
from typing import Any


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
