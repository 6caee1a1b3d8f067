"""Each adapter against its real package, and the benchmarks that share them."""

import subprocess
import sys
from importlib import metadata
from types import SimpleNamespace

import pytest

import fasteval as fe
from fasteval._bench import jobs
from fasteval._bench.answers import same_order
from fasteval._bench.hands import hands_to_check
from fasteval._bench.peers import PEERS, OMPEval
from tests.support import ROOT

EQUITY_JOBS = {"OMPEval": 5, "eval7": 2, "pokerkit": 1}
PROGRAMS = [
    path.stem
    for path in sorted(ROOT.glob("benchmarks/*.py"))
    if "__main__" in path.read_text(encoding="utf-8")
]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:::eval7")  # it calls old names of pyparsing
@pytest.mark.parametrize("kind", PEERS)
def test_a_peer_agrees_with_us_in_each_of_its_jobs(kind, monkeypatch):
    peer, hands = kind(), hands_to_check()[:200]
    if not peer.is_installed():
        pytest.skip(f"{peer.package} is not installed")
    better = same_order(hands, fe.evaluate_many(hands), peer.one_by_one(hands)())
    assert (better == "lower") == (peer.name in ("phevaluator", "treys"))
    monkeypatch.setattr(jobs, "_BULK_HANDS", 1000)
    found = list(jobs.jobs_for(peer, seconds_per_hand=1))
    assert len(found) == 2 + EQUITY_JOBS.get(peer.name, 0)
    assert ("Python loop" in found[0].note) == (kind is not OMPEval)
    assert peer.call_note in found[0].note or kind is OMPEval
    for job in found:
        assert ("remembers" in job.note) == ("from text" in job.name and "range" in job.name)
        job.check(job.ours(), job.peer())


@pytest.mark.parametrize(
    ("tag", "is_generic"), [("linux_x86_64", False), ("manylinux_2_28_x86_64", True)]
)
def test_a_published_build_of_ompeval_is_noted(tag, is_generic, monkeypatch):
    wheel = SimpleNamespace(read_text=lambda _: f"Tag: py3-none-{tag}\n")
    monkeypatch.setattr(metadata, "distribution", lambda _: wheel)
    monkeypatch.delenv("POKERFAST_OMPEVAL_LIB", raising=False)
    assert ("not built for this CPU" in OMPEval().build_note()) == is_generic


@pytest.mark.slow
@pytest.mark.parametrize("name", PROGRAMS)
def test_a_benchmark_has_help(name):
    command = [sys.executable, "-m", f"benchmarks.{name}", "--help"]
    run = subprocess.run(command, cwd=ROOT, text=True, capture_output=True, timeout=60)
    if any(f"No module named '{peer}'" in run.stderr for peer in ("pokerfast", "poker_equity")):
        pytest.skip("the extra 'bench' is not installed")
    assert run.stdout.startswith("usage:"), run.stderr
