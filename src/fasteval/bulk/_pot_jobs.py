"""The jobs that involve money."""

import re
from decimal import Decimal

import numpy as np

import fasteval
from fasteval._base.errors import InputError, quote
from fasteval._base.messages import bad_cell
from fasteval._base.types import Array, Progress
from fasteval._core.pots import MAX_CHIPS
from fasteval._io.tables.columns import FLOAT, ColumnType, ResultColumn
from fasteval._model.cards import BOARD_SIZE
from fasteval._model.money import (
    EXACT,
    AmountReader,
    count_chips,
    currencies_in,
    decimal_places,
    read_chip,
    refuse_mixed_currencies,
)
from fasteval.bulk._betting import WHO_WON, read_all_in, read_folded, seats_in, unexplained_rivers
from fasteval.bulk._chunk import Chunk, by_seat, in_any_seat
from fasteval.bulk._jobs import Job
from fasteval.bulk._plan import Plan, Settings
from fasteval.bulk._unread import refuse_unread_button, refuse_unread_cards, refuse_unread_money

_TOTAL = re.compile(r"(?i)\s*(grand |sub)?(totals?|sum)\b")


class _PotJob(Job):
    def _count_seats(self, plan: Plan, needs_bets: bool) -> None:
        self.seats = max(2, plan.seats("hand"), plan.seats("bet"))
        self._has_bets = needs_bets or bool(plan.seats("bet"))
        plan.require("hand1", "hand2")
        if self._has_bets:
            plan.require(*self._numbered("bet"))
        self._money_roles = [*self._numbered("bet"), "dead_money"]
        self._amounts = AmountReader(self.settings.decimal_mark)

    def run(self, chunk: Chunk, added: list[ResultColumn], progress: Progress | None) -> None:
        if self._has_bets:
            refuse_unread_money(chunk)
            self._survey_amounts(chunk)
        super().run(chunk, added, progress)

    def _survey_amounts(self, chunk: Chunk) -> None:
        """Learn their decimal mark, and refuse the rows that mix currencies."""
        roles = self._money_roles
        columns = [column for role in roles for column in chunk.distinct(role)]
        texts = {cell for column in columns for cell in column.cells if type(cell) is str}
        self._amounts.learn_from(texts)
        names = [chunk.plan.names[at] for role in roles for at in chunk.plan.find(role)]
        if len(currencies_in(" ".join([*names, *texts]))) < 2:
            return
        for row in range(chunk.size):
            cells = (column.cells[column.codes[row]] for column in columns)
            try:
                refuse_mixed_currencies([*names, *map(str, cells)])
            except InputError as error:
                chunk.refuse(row, error, *roles)

    def _holes(self, chunk: Chunk) -> Array:
        size = chunk.variant.hole_size
        holes = by_seat([chunk.cards(role, size) for role in self._numbered("hand")])
        # A row may well have bets and no cards, so the sums under a sheet could pass for a hand.
        if len(cardless := np.flatnonzero(~in_any_seat(holes[..., 0] != fasteval.NO_CARD))):
            labels = chunk.column_at(0).to_list()
            for row in cardless.tolist():
                if _TOTAL.match(str(labels[row])):
                    chunk.refuse(row, bad_cell("this is a row of totals, not a hand"))
        return holes


