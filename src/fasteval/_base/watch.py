"""A call's `progress` and `timeout`, which reach into all its work, preparation included."""

import threading
from math import inf
from time import monotonic
from typing import Self

from fasteval._base.arguments import is_number
from fasteval._base.messages import bad_argument
from fasteval._base.types import Progress

STEP_SECONDS = 2e-3  # for work that is cut into steps by its estimated cost
_HEARTBEAT_SECONDS = 0.015


class OutOfTime(TimeoutError):
    """Told apart from one that `progress` raises, which cancels the call."""


class _ThisThread(threading.local):
    watch: "Watch | None" = None


_this_thread = _ThisThread()


def checkpoint() -> None:
    """Long work calls this at least every 10 ms. It raises if the call is to end."""
    if watch := _this_thread.watch:
        watch.check()


def check_progress(progress: Progress | None) -> None:
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be callable, not {type(progress).__name__}")


class Watch:
    """While it is entered, it is what `checkpoint` on this thread looks at."""

    def __init__(self, progress: Progress | None, timeout: float | None) -> None:
        check_progress(progress)
        if timeout is not None and not is_number(timeout):
            raise TypeError(f"timeout must be a number of seconds, not {type(timeout).__name__}")
        self.timeout = inf if timeout is None else float(timeout)
        if not self.timeout > 0:
            raise bad_argument("timeout", f"timeout must be more than 0 seconds, not {timeout}")
        self._progress, self._fraction = progress, 0.0
        self._started = self._reported = monotonic()

    def __enter__(self) -> Self:
        self._outer, _this_thread.watch = _this_thread.watch, self
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        _this_thread.watch = self._outer
        if isinstance(error, OutOfTime):
            raise TimeoutError(f"no answer within the timeout of {self.timeout:g} s") from None
        if error is None and self._progress:
            self._progress(1.0)

    def report(self, fraction: float) -> None:
        """The `progress` to hand down. It never goes back, and only the end of the call is 1."""
        if self._fraction < fraction < 1:
            self._fraction, self._reported = fraction, -inf
        self.check()

    def check(self) -> None:
        if self._progress and monotonic() - self._reported > _HEARTBEAT_SECONDS:
            self._reported, _this_thread.watch = monotonic(), None  # it may call fasteval itself
            try:
                self._progress(self._fraction)
            finally:
                _this_thread.watch = self
        if monotonic() - self._started > self.timeout:
            raise OutOfTime
