"""Holds everything that a solution reports against the oracle."""

import random

import numpy as np
import pytest

import fasteval as fe
from fasteval import solver
from tests.solver import solver_oracle as oracle
from tests.solver.solver_oracle import COLUMNS, HOLES

# They share combos and cards, have uneven weights, and name suits.
NARROW = ["AhAd,KsKh,AhKh,QsJs,7c6c,9d8d:0.5,TcTh", "QhQd,JsJd,AsQs,AhKh,9h8h:0.75,7d7s:0.25"]
CLOSE = 1e-5  # of the chips in play, which is room for sums in floats
SAMPLES = {3: 3, 4: 6, 5: 20}  # nodes to compare, by the size of the board
FAINT = 1e-4  # a hole that meets less of the opponent's reach may have no EV


def solved(spot, **settings):
    rules = dict(spot)
    return solver.solve(rules.pop("ranges"), rules.pop("board"), **rules, **settings)


def holes_of(text, variant="holdem"):
    weights = fe.Range(text, variant=variant).weights
    return {HOLES[column]: float(weights[column]) for column in np.flatnonzero(weights)}


def game_of(ranges, board, variant="holdem", **rules):
    cards = tuple(int(card) for card in fe.parse_cards(board))
    return oracle.Game(
        [holes_of(text, variant) for text in ranges], cards, variant=variant, **rules
    )


def row_of(by_hole, elsewhere):
    row = np.full(1326, elsewhere, float)
    row[[COLUMNS[hole] for hole in by_hole]] = list(by_hole.values())
    return row


def confirm(solution, game):
    """Compares the totals, and a sample of the nodes. Returns the oracle's nodes by line."""
    root = oracle.explore(game, solution)
    assert solution.exploitability == pytest.approx(oracle.exploitability(game, root), abs=CLOSE)
    evs = [root.mean(player, root.values[player]) for player in (0, 1)]
    assert list(solution.ev) == pytest.approx(evs, abs=CLOSE * game.pot)
    shares = equities(game, root, 0, game.ranges[0])
    equity = root.mean(
        0, {hole: shares.get(hole, 0) * root.mass(0, hole) for hole in root.reach[0]}
    )
    assert list(solution.equity) == pytest.approx([equity, 1 - equity], abs=CLOSE)

    visits = list(root.walk())
    for visit in visits:
        for hole in visit.reach[visit.state.player] if visit.strategy else ():
            column = [by_hole[hole] for by_hole in visit.strategy.values()]
            assert min(column) >= 0, visit.state.line
            assert abs(sum(column) - 1) < CLOSE, visit.state.line
    for size in range(len(game.board), 6):  # by street, or nearly all would be rivers
        street = [visit for visit in visits if len(visit.state.board) == size]
        for visit in random.Random(1).sample(street, min(SAMPLES[size], len(street))):
            confirm_node(solution.node(visit.state.line), game, visit)
    return {visit.state.line: visit for visit in visits}


def meeting(visit, player, holes):
    board = set(visit.state.board)
    return [hole for hole in holes if board.isdisjoint(hole) and visit.mass(player, hole)]


def equities(game, visit, player, holes):
    reach, board = visit.reach[1 - player], visit.state.board
    return {hole: game.equity(hole, reach, board) for hole in meeting(visit, player, holes)}


def confirm_node(node, game, visit):
    state, actor = visit.state, visit.state.player

    def close(found, expected):
        np.testing.assert_allclose(found, expected, rtol=0, atol=CLOSE, err_msg=state.line)

    def close_evs(found, player, action=None):
        holes = meeting(visit, player, game.ranges[player])
        expected = row_of({hole: visit.ev(player, hole, action) for hole in holes}, np.nan)
        whole = sum(visit.reach[1 - player].values())
        for hole in holes:
            column, part = COLUMNS[hole], visit.mass(player, hole) / whole
            # Card removal subtracts, so the less that a hole meets, the more its EV is rounded.
            slack = (CLOSE + 1e-7 / part) * (game.pot + 2 * game.stack)
            is_given_up = part < FAINT and np.isnan(found[column])
            assert is_given_up or abs(found[column] - expected[column]) < slack, (state.line, hole)
        assert np.isnan(found[np.isnan(expected)]).all(), state.line

    assert (node.player, node.board) == (actor, state.board), state.line
    assert node.pot == game.pot + sum(state.put), state.line
    for player in (0, 1):
        close(node.ranges[player].weights, row_of(visit.reach[player], 0))
        close_evs(node.ev[player], player)
        # A hole outside the range has an equity too, so try the opponent's as well.
        tried = [*game.ranges[player], *list(game.ranges[1 - player])[:2]]
        asked = [COLUMNS[hole] for hole in tried]
        close(
            node.equity[player, asked], row_of(equities(game, visit, player, tried), np.nan)[asked]
        )
    if actor is None:
        assert node.actions == (), state.line
        return
    assert not node.strategy[:, row_of(game.ranges[actor], 0) == 0].any(), state.line
    for found, action in zip(node.action_ev, node.actions, strict=True):
        close_evs(found, actor, action)
    if visit.deals():
        close(node.frequencies, [each.deals() / visit.deals() for each in visit.children.values()])