class ShowdownJob(_PotJob):
    def __init__(self, settings: Settings, chip: Decimal | float | str) -> None:
        super().__init__(settings)
        self._chip = read_chip(chip, settings.decimal_mark)
        self._places = decimal_places(self._chip)

    def _outputs(self, plan: Plan) -> dict[str, ColumnType]:
        self._count_seats(plan, needs_bets=False)
        plan.require("board")
        money = ColumnType("object", self._places) if self._places else ColumnType("int64")
        kinds = dict.fromkeys(["place", "low_place"][: 1 + plan.may_have_low], ColumnType("int8"))
        kinds |= {"payout": money} if self._has_bets else {}
        return self._by_seat(kinds)

    def _chips(self, cell: object) -> float:
        """NaN for an empty cell. A float holds up to 10^15 exactly."""
        if (amount := self._amounts.read(cell)) is None:
            return np.nan
        return float(count_chips(amount, self._chip))

    def _button(self, cell: object) -> int:
        seats = seats_in(cell, self.seats) or [self.seats - 1]
        if len(seats) > 1:
            raise bad_cell(f"{quote(str(cell))} is more than one seat")
        return seats[0]

    def _fill(self, chunk: Chunk, out: dict[str, Array], progress: Progress) -> None:
        holes = self._holes(chunk)
        boards = chunk.cards("board", BOARD_SIZE)
        refuse_unread_cards(chunk, holes, boards, boards[:, :0])
        if self._has_bets:
            refuse_unread_button(chunk)
        by_row = {"holes": holes, "boards": boards, "folded": read_folded(chunk)}
        bets = np.array([chunk.read(role, self._chips, float) for role in self._numbered("bet")]).T
        dead_amounts = chunk.read_each("dead_money", self._chips, float) or [np.zeros(chunk.size)]
        if self._has_bets:
            by_row |= {"contributions": bets, "dead_money": np.nansum(dead_amounts, axis=0)}
        by_row["button"] = chunk.read("button", self._button, int)
        if chunk.keep_going:
            chunk.refuse_bad_deals(holes, boards, boards[:, :0])

        for rows, result in chunk.run(fasteval.showdown_many, by_row):
            self._put(out, "place", rows, result.places)
            if chunk.variant.has_low:
                self._put(out, "low_place", rows, result.low_places)
            if self._has_bets:
                self._put(out, "payout", rows, self._money(result.payouts))

    def _money(self, chips: Array) -> Array:
        if not self._places:
            return chips * int(self._chip)
        distinct, which = np.unique(chips, return_inverse=True)
        chip = self._chip.normalize(EXACT)
        amounts = np.array([EXACT.multiply(chip, count) for count in distinct.tolist()], object)
        money: Array = amounts[which].reshape(chips.shape)
        return money


class AllInJob(_PotJob):
    def _outputs(self, plan: Plan) -> dict[str, ColumnType]:
        self._count_seats(plan, needs_bets=True)
        return self._by_seat({"ev": FLOAT})

    def _digits(self, cell: object) -> tuple[float, int]:
        """An amount as a whole number and its decimal places; NaN for an empty cell."""
        if (amount := self._amounts.read(cell)) is None:
            return np.nan, 0
        places = decimal_places(amount)
        return float(amount.scaleb(places, EXACT)), places

    def _fill(self, chunk: Chunk, out: dict[str, Array], progress: Progress) -> None:
        holes = self._holes(chunk)
        boards, dead, folded = read_all_in(chunk, holes)
        complete = bad_cell(f"the board is complete, {WHO_WON}")
        chunk.refuse_all(unexplained_rivers(chunk, boards), complete, "board")
        roles = self._money_roles
        read = [column for role in roles for column in chunk.read_each(role, self._digits, float)]
        digits, places = np.array(read).reshape(len(read), chunk.size, 2).T
        # There are no odd chips in an expectation, so each row counts in its own finest unit.
        # Floats like 100 / 3 are rounded to the 15 digits that the row's largest amount leaves.
        largest = np.nan_to_num(digits / 10**places).max(axis=1, keepdims=True, initial=1e-9)
        room = np.floor(np.log10(MAX_CHIPS / largest) - 1e-9).clip(min=0)
        finest = np.minimum(places.max(axis=1, keepdims=True), room)
        chips = np.round(digits * 10 ** (finest - places))
        if chunk.keep_going:
            chunk.refuse_bad_deals(holes, boards, dead)

        by_row = {"holes": holes, "boards": boards, "dead": dead, "folded": folded}
        by_row["contributions"] = chips[:, : self.seats]
        by_row["dead_money"] = np.nansum(chips[:, self.seats :], axis=1)
        for rows, result in chunk.run(fasteval.allin_ev_many, by_row):
            self._put(out, "ev", rows, result.payouts / 10 ** finest[rows])
