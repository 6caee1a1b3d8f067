"""Applies FASTEVAL_BACKEND when the package is imported."""

import os
import sys

from fasteval._base.errors import InputError
from fasteval._core.score import use_backend


def choose_backend() -> None:
    if not (name := os.environ.get("FASTEVAL_BACKEND", "").strip().lower()):
        return
    try:
        use_backend(name)
    except InputError as error:
        # The command line's own error handling cannot run until this import has finished.
        if not _is_command_line():
            raise
        print(f"fasteval: {error}", file=sys.stderr)
        raise SystemExit(2) from None


def _is_command_line() -> bool:
    program = sys.orig_argv[-len(sys.argv)] if sys.argv[0] == "-m" else sys.argv[0]
    return program.replace("\\", "/").rpartition("/")[2] in ("fasteval", "fasteval.exe")
