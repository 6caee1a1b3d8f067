"""What all results have in common: they are frozen, and compare, pickle, print and give JSON."""

import math
from dataclasses import dataclass, field, fields
from datetime import datetime
from decimal import Decimal
from typing import Any, dataclass_transform

import numpy as np


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Result:
    """A subclass is a frozen dataclass, and names the public module that exports it.

    Pickles then hold that path, and the class is free to move.
    """

    def __init_subclass__(cls, module: str = "fasteval") -> None:
        cls.__module__ = module
        has_words = cls.__str__ is not object.__str__  # which the prompt then shows too
        dataclass(cls, frozen=True, eq=False, repr=not has_words)  # its eq would fail on arrays

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.setflags(write=False)

    def __reduce__(self) -> tuple[Any, ...]:
        # Through the constructor, which makes the arrays read-only again.
        extras = dict(vars(self))
        values = tuple(extras.pop(each.name) for each in fields(self))  # type: ignore[arg-type]
        return type(self), values, extras or None

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        from html import escape  # only a notebook waits for it

        return f"<pre>{escape(str(self))}</pre>"

    def to_dict(self) -> dict[str, Any]:
        """The result in plain JSON types, with None for NaN.

        >>> describe("AsKsQsJsTs").to_dict()["score"]
        7462
        """
        return {name: plain(value) for name, value in vars(self).items() if name[0] != "_"}


def plain(value: Any) -> Any:
    """The same value in JSON types."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, Result):
        return value.to_dict()
    return None if isinstance(value, float) and math.isnan(value) else value
