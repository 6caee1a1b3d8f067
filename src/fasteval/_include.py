"""Where the C header is."""

import os


def get_include() -> str:
    """The folder that holds fasteval.h, for a compiler's include path."""
    return os.path.join(os.path.dirname(__file__), "include")  # noqa: PTH118, PTH120 (quicker to import)
