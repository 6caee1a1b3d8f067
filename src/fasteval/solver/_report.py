"""One game on many boards, with a row for each."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from fasteval._base.arguments import is_listing
from fasteval._base.errors import InputError, prefixed
from fasteval._base.messages import bad_argument
from fasteval._base.results import plain
from fasteval._base.types import Cards, FilePath, Progress
from fasteval._base.watch import check_progress
from fasteval._equity.players import Player, as_range, read_players
from fasteval._io.tables.files import check_table_target, writing_columns
from fasteval._model.cards import format_cards
from fasteval._model.variant import variant_named
from fasteval.solver._api import TARGET, read_limit, read_target, size, solve
from fasteval.solver._board_files import Listed, read_boards
from fasteval.solver._journal import Journal
from fasteval.solver._lines import Line, follow, words_of
from fasteval.solver._plan import check_memory
from fasteval.solver._solution import Solution

Row = dict[str, Any]

_FIGURES = (
    *("equity_oop", "equity_ip", "ev_oop", "ev_ip"),
    *("exploitability", "iterations", "converged"),
)
_ARROW_TYPES = {"board": "string", "iterations": "int64", "converged": "bool"}  # or else doubles


def report(
    ranges: Iterable[Player],
    boards: FilePath | Iterable[Cards],
    target: FilePath | None = None,
    *,
    line: Line | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
    **settings: Any,
) -> list[Row]:
    """Solve each board of a list or a file, and give a dict for each, all with the same keys.

    >>> boards = ["Qs9h4d3c2s", "Ks9h4d3c2s"]
    >>> rows = report(["AA,76s", "KK"], boards, "report.csv", pot=100, stack=100, bets=[1])
    >>> [(row["board"], round(row["ev_oop"])) for row in rows]
    [('Qs9h4d3c2s', 90), ('Ks9h4d3c2s', 0)]

    `settings` are those of `solve`, except for `locks`, and a `timeout` is for each board. A row
    has the equities, EVs and exploitability, and the frequency of each action at the start,
    after a check, and after any `line`, under keys like "bet 100" and "check, bet 100".

    With a `target`, the rows are also written there, in the format that its ending names. Until
    then, the finished boards are in a file whose name adds ".unfinished". A call that was stopped
    goes on from that file, and a call with other settings is refused.
    """
    check_progress(progress)
    if settings.get("locks"):
        raise bad_argument("locks", "a report takes no locks; call solve for each board")
    players: Any = list(ranges) if is_listing(ranges) else ranges
    path = None if target is None else _check_target(os.fspath(target), boards)
    listed = _list_boards(boards, encoding)
    survey = _Survey(players, line, settings)
    names = []
    for each in listed:
        names.append(survey.check(each))
        if progress:
            progress(0.0)  # checking every flop takes seconds
    journal = None if path is None else Journal(f"{path}.unfinished", survey.settings())

    done = dict(journal.rows) if journal else {}
    left = [name for name in dict.fromkeys(names) if name not in done]
    for at, name in enumerate(left):

        def report_part(fraction: float, at: int = at) -> None:
            # A board is kept before its end is reported, since `progress` may stop the call.
            if progress and fraction < 1:
                progress((at + fraction) / len(left))

        report_part(0)
        done[name] = _row(solve(players, name, **settings, progress=report_part), survey.lines)
        if journal:
            journal.add(done[name])

    has_weights = any(each.weight is not None for each in listed)
    columns = ["board", *["weight"] * has_weights, *_FIGURES, *survey.frequency_columns()]
    found = (done[name] | {"weight": each.weight} for name, each in zip(names, listed, strict=True))
    rows = [{column: row.get(column) for column in columns} for row in found]
    if path and journal:
        with writing_columns(path, {c: _ARROW_TYPES.get(c, "double") for c in columns}) as write:
            write([[row[column] for row in rows] for column in columns])
        journal.remove()
    if progress:
        progress(1.0)
    return rows


def _check_target(path: str, boards: object) -> str:
    check_table_target(path)
    if path == "-" or (Path(path).exists() and not Path(path).is_file()):
        raise bad_argument("target", "a report goes to a file, so that a stopped one can go on")
    if isinstance(boards, str | os.PathLike) and Path(path).resolve() == Path(boards).resolve():
        raise bad_argument("target", "the report's file is also the file of boards")
    return path


def _list_boards(boards: FilePath | Iterable[Cards], encoding: str | None) -> list[Listed]:
    if isinstance(boards, str | os.PathLike):
        return read_boards(os.fspath(boards), encoding)
    if not is_listing(boards):
        raise TypeError(f"boards must be a list or the path of a file, not {type(boards).__name__}")
    if not (listed := [Listed(f"board {at}", cards) for at, cards in enumerate(boards)]):
        raise bad_argument("boards", "there are no boards")
    return listed


class _Survey:
    """Checks every board before any is solved, and learns which actions there will be."""

    def __init__(self, ranges: Any, line: Line | None, settings: dict[str, Any]) -> None:
        self._ranges, self._settings = ranges, settings
        self._line = None if line is None else list(line) if is_listing(line) else line
        self._variant = variant_named(settings.get("variant", "holdem"))
        seats = read_players(ranges, "", None, self._variant).seats
        self._players = [as_range(seat, self._variant) for seat in seats]
        self.lines: dict[str, set[str]] = {}  # with the actions that follow each on any board

    def check(self, listed: Listed) -> str:
        """Gives the board's name."""
        try:
            needs = size(self._ranges, listed.cards, **self._settings)
            check_memory(needs.nodes, needs.bytes, read_limit(self._settings.get("max_memory")))
            self._game, tree = needs._betting()
            first_lines = ["", "check"] if self._game.stack else []
            for line in first_lines + ([self._line] if self._line else []):
                if _is_blocked(line, self._game.board):
                    continue
                place = follow(self._game, tree, line)
                if not place.actions:
                    raise bad_argument("line", f"nobody acts {place.in_words}")
                self.lines.setdefault(place.line, set()).update(place.actions)
        except InputError as error:
            if error.argument in self._settings and error.code != "too_large":
                raise  # it would be the same on any board
            raise prefixed(error, f"{listed.place}: ") from None
        return format_cards(self._game.board)

    def settings(self) -> dict[str, Any]:
        """All that a row depends on but its board, in one form however it was written."""
        found = self._game.plain() | {
            "ranges": [each.weights.tolist() for each in self._players],  # whatever a board blocks
            "exploitability": read_target(self._settings.get("exploitability", TARGET)),
            "timeout": plain(self._settings.get("timeout")),
            "line": list(self.lines),
        }
        del found["board"]
        return found

    def frequency_columns(self) -> list[str]:
        def order(action: str) -> tuple[int, bool]:
            return int(action.partition(" ")[2] or 0), action != "fold"

        return [
            _column(line, action)
            for line, actions in self.lines.items()
            for action in sorted(actions, key=order)
        ]


def _is_blocked(line: Line, board: tuple[int, ...]) -> bool:
    """Whether it deals a card that this board already has."""
    names = {format_cards([card]).lower() for card in board}
    return any(word.lower() in names for word in words_of(line))


def _column(line: str, action: str) -> str:
    return f"{line}, {action}" if line else action


def _row(solution: Solution, lines: Iterable[str]) -> Row:
    how_far = solution.exploitability, solution.iterations, solution.converged
    row: Row = {"board": format_cards(solution.board)}
    row |= zip(_FIGURES, (*solution.equity, *solution.ev, *how_far), strict=True)
    for node in (solution.node(line) for line in lines if not _is_blocked(line, solution.board)):
        for action, frequency in zip(node.actions, node.frequencies, strict=True):
            row[_column(node.line, action)] = frequency
    return {name: plain(value) for name, value in row.items()}
