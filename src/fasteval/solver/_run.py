"""Runs the engine until its average strategy is good enough."""

from math import inf
from time import monotonic
from typing import NamedTuple

import numpy as np

from fasteval._base.memory import free_memory
from fasteval._base.threads import run_chunks, within
from fasteval._base.types import Progress
from fasteval._base.watch import STEP_SECONDS, checkpoint
from fasteval._core.solver import DECISION, FOLLOWING, LEARNING, RESPONDING, Engine
from fasteval.solver._plan import Plan
from fasteval.solver._strategy import StoredStreet, Strategy
from fasteval.solver._tree import Street

_LARGEST_VALUE = 4096  # in the engine's units, which leaves a half float room to add regrets up
_SECONDS_A_NUMBER = 1.6e-9  # in an iteration, roughly
_FIRST_CHECK = 20
_MOST_IN_HALVES = 400  # iterations, after which rounding would lose their updates
_STALL_AFTER, _STALL_SPAN, _LEAST_GAIN = 5000, 8, 0.9


class Outcome(NamedTuple):
    ev: tuple[float, float]
    exploitability: float
    iterations: int


class Run:
    def __init__(self, plan: Plan, threads: int) -> None:
        self._plan, game = plan, plan.game
        largest_value = 2 * plan.largest_pot * float(game.reach.sum(axis=1).max())
        self._unit = largest_value / _LARGEST_VALUE  # in chips
        streets = [self._for_engine(street) for street in plan.tree.streets]
        self._engine = engine = Engine(plan.hands, game.reach, streets, plan.is_wide, plan.parts)
        if plan.locks:
            for arguments in map(self.strategy().for_engine, plan.locks):
                engine.lock(*arguments)
        self._iteration_seconds = (plan.numbers + 1000) * _SECONDS_A_NUMBER
        # A short pass is not worth the threads, and is over soon enough for Ctrl-C.
        self._is_short = self._iteration_seconds < STEP_SECONDS * (1 if threads > 1 else 10)
        self._threads = 1 if self._is_short else max(1, min(threads, plan.parts))
        self._rooms = [engine.new_rooms() for _ in range(self._threads)]

    def strategy(self) -> Strategy:
        plan, engine = self._plan, self._engine
        arrays = plan.hands.widths, plan.hands.combos, engine.averages, engine.exit_values
        stored = list(map(StoredStreet, [boards.cards for boards in plan.boards], *arrays))
        return Strategy(plan.tree, stored, plan.symmetries, plan.locks, self._unit)

    def until(self, deadline: float, max_memory: float | None, report: Progress) -> Outcome:
        """It leaves time for the last passes, which it needs in any case."""
        checks: list[tuple[int, float]] = []
        check_at, expected, is_wide = _FIRST_CHECK, inf, self._plan.is_wide
        while True:
            is_late = self._iterate(check_at, deadline, within(report, 0, 1 / expected))
            done, (found, ev) = self._engine.iterations, self._exploitability()
            checks.append((done, found))
            must_widen = not is_wide and done >= _MOST_IN_HALVES
            is_stuck = _has_stalled(checks) or (must_widen and not self._can_widen(max_memory))
            if is_late or found <= self._plan.target or is_stuck:
                return Outcome(ev or self._values(FOLLOWING), found, done)
            if must_widen:
                self._engine.widen()
                is_wide = True
            # Exploitability falls about as 1 / iterations^1.5, and seldom faster than their square.
            excess = min(found / max(self._plan.target, 1e-9), 1e6)
            check_at = max(int(done * min(excess**0.5, 3)), done + 1 + done // 32)
            check_at = check_at if is_wide else min(check_at, _MOST_IN_HALVES)
            expected = max(done * excess ** (1 / 1.5), check_at + 1)

    def _can_widen(self, max_memory: float | None) -> bool:
        more = 6 * self._plan.numbers  # two bytes in each array, and the one that is being copied
        if max_memory is None:
            return more <= free_memory()
        return self._plan.bytes(self._threads) + more <= max_memory

    def _iterate(self, end: int, deadline: float, report: Progress) -> bool:
        """Returns whether the time ran out."""
        engine, took = self._engine, self._iteration_seconds
        step = max(1, int(STEP_SECONDS / took))
        while engine.iterations < end:
            report(engine.iterations)
            count, started = min(step, end - engine.iterations), monotonic()
            if engine.iterations and started + (count + 2) * took > deadline:
                return True
            if self._is_short:
                engine.iterate(count, self._rooms[0])
            else:
                self._values(LEARNING)
            self._iteration_seconds = took = (monotonic() - started) / count or took
        return False

    def _exploitability(self) -> tuple[float, tuple[float, float] | None]:
        """With rake it needs both players' EVs, and gives those too."""
        game = self._plan.game
        ev = self._values(FOLLOWING) if game.rake else None
        gained = sum(self._values(RESPONDING)) - (sum(ev) if ev else game.pot)
        return max(gained / 2 / game.pot, 0.0), ev  # in this order, NaN would stay NaN

    def _values(self, aim: int) -> tuple[float, float]:
        first, second = (
            self._pass(aim, player) * self._unit / self._plan.game.deals for player in (0, 1)
        )
        return float(first), float(second)

    def _pass(self, aim: int, player: int) -> float:
        engine = self._engine
        checkpoint()
        if self._is_short:
            return engine.value(aim, player, self._rooms[0])

        def walk(part: int, _: int) -> None:
            rooms = self._rooms.pop()
            engine.walk(part, rooms)
            self._rooms.append(rooms)

        engine.begin(aim, player)
        if engine.parts:
            run_chunks(walk, engine.parts, 1, self._threads)
        return engine.end()

    def _for_engine(self, street: Street) -> tuple[object, object, tuple[int, int]]:
        nodes = street.nodes
        links = nodes.player, nodes.actions, nodes.to_call > 0, nodes.parent, nodes.first_child
        after_fold, at_showdown = nodes.prizes(self._plan.game)
        at_showdown *= street is self._plan.tree.streets[-1]
        amounts = np.array([nodes.parent_paid, nodes.to_call, after_fold, at_showdown])
        table = np.empty(street.starts[-1], DECISION)
        columns = *links, street.first_rows, *(amounts / self._unit)
        for name, column in zip(DECISION.names or (), columns, strict=True):
            table[name] = column
        return table, street.starts.astype(np.int32), street.rows


def _has_stalled(checks: list[tuple[int, float]]) -> bool:
    """Whether the best of the last seven eighths is hardly better than the best before them."""
    if (done := checks[-1][0]) < _STALL_AFTER:
        return False
    earlier = min(found for iterations, found in checks if _STALL_SPAN * iterations <= done)
    return min(found for _, found in checks) > _LEAST_GAIN * earlier
