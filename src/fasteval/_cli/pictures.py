"""--plot"""

from collections.abc import Callable
from typing import Any

from fasteval._base.errors import InputError, quote
from fasteval._base.imports import require
from fasteval._io.text import replacing

_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")


def check_plot(path: str | None) -> None:
    """Fail before the work rather than after it."""
    if path is None:
        return
    if _format(path) not in _FORMATS:
        raise InputError(f"--plot {quote(path)} must end in .png, .svg, .pdf or .jpg")
    require("matplotlib", "plot").use("agg")


def save_plot(path: str | None, draw: Callable[[], Any]) -> None:
    if path is not None:
        figure = draw().figure
        with replacing(path) as file:
            figure.savefig(file, format=_format(path), dpi=110)
        require("matplotlib.pyplot", "plot").close(figure)


def _format(path: str) -> str:
    return path.rpartition(".")[2].lower()
