"""What is public is kept for good. public_surface.txt may gain lines, but never lose one."""

import dataclasses
import importlib
import inspect
import re
from pathlib import Path

import pytest

import fasteval as fe
from fasteval import features, game
from fasteval._cli import build_parser

MODULES = ["", ".bulk", ".compat", ".features", ".game", ".plot", ".numba"]
PINNED = Path(__file__).with_name("public_surface.txt")


def signature(function):
    found = inspect.signature(getattr(function, "py_func", function))
    bare = [p.replace(annotation=p.empty) for p in found.parameters.values() if p.name != "self"]
    return str(inspect.Signature(bare))


def members(label, thing):
    kind = thing if inspect.isclass(thing) else type(thing)
    fields = (
        [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    inherited = {*dir(tuple), *dir(int), *dir(ValueError)}
    for name in sorted({*fields, *dir(thing)} - inherited):
        if not name.startswith("_"):
            member = getattr(kind, name, None)
            yield f"{label}.{name}{signature(member) if inspect.isroutine(member) else ''}"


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
        "InputError()": fe.InputError(""),
    }


def surface():
    for suffix in MODULES:
        module = importlib.import_module(f"fasteval{suffix}")
        for name in module.__all__:
            thing, label = getattr(module, name), f"{module.__name__}.{name}"
            yield label + (signature(thing) if callable(thing) and thing is not fe.Category else "")
            if inspect.isclass(thing):
                yield from members(label, thing)
    for label, result in results().items():
        yield from members(f"fasteval.{label}", result)
    for name, command in build_parser()._subparsers._group_actions[0].choices.items():
        for action in command._actions:
            yield f"fasteval {name} {' '.join(action.option_strings) or action.dest.upper()}"
    header = Path(fe.get_include(), "fasteval.h").read_text()
    for declaration in re.findall(r"static inline ([^{]+) {", header):
        yield " ".join(declaration.split())


def test_the_public_surface_is_the_pinned_one():
    pytest.importorskip("numba")
    assert list(surface()) == PINNED.read_text().splitlines()


def test_no_other_module_is_public():
    found = {f".{path.stem}" for path in Path(fe.__file__).parent.iterdir() if path.name[0] != "_"}
    assert found == {*MODULES[1:], ".capi", ".include", ".py"}
