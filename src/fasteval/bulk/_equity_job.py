"""The job that adds equities, of known hands and of ranges."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

import fasteval
from fasteval._base.arguments import generator
from fasteval._base.errors import InputError, reseated
from fasteval._base.messages import bad_cell, bad_columns, fault
from fasteval._base.types import Array, CardArray, Progress, Seed
from fasteval._equity.api import read_wish
from fasteval._equity.exact.rank_pairs import losses
from fasteval._equity.results import Equity
from fasteval._io.tables.columns import FLOAT, ColumnType
from fasteval._model.cards import BOARD_SIZE, CARDS, NO_CARD
from fasteval._model.spots import lists_hands, read_spot
from fasteval._model.variant import Variant
from fasteval._ranges.players import read_text
from fasteval._ranges.settings import check_overlap
from fasteval._ranges.value import require_variant
from fasteval.bulk._boards import WHO_WON, boards_at_all_in, unexplained_rivers
from fasteval.bulk._chunk import Chunk, blamed, cell_error
from fasteval.bulk._jobs import Job
from fasteval.bulk._plan import Plan, Settings
from fasteval.bulk._seats import read_folded
from fasteval.bulk._unread import refuse_unread_cards

_AS_IN_EQUITY: dict[str | None, str] = {"holes": "players", "against": "players", "boards": "board"}


def _read_player(cell: Any, variant: Variant, overlap: str) -> Any:
    if isinstance(cell, int | float | Decimal):  # a spreadsheet turns a hand like 77 into a number
        cell = str(cell).removesuffix(".0")
    if isinstance(cell, str):
        return read_text(cell, variant, overlap)
    if isinstance(cell, fasteval.Range):
        return require_variant(cell, variant)
    return fasteval.parse_cards(cell)


def _fingerprint(player: Any) -> bytes:
    if isinstance(player, fasteval.Range):
        return _range_fingerprint(player)
    return np.asarray(player).tobytes().rstrip(b"\xff")


@lru_cache(8)
def _range_fingerprint(held: fasteval.Range) -> bytes:
    return hashlib.sha256(b"".join(held._weights.key)).digest()


def _rows_with_lists(cells: list[Any]) -> list[int]:
    """Those like AsKs,AhKh, which have the cards of a hole but are a range."""
    texts = ((row, cell) for row, cell in enumerate(cells) if isinstance(cell, str))
    return [row for row, text in texts if not text.isalnum() and lists_hands(text)]


def _stems(out: dict[str, Array], *always: str) -> tuple[str, ...]:
    """The fields of a result that have columns."""
    return (*always, "high", "low") if "low1" in out else always


class _Cards(NamedTuple):
    holes: CardArray  # by row and seat; a range starts with a byte that is no card
    boards: CardArray
    dead: CardArray


def _ranges(holes: CardArray) -> Array:
    """Which seats have one."""
    is_range: Array = (holes[..., 0] >= CARDS) & (holes[..., 0] != NO_CARD)
    return is_range


def _after_folds(chunk: Chunk, cards: _Cards, folded: Array) -> _Cards:
    """The folded seats are empty, and their cards are dead."""
    for row, seat in np.argwhere(folded & _ranges(cards.holes)).tolist():
        cause = "a folded hand must be known cards, or be left empty"
        chunk.refuse(row, bad_cell(cause), f"hand{seat + 1}", "folded")
    is_folded, none = folded[..., None], np.uint8(NO_CARD)
    mucked = np.where(is_folded, cards.holes, none).reshape(chunk.size, -1)
    dead = np.sort(np.hstack([cards.dead, mucked]), axis=1)[:, :CARDS]
    return _Cards(np.where(is_folded, none, cards.holes), cards.boards, dead)


class _Matchup(NamedTuple):
    """Rows in which one seat's known hole meets the same range in another seat."""

    rows: Array
    hero: int
    villain: int
    against: fasteval.Range


