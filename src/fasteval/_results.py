"""What all results have in common: immutable, comparable, picklable and ready for JSON."""

import math
from dataclasses import dataclass, fields
from typing import Any

import numpy as np


@dataclass(frozen=True, eq=False)
class Result:
    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    def __reduce__(self) -> tuple[Any, ...]:
        # Through the constructor, which makes the arrays read-only again.
        return type(self), tuple(getattr(self, field.name) for field in fields(self))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.to_dict() == other.to_dict()

    def to_dict(self) -> dict[str, Any]:
        """The result in plain JSON types, with None for NaN."""
        public = (field.name for field in fields(self) if not field.name.startswith("_"))
        return {name: plain(getattr(self, name)) for name in public}


def plain(value: Any) -> Any:
    """The same value in JSON types."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, Result):
        return value.to_dict()
    return None if isinstance(value, float) and math.isnan(value) else value
