"""Checks one peer, and then races it."""

import traceback
from collections.abc import Iterator
from pathlib import Path

import fasteval
from fasteval._base.errors import clipped
from fasteval._base.types import CardArray
from fasteval._bench.answers import WrongAnswer, hand_in_words, same_order
from fasteval._bench.jobs import jobs_for, joined
from fasteval._bench.peers.peer import Peer
from fasteval._bench.results import PeerResult, Race
from fasteval._bench.timing import QUICK, race, timed

_FIRST_HANDS, _MOST_HANDS = 100, 2000  # in a step of the check


def run_trial(peer: Peer, result: PeerResult, hands: CardArray, seconds: float) -> Iterator[None]:
    """Fills in the result, and pauses after each step. It checks `hands` for about `seconds`."""
    seconds_per_hand = _check_order(peer, result, hands, seconds)
    yield
    for job in jobs_for(peer, seconds_per_hand):
        try:
            ours, theirs = race(job, QUICK)
        except Exception as error:
            result.problems.append(f"{failure_in_words(error)}, in the job '{job.name}'")
        else:
            note = joined(job.note, peer.build_note())
            result.races.append(Race(job.name, theirs, ours, theirs / ours, note))
        yield


def failure_in_words(error: BaseException) -> str:
    if isinstance(error, WrongAnswer):
        return str(error)
    words = f"raises {type(error).__name__}: {clipped(str(error), 300)}".removesuffix(": ")
    last = traceback.extract_tb(error.__traceback__)[-1]
    path = Path(last.filename)
    if path.is_file() and not path.is_relative_to(Path(__file__).parent):
        words += f" ({path.name}, line {last.lineno})"
    return words


def _check_order(peer: Peer, result: PeerResult, hands: CardArray, seconds: float) -> float:
    """Returns the peer's rough time for a hand."""
    _scores(peer, hands[:1])  # a first call may build tables, which is not to count
    theirs: list[object] = []
    spent = 0.0
    while spent < seconds and len(theirs) < len(hands):
        step = min(max(_FIRST_HANDS, len(theirs) // 2), _MOST_HANDS)
        taken, scores = _scores(peer, hands[len(theirs) :][:step])
        theirs += scores
        spent += taken
    result.better = same_order(hands, fasteval.evaluate_many(hands), theirs)
    result.hands_checked = len(theirs)
    return spent / len(theirs)


def _scores(peer: Peer, hands: CardArray) -> tuple[float, list[object]]:
    """With the time that they took. If the peer raises an error, this names the hand."""
    try:
        return timed(peer.one_by_one(hands))
    except Exception:
        for hand in hands:
            try:
                peer.one_by_one(hand[None])()
            except Exception as error:
                raise WrongAnswer(f"{failure_in_words(error)}, on {hand_in_words(hand)}") from None
        raise