class EquityJob(Job):
    def __init__(
        self,
        settings: Settings,
        method: Any,
        stderr: float | None,
        trials: int | None,
        rng: Seed,
        overlap: str,
    ) -> None:
        super().__init__(settings)
        self._must_sample = read_wish(method, stderr, trials)[1] is None
        check_overlap(overlap)
        self._overlap = overlap
        self._method: dict[str, Any] = {"method": method, "stderr": stderr, "trials": trials}
        self._seed = int(generator(rng).integers(2**63))

    def _outputs(self, plan: Plan) -> dict[str, ColumnType]:
        self.seats = max(2, plan.seats("hand"))
        plan.require(*self._numbered("hand"))
        self._rows = self._rows_decided = 0
        by_seat = zip(*map(self._numbered, ("equity", "win", "tie")), strict=True)
        halves = zip(*map(self._numbered, ("high", "low") * plan.may_have_low), strict=True)
        return dict.fromkeys(
            [*sum(by_seat, ()), *self._numbered("stderr"), *sum(halves, ())], FLOAT
        )

    def finish(self) -> None:
        if 0 < self._rows == self._rows_decided:
            raise bad_columns(f"every board is complete and every hand is known, {WHO_WON}")

    def _read_cards(self, chunk: Chunk) -> _Cards:
        roles, size = self._numbered("hand"), chunk.variant.hole_size
        holes = np.stack([chunk.unchecked_cards(role, size)[0] for role in roles], axis=1)
        for seat, role in enumerate(() if chunk.variant.has_combos else roles):
            holes[_rows_with_lists(chunk.cells(role)), seat, 0] = CARDS
        boards, dead = chunk.cards("board", BOARD_SIZE), chunk.cards("dead", CARDS)
        refuse_unread_cards(chunk, holes, boards, dead)
        return _Cards(holes, boards_at_all_in(chunk, boards), dead)

    def _fill(self, chunk: Chunk, out: dict[str, Array], progress: Progress) -> None:
        cards, folded = self._read_cards(chunk), read_folded(chunk, self.seats)
        if self.settings.keep_going or folded.any():
            chunk.refuse_bad_deals(*cards)
        is_uncontested = np.zeros(chunk.size, bool)
        if folded.any():
            cards = _after_folds(chunk, cards, folded)
            is_uncontested = folded.any(axis=1) & ((cards.holes[..., 0] != NO_CARD).sum(axis=1) < 2)
        for row in np.flatnonzero(is_uncontested).tolist():
            self._fill_uncontested(chunk, row, cards, out)
        self._fill_contested(chunk, ~is_uncontested, cards, out, progress)

        is_decided = unexplained_rivers(chunk, cards.boards) & ~_ranges(cards.holes).any(axis=1)
        self._rows += chunk.size - len(chunk.faults)
        self._rows_decided += int(np.delete(is_decided, list(chunk.faults)).sum())

    def _fill_uncontested(
        self, chunk: Chunk, row: int, cards: _Cards, out: dict[str, Array]
    ) -> None:
        players = self._players(chunk, row, cards.holes[row])
        known = np.where(_ranges(cards.holes[row])[:, None], np.uint8(NO_CARD), cards.holes[row])
        try:
            read_spot(known, cards.boards[row], cards.dead[row], chunk.variant)
            if not players:
                raise fault("nobody_left", "folded")
        except InputError as error:
            chunk.refuse(row, error, *blamed(error, self.seats))
        for seat in players:
            for stem in {"equity", "win", "high"}.intersection(_stems(out, "equity", "win")):
                out[f"{stem}{seat + 1}"][row] = 1

    def _fill_contested(
        self, chunk: Chunk, wanted: Array, cards: _Cards, out: dict[str, Array], progress: Progress
    ) -> None:
        holes = cards.holes
        is_known, is_range = holes[..., 0] < CARDS, _ranges(holes) & wanted[:, None]
        is_left = np.count_nonzero(is_range, axis=1) > 0
        report = None if is_left.any() or chunk.faults else progress
        self._fill_known(chunk, np.flatnonzero(wanted & ~is_left), cards, out, report)

        done, with_ranges = 0, int(is_left.sum())
        is_one_by_one = self._must_sample or not chunk.variant.has_combos
        for matchup in () if is_one_by_one else self._matchups(chunk, is_known, is_range):
            progress(done / with_ranges)
            self._fill_matchup(chunk, matchup, cards, out)
            is_left[matchup.rows] = False
            done += len(matchup.rows)

        for row in np.flatnonzero(is_left).tolist():
            if not self.settings.keep_going and chunk.faults and min(chunk.faults) < row:
                break
            progress(done / with_ranges)
            done += 1
            players = self._players(chunk, row, holes[row])
            if row not in chunk.faults:
                self._fill_row(chunk, row, players, cards, out)

    def _options(self, chunk: Chunk) -> dict[str, Any]:
        return {"workers": self.settings.workers, "variant": chunk.variant.name}

    def _fill_known(
        self,
        chunk: Chunk,
        wanted: Array,
        cards: _Cards,
        out: dict[str, Array],
        progress: Progress | None,
    ) -> None:
        def call(rows: Any) -> Any:
            picked = (part[rows] for part in cards)
            return fasteval.equity_many(*picked, **self._options(chunk), progress=progress)

        for rows, result in chunk.run(call, self.seats, self.settings.keep_going, wanted):
            for stem in _stems(out, "equity", "win", "tie"):
                self._put(out, stem, rows, getattr(result, stem))

    def _matchups(self, chunk: Chunk, is_known: Array, is_range: Array) -> Iterator[_Matchup]:
        """A row whose range cannot be read is left out, to be refused on its own."""
        is_heads_up = (is_known.sum(axis=1) == 1) & (is_range.sum(axis=1) == 1)
        tables = self.seats * is_known.argmax(axis=1) + is_range.argmax(axis=1)
        for table in np.unique(tables[is_heads_up]).tolist():
            hero, villain = divmod(table, self.seats)
            cells, groups = chunk.cells(f"hand{villain + 1}"), defaultdict(list)
            for row in np.flatnonzero(is_heads_up & (tables == table)).tolist():
                cell = cells[row]
                groups[cell if type(cell) is str else id(cell)].append(row)
            for rows in groups.values():
                try:
                    against = _read_player(cells[rows[0]], chunk.variant, self._overlap)
                except (InputError, TypeError):
                    continue
                if isinstance(against, fasteval.Range) and against:
                    yield _Matchup(np.array(rows), hero, villain, against)

    def _fill_matchup(
        self, chunk: Chunk, matchup: _Matchup, cards: _Cards, out: dict[str, Array]
    ) -> None:
        wanted, hero, villain, against = matchup

        def call(rows: Any) -> Any:
            try:
                return fasteval.hand_equity_many(
                    cards.holes[rows, hero],
                    cards.boards[rows],
                    against,
                    dead=cards.dead[rows],
                    **self._options(chunk),
                )
            except InputError as error:
                error.argument = _AS_IN_EQUITY.get(error.argument, error.argument)
                raise reseated(error, (hero, villain).__getitem__) from None

        for rows, result in chunk.run(call, self.seats, self.settings.keep_going, wanted):
            for seat, win in ((hero, result.win), (villain, losses(result.win, result.tie))):
                for stem in {"equity", "high"}.intersection(_stems(out, "equity")):
                    out[f"{stem}{seat + 1}"][rows] = win + result.tie / 2
                out[f"win{seat + 1}"][rows], out[f"tie{seat + 1}"][rows] = win, result.tie

    def _players(self, chunk: Chunk, row: int, holes: Array) -> dict[int, Any]:
        """By seat, without the empty ones."""
        players = {}
        for seat, role in enumerate(self._numbered("hand")):
            cell = chunk.cells(role)[row]
            try:
                if holes[seat, 0] < CARDS:
                    players[seat] = holes[seat]
                elif holes[seat, 0] != NO_CARD:
                    players[seat] = _read_player(cell, chunk.variant, self._overlap)
            except (InputError, TypeError) as error:
                chunk.refuse(row, cell_error(error), role)
        return players

    def _fill_row(
        self, chunk: Chunk, row: int, players: dict[int, Any], cards: _Cards, out: dict[str, Array]
    ) -> None:
        # Seeded by the spot rather than its position, so that splitting a table changes nothing.
        board, dead = cards.boards[row], cards.dead[row]
        parts = b"|".join(map(_fingerprint, (*players.values(), board, dead)))
        rng = [self._seed, int.from_bytes(hashlib.sha256(parts).digest()[:8])]
        try:
            result: Equity = fasteval.equity(
                players.values(), board, dead, **self._method, rng=rng, **self._options(chunk)
            )
        except InputError as error:
            at_table = reseated(error, list(players).__getitem__)
            chunk.refuse(row, at_table, *blamed(at_table, self.seats))
            return
        for stem in _stems(out, "equity", "win", "tie", "stderr"):
            for seat, value in zip(players, getattr(result, stem), strict=True):
                out[f"{stem}{seat + 1}"][row] = value
