"""The job that adds equities, of known hands and of ranges."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache, partial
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
from fasteval._model.cards import CARDS, NO_CARD
from fasteval._model.spots import lists_hands, read_spot
from fasteval._model.variant import Variant
from fasteval._ranges.players import read_text
from fasteval._ranges.settings import check_overlap
from fasteval._ranges.value import require_variant
from fasteval.bulk._betting import WHO_WON, read_all_in, unexplained_rivers
from fasteval.bulk._chunk import Chunk, by_seat, cell_error, in_any_seat, not_cards
from fasteval.bulk._jobs import Job
from fasteval.bulk._plan import Plan, Settings

_SHARES = ("equity", "win", "tie")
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


class _Matchup(NamedTuple):
    """Rows in which one seat's known hole meets the same range in another seat."""

    rows: Array
    hero: int
    villain: int
    against: fasteval.Range

    def equity_many(self, **arguments: Any) -> Any:
        """The hero's, with errors that speak of the table's seats."""
        try:
            return fasteval.hand_equity_many(against=self.against, **arguments)
        except InputError as error:
            error.argument = _AS_IN_EQUITY.get(error.argument, error.argument)
            raise reseated(error, (self.hero, self.villain).__getitem__) from None


class _Cards(NamedTuple):
    holes: CardArray  # by row and seat; a range starts with a byte that is no card
    boards: CardArray
    dead: CardArray


def _after_folds(chunk: Chunk, cards: _Cards, folded: Array) -> _Cards:
    """The folded seats are empty, and their cards are dead."""
    for row, seat in np.argwhere(folded & not_cards(cards.holes)).tolist():
        cause = "a folded hand must be known cards, or be left empty"
        chunk.refuse(row, bad_cell(cause), f"hand{seat + 1}", "folded")
    is_folded, none = folded[..., None], np.uint8(NO_CARD)
    mucked = np.where(is_folded, cards.holes, none).reshape(chunk.size, -1)
    dead = np.sort(np.hstack([cards.dead, mucked]), axis=1)[:, :CARDS]
    return _Cards(np.where(is_folded, none, cards.holes), cards.boards, dead)


def _put_share(out: dict[str, Array], rows: Any, seat: int, win: Any, tie: Any) -> None:
    """For a pot that has no low half, and that at most two share."""
    equity = win + tie / 2
    for stem, values in {"equity": equity, "win": win, "tie": tie, "high": equity}.items():
        if (name := f"{stem}{seat + 1}") in out:
            out[name][rows] = values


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
        self._halves = ("high", "low") if plan.may_have_low else ()
        shares, halves = dict.fromkeys(_SHARES, FLOAT), dict.fromkeys(self._halves, FLOAT)
        return self._by_seat(shares) | self._by_seat({"stderr": FLOAT}) | self._by_seat(halves)

    def finish(self) -> None:
        if 0 < self._rows == self._rows_decided:
            raise bad_columns(f"every board is complete and every hand is known, {WHO_WON}")

    def _holes(self, chunk: Chunk) -> CardArray:
        roles, size = self._numbered("hand"), chunk.variant.hole_size
        holes = by_seat([chunk.unchecked_cards(role, size) for role in roles])
        for seat, role in enumerate(() if chunk.variant.has_combos else roles):
            holes[_rows_with_lists(chunk.cells(role)), seat, 0] = CARDS
        return holes

    def _fill(self, chunk: Chunk, out: dict[str, Array], progress: Progress) -> None:
        holes = self._holes(chunk)
        boards, dead, folded = read_all_in(chunk, holes)
        cards = _Cards(holes, boards, dead)
        if chunk.keep_going or folded.any():
            chunk.refuse_bad_deals(*cards)
        is_uncontested = np.zeros(chunk.size, bool)
        if folded.any():
            cards = _after_folds(chunk, cards, folded)
            is_uncontested = folded.any(axis=1) & ((cards.holes[..., 0] != NO_CARD).sum(axis=1) < 2)
        for row in np.flatnonzero(is_uncontested).tolist():
            self._fill_uncontested(chunk, row, cards, out)
        self._fill_contested(chunk, ~is_uncontested, cards, out, progress)

        self._rows += chunk.size - len(chunk.faults)
        if (is_decided := unexplained_rivers(chunk, cards.boards)).any():
            is_decided &= ~in_any_seat(not_cards(cards.holes))
            self._rows_decided += int(np.delete(is_decided, list(chunk.faults)).sum())

    def _fill_uncontested(
        self, chunk: Chunk, row: int, cards: _Cards, out: dict[str, Array]
    ) -> None:
        players = self._players(chunk, row, cards.holes[row])
        known = np.where(not_cards(cards.holes[row])[:, None], np.uint8(NO_CARD), cards.holes[row])
        try:
            read_spot(known, cards.boards[row], cards.dead[row], chunk.variant)
            if not players:
                raise fault("nobody_left", "folded")
        except InputError as error:
            chunk.blame(row, error)
        for seat in players:
            _put_share(out, row, seat, win=1, tie=0)

    def _fill_contested(
        self, chunk: Chunk, wanted: Array, cards: _Cards, out: dict[str, Array], progress: Progress
    ) -> None:
        holes = cards.holes
        is_range = not_cards(holes)
        is_left = in_any_seat(is_range) & wanted
        report = None if is_left.any() or chunk.faults else progress
        many = partial(fasteval.equity_many, progress=report)
        for rows, result in chunk.run(many, cards._asdict(), np.flatnonzero(wanted & ~is_left)):
            for stem in (*_SHARES, *self._halves):
                self._put(out, stem, rows, getattr(result, stem))
        if not is_left.any():
            return

        is_known, is_range = holes[..., 0] < CARDS, is_range & wanted[:, None]
        done, with_ranges = 0, int(is_left.sum())
        is_one_by_one = self._must_sample or not chunk.variant.has_combos
        for matchup in () if is_one_by_one else self._matchups(chunk, is_known, is_range):
            progress(done / with_ranges)
            by_row = cards._replace(holes=holes[:, matchup.hero])._asdict()
            for rows, result in chunk.run(matchup.equity_many, by_row, matchup.rows):
                _put_share(out, rows, matchup.hero, result.win, result.tie)
                _put_share(out, rows, matchup.villain, losses(result.win, result.tie), result.tie)
            is_left[matchup.rows] = False
            done += len(matchup.rows)

        for row in np.flatnonzero(is_left).tolist():
            if not chunk.keep_going and chunk.faults and min(chunk.faults) < row:
                break
            progress(done / with_ranges)
            done += 1
            players = self._players(chunk, row, holes[row])
            if row not in chunk.faults:
                self._fill_row(chunk, row, players, cards, out)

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
                players.values(), board, dead, **self._method, rng=rng, **chunk.options
            )
        except InputError as error:
            chunk.blame(row, reseated(error, list(players).__getitem__))
            return
        for stem in (*_SHARES, "stderr", *self._halves):
            for seat, value in zip(players, getattr(result, stem), strict=True):
                out[f"{stem}{seat + 1}"][row] = value
