"""A program that follows a release's docs keeps working.

Each release's surface is recorded under released/, and must still be served. public_surface.txt
is today's, so that nothing becomes public by accident.
"""

import ast
import dataclasses
import functools
import importlib
import inspect
import re
from pathlib import Path

import pytest

import fasteval as fe
from fasteval import features, game
from fasteval._cli import build_parser
from tests.support import WITHDRAWN_FIELDS

MODULES = ["", ".bulk", ".compat", ".features", ".game", ".histories", ".plot", ".solver"]
PINNED = Path(__file__).with_name("public_surface.txt")


def is_method(member):
    return inspect.isroutine(member) and not isinstance(member, functools.cached_property)


def signature(function):
    found = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in found.parameters.values() if p.name != "self"]
    return str(inspect.Signature(bare))


def members(label, thing):
    kind = thing if inspect.isclass(thing) else type(thing)
    fields = (
        [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    bases = [base for base in (tuple, int, ValueError) if issubclass(kind, base)]
    inherited = {name for base in bases for name in dir(base)}
    for name in sorted({*fields, *dir(thing)} - inherited):
        if not name.startswith("_"):
            member = getattr(kind, name, None)
            yield f"{label}.{name}{signature(member) if is_method(member) else ''}"


def results():
    holes, board, hand = ["AhKh", "QsQd"], "2h7hJc3s4d", game.Hand([500, 500])
    hand.call()
    return {
        "describe()": fe.describe(holes[0], board),
        "equity()": fe.equity(holes),
        "equity_many()": fe.equity_many([holes]),
        "combo_equity()": fe.combo_equity(*holes),
        "next_card()": fe.next_card(holes, board[:8]),
        "showdown()": fe.showdown(holes, board),
        "showdown().pots[0]": fe.showdown(holes, board, [1, 1]).pots[0],
        "showdown_many()": fe.showdown_many([holes], board),
        "allin_ev()": fe.allin_ev(holes, "", [1, 1]),
        "allin_ev().pots[0]": fe.allin_ev(holes, "", [1, 1]).pots[0],
        "allin_ev_many()": fe.allin_ev_many([holes], "", [[1, 1]]),
        "features.hand_potential()": features.hand_potential(holes[0], board),
        "features.equity_histograms()": features.equity_histograms(board),
        "game.Hand.legal()": hand.legal(),
        "game.Hand.history[0]": hand.history[0],
        "game.Hand.view()": hand.view(0),
        "solver.solve()": (solution := fe.solver.solve(holes, board, pot=1, stack=1)),
        "solver.solve().node()": solution.node(),
        "InputError()": fe.InputError(""),
    }


def numba_surface():
    """Read from the source, which needs no Numba."""
    source = ast.parse(Path(fe.__file__).with_name("numba.py").read_text())
    signatures = {}
    for node in source.body:
        if isinstance(node, ast.FunctionDef):
            for argument in ast.walk(node.args):
                argument.annotation = None
            signatures[node.name] = f"({ast.unparse(node.args)})"
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets) == "__all__":
            names = ast.literal_eval(node.value)
    return [f"fasteval.numba.{name}{signatures.get(name, '')}" for name in names]


def is_for_calling(thing):
    """Result types are public for annotations, and may gain fields."""
    only_types = fe.Category, fe.Made, fe.Draw, game.Action, game.Legal, game.Legals, game.View
    only_types += fe.solver.Solution, fe.solver.Node
    return callable(thing) and not (thing in only_types or dataclasses.is_dataclass(thing))


def surface():
    for suffix in MODULES:
        module = importlib.import_module(f"fasteval{suffix}")
        for name in module.__all__:
            thing, label = getattr(module, name), f"{module.__name__}.{name}"
            yield label + (signature(thing) if is_for_calling(thing) else "")
            if inspect.isclass(thing):
                yield from members(label, thing)
    yield from numba_surface()
    for label, result in results().items():
        yield from members(f"fasteval.{label}", result)
    for name, command in build_parser()._subparsers._group_actions[0].choices.items():
        for action in command._actions:
            for word in action.option_strings or [action.dest.upper()]:
                yield f"fasteval {name} {word}"
    header = Path(fe.get_include(), "fasteval.h").read_text()
    for declaration in re.findall(r"static inline ([^{]+) {", header):
        yield " ".join(declaration.split())


def split_call(line):
    """A line's name, and the signature that follows it, if it is one of Python's."""
    if not (call := re.fullmatch(r"(fasteval\.(?:[\w.\[\]]|\(\)\.)*)\((.*)\)", line)):
        return line, None
    return call[1], inspect.signature(eval(f"lambda {call[2]}: None"))


def serves(new, old):
    """Whether every call that fits the old signature means the same in the new one."""
    if old is None or new is None:
        return old is new
    for at, (name, was) in enumerate(old.parameters.items()):
        now = new.parameters.get(name)
        if now is None or (was.default is not was.empty and now.default != was.default):
            return False
        is_in_place = list(new.parameters).index(name) == at and now.kind == was.kind
        if was.kind != was.KEYWORD_ONLY and not is_in_place:
            return False
    added = (now for name, now in new.parameters.items() if name not in old.parameters)
    return all(now.default is not now.empty for now in added)


@pytest.mark.parametrize("release", sorted(PINNED.parent.glob("released/*/public_surface.txt")))
def test_programs_written_for_a_release_still_work(release):
    withdrawn = [f"fasteval.histories.ReplayedHand.{field}" for field in WITHDRAWN_FIELDS]
    today = dict(map(split_call, [*surface(), *withdrawn]))
    # A line may give a flag's short and long forms together.
    text = re.sub(r"(?m)^(fasteval \w+) (-\w) ", r"\1 \2\n\1 ", release.read_text())
    for name, old in map(split_call, text.splitlines()):
        assert name in today
        assert serves(today[name], old), name


@pytest.mark.parametrize(
    ("new", "is_served"),
    [
        ("a, b=1, *, c=2, d=3", True),
        ("a=0, b=1, d=3, c=2", True),
        ("a, b=1, *, c=2, d", False),
        ("a, d=3, b=1, *, c=2", False),
        ("a, *, b=1, c=2", False),
        ("a, b=0, *, c=2", False),
        ("a, b, *, c=2", False),
        ("x, b=1, *, c=2", False),
        ("a, b=1", False),
    ],
)
def test_which_changes_break_a_call(new, is_served):
    signatures = (split_call(f"fasteval.f({text})")[1] for text in (new, "a, b=1, *, c=2"))
    assert serves(*signatures) == is_served


def test_nothing_is_public_by_accident():
    assert list(surface()) == PINNED.read_text().splitlines()


def test_no_other_module_is_public():
    found = {f".{path.stem}" for path in Path(fe.__file__).parent.iterdir() if path.name[0] != "_"}
    assert found == {*MODULES[1:], ".numba", ".capi", ".include", ".py"}
