"""The user's own evaluator: a function of a list of seven cards."""

import sys
from functools import cached_property, reduce
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from fasteval._base.errors import InputError, quote
from fasteval._base.messages import bad_argument
from fasteval._base.types import CardArray
from fasteval._bench.peers.peer import CARD_NAMES, Peer, call_on_each, converted
from fasteval._bench.timing import Work

_TRIED = 10  # hands, to learn whether the function changes the list that it is given


class UserFunction(Peer):
    def __init__(self, name: str, takes_text: bool = False) -> None:
        """`name` is module:function, and the module may be given as the path of its file."""
        self.name, self._takes_text = name, takes_text
        source, _, self._function = name.rpartition(":")
        self._folder, self._module = Path.cwd(), source
        self._file: Path | None = None
        if source.endswith(".py"):
            path = Path(source).expanduser().absolute()
            if not path.is_file():
                raise _mistake(f"there is no file {quote(source, 200)}")
            self._folder, self._module, self._file = path.parent, path.stem, path
        if not all(f"{self._module}.{self._function}".split(".")):
            raise _mistake(f"it takes module:function, like mine:score, not {quote(name)}")

    @cached_property
    def library(self) -> Any:
        """The function itself."""
        sys.path.insert(0, str(self._folder))
        try:
            module = _import_file(self._file) if self._file else import_module(self._module)
        except ModuleNotFoundError as error:
            if not f"{self._module}.".startswith(f"{error.name}."):
                raise  # the module is there, but something that it imports is not
            cause = f"no module {quote(self._module)} is installed or in the current folder"
            raise _mistake(cause) from None
        try:
            function = reduce(getattr, self._function.split("."), module)
        except AttributeError:
            function = None
        if not callable(function):
            place = getattr(module, "__file__", None) or self._module
            raise _mistake(f"{place} has no function {quote(self._function)}")
        return function

    def one_by_one(self, hands: CardArray) -> Work:
        evaluate, rows, tried = self.library, self._lists(hands), self._lists(hands[:_TRIED])
        call_on_each(evaluate, tried)()
        if tried == rows[:_TRIED]:
            return call_on_each(evaluate, rows)
        self.call_note = "it changes its list, so each call includes a copy"
        return lambda: [evaluate(row.copy()) for row in rows]

    def _lists(self, hands: CardArray) -> list[list[Any]]:
        return converted(hands, CARD_NAMES if self._takes_text else range(len(CARD_NAMES)))


def _import_file(path: Path) -> ModuleType:
    """That very file, even if a package, an extension or a loaded module has its name."""
    spec = spec_from_file_location(path.stem, path)
    assert spec is not None
    assert spec.loader is not None
    module = module_from_spec(spec)
    sys.modules.setdefault(path.stem, module)
    spec.loader.exec_module(module)
    return module


def _mistake(cause: str) -> InputError:
    return bad_argument("against", f"--against: {cause}")
