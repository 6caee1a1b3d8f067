"""Gives each peer a process of its own, so that a crash or a hang ends only its own trial."""

import multiprocessing
import os
import signal
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from fasteval._base.errors import InputError
from fasteval._base.types import CardArray
from fasteval._bench.peers.peer import Peer
from fasteval._bench.results import PeerResult
from fasteval._bench.trial import failure_in_words, run_trial

PATIENCE = 60  # seconds for a step, such as an import that builds tables


def isolated_trial(peer: Peer, result: PeerResult, hands: CardArray, seconds: float) -> PeerResult:
    """The result of `run_trial`, as far as it got."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_serve, args=(sender, peer, result, hands, seconds))
    _start_quietly(child)
    sender.close()
    try:
        while receiver.poll(PATIENCE):
            message = receiver.recv()
            if message is None:
                return result
            if isinstance(message, str):
                raise InputError(message)
            result = message
        result.problems.append(f"gave no answer for {PATIENCE} seconds, and was stopped")
    except (EOFError, BrokenPipeError):  # Windows gives the second
        child.join(PATIENCE)
        result.problems.append(f"crashed: {_ending(child.exitcode or 0)}")
    finally:
        child.kill()
        child.join()
        receiver.close()
    return result


def _start_quietly(child: BaseProcess) -> None:
    """It inherits no standard error, where Ctrl-C during its imports would leave a traceback."""
    with Path(os.devnull).open("wb") as nowhere, os.fdopen(os.dup(2), "wb") as errors:
        try:
            os.dup2(nowhere.fileno(), 2)
            child.start()
        finally:
            os.dup2(errors.fileno(), 2)


def _ending(status: int) -> str:
    return str(signal.strsignal(-status)) if status < 0 else f"exit status {status}"


def _serve(sender: Any, peer: Peer, result: PeerResult, hands: CardArray, seconds: float) -> None:
    """Sends the result after each step, and then None. Text is a mistake in the command."""
    for stream in (1, 2):  # what a peer prints would spoil the report
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    try:
        _ = peer.library
    except BaseException as error:  # a script may call sys.exit
        if isinstance(error, InputError) and error.argument == "against":
            sender.send(str(error))
        result.problems.append(f"cannot be imported: it {failure_in_words(error)}")
    else:
        try:
            sender.send(result)
            for _ in run_trial(peer, result, hands, seconds):
                sender.send(result)
        except BaseException as error:
            result.problems.append(failure_in_words(error))
    sender.send(result)
    sender.send(None)
