"""What all results have in common: immutable, comparable, picklable and ready for JSON."""

import math
from typing import Any, ClassVar, NoReturn, Self, dataclass_transform

import numpy as np


@dataclass_transform()
class Result:
    """A subclass lists its fields as annotations. Dataclasses would add half to the import time."""

    _fields: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        cls._fields = tuple(cls.__annotations__)

    def __init__(self, *values: Any, **named: Any) -> None:
        values += tuple(named[name] for name in self._fields[len(values) :])
        vars(self).update(zip(self._fields, values, strict=True))
        for value in values:
            if isinstance(value, np.ndarray):
                value.setflags(write=False)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"cannot set {name}: results are immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"cannot delete {name}: results are immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        # Through the constructor, which makes the arrays read-only again.
        return type(self), tuple(vars(self).values())

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._public().items())
        return f"{type(self).__name__.lstrip('_')}({fields})"

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**vars(self) | changes)

    def _public(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def to_dict(self) -> dict[str, Any]:
        """The result in plain JSON types, with None for NaN."""
        return {name: plain(value) for name, value in self._public().items()}


def plain(value: Any) -> Any:
    """The same value in JSON types."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, Result):
        return value.to_dict()
    return None if isinstance(value, float) and math.isnan(value) else value
