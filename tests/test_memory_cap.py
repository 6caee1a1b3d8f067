"""Under `ulimit -v`, a job gives its right result or a clear error."""

import os
import subprocess
import sys

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or "ASAN_OPTIONS" in os.environ,
    reason="the system ignores the cap, or the sanitizer cannot work under it",
)

PRELUDE = """
import ctypes, re, resource, sys, threading
import fasteval as fe
from fasteval._cli import main

def leave(room):
    with open("/proc/self/status") as status:
        taken = 1024 * int(re.search(r"VmSize:\\s*(\\d+)", status.read())[1])
    resource.setrlimit(resource.RLIMIT_AS, (taken + room, resource.RLIM_INFINITY))
"""
FLOP = "solve random random -b QsJh2d --pot 180 --stack 910 -o big.solution"


def run(code, folder):
    command = [sys.executable, "-c", PRELUDE + code]
    return subprocess.run(command, cwd=folder, text=True, capture_output=True, timeout=120)


@pytest.mark.parametrize(
    ("words", "cause"),
    [(FLOP, "MB is free. To shrink it"), (f"{FLOP} --max-memory 100GB", "not enough memory")],
)
def test_the_program_says_so_in_one_line(tmp_path, words, cause):
    done = run(f"leave(500 << 20); sys.exit(main({words.split()}))", tmp_path)
    assert (done.returncode, done.stderr.count("\n"), list(tmp_path.iterdir())) == (2, 1, [])
    assert cause in done.stderr


def test_a_job_goes_on_with_the_threads_that_can_start(tmp_path):
    code = """
hands = fe.deal(2_000_000, rng=1)
expected = fe.evaluate_many(hands)
threading.stack_size(1 << 30)
leave(500 << 20)
print((fe.evaluate_many(hands, workers=4) == expected).all())"""
    assert run(code, tmp_path).stdout == "True\n"


def test_a_sweep_never_leaves_out_the_steps_that_had_no_memory(tmp_path):
    code = """
import numpy as np
from fasteval._core.exact import TOTALS_SIZE
from fasteval._equity.exact.last_two import LastTwo
from tests.support import question

asked = question(["random", "random"], "2h7hJc")
sweep, totals = LastTwo(asked)._sweep()[0], np.zeros(TOTALS_SIZE)
malloc = ctypes.CDLL(None).malloc
malloc.restype = ctypes.c_void_p
leave(0)
while malloc(50_000):  # the sweep needs a larger block
    pass
try:
    sweep.add_steps(asked.spot, 0, 1, totals)
except MemoryError:
    print("refused")"""
    assert run(f"sys.path.append({str(ROOT)!r}){code}", tmp_path).stdout == "refused\n"
