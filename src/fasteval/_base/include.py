"""Where the C header is."""

import os


def get_include() -> str:
    """The folder that holds fasteval.h, for a compiler's include path.

    >>> from pathlib import Path
    >>> Path(get_include(), "fasteval.h").is_file()
    True
    """
    package = os.path.dirname(os.path.dirname(__file__))  # noqa: PTH120 (pathlib is slow to import)
    return os.path.join(package, "include")  # noqa: PTH118
