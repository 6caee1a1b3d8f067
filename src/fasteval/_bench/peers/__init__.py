"""An adapter for each evaluator that we know of."""

from fasteval._bench.peers.eval7 import Eval7
from fasteval._bench.peers.ompeval import OMPEval
from fasteval._bench.peers.peer import Peer
from fasteval._bench.peers.phevaluator import PHEvaluator
from fasteval._bench.peers.pkrbot import Pkrbot
from fasteval._bench.peers.pokerkit import PokerKit
from fasteval._bench.peers.treys import Treys

PEERS: tuple[type[Peer], ...] = (OMPEval, PHEvaluator, Pkrbot, Eval7, Treys, PokerKit)
