"""Thousands of hands at once, as arrays."""

import copy
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

import fasteval
from fasteval._base.arguments import generator, is_int, number_within, whole_number
from fasteval._base.arrays import hides_a_bool, regular_array, usable_output
from fasteval._base.errors import explaining_row, naming_row
from fasteval._base.messages import bad_argument
from fasteval._base.types import Array, CardArray, Chips, Rows, Seed
from fasteval._core import betting
from fasteval._core.betting import ManyHands
from fasteval._core.pots import MAX_CHIPS
from fasteval._model.cards import BOARD_SIZE, CARDS
from fasteval._model.chips import chips
from fasteval._model.dealing import deal
from fasteval.game._endings import Endings, expected_net, read_endings
from fasteval.game._play import Hand, read_factor
from fasteval.game._stakes import HasStakes, Stakes, read_stakes

_RECORDS_FORMAT = 1
_NO_ACTION = -2  # stands for any value that is none, until the core refuses its row


class Legals(NamedTuple):
    """A `Legal` for each hand, with 0 for None. A finished hand has False and zeros.

    >>> HandBatch(2, [1000, 1000], (5, 10)).legal().to_call.tolist()
    [5, 5]
    """

    can_check: Array
    to_call: Array
    min_raise_to: Array
    max_raise_to: Array


Legals.__module__ = "fasteval.game"


class HandBatch(HasStakes):
    """`n` hands that are played in step. `stacks` are by seat, or (n, seats).

    The house takes the share `rake` of each pot, rounded down and at most `rake_cap` chips.
    Each reading is a new array, with a row for each hand.

    The winners pay the rake in proportion to what they win, to within a chip, so a hand's net chips
    add up to minus its rake.

    >>> batch = HandBatch(2, [1000, 1000], (5, 10), rng=1)
    >>> actions, allowed = batch.menu([0.5, 1])
    >>> actions[0].tolist()
    [-1, 0, 20, 30, 1000]
    >>> batch.step([-1, 30]).tolist()
    [[5, -5], [0, 0]]
    >>> batch.reset(batch.is_over)
    """

    __module__ = "fasteval.game"

    def __init__(
        self,
        n: int,
        stacks: Rows,
        blinds: Sequence[Chips] = (50, 100),
        *,
        ante: Chips = 0,
        big_blind_ante: Chips = 0,
        variant: str = "holdem",
        limit: str = "no",
        rake: float = 0,
        rake_cap: Chips | None = None,
        rng: Seed = None,
    ) -> None:
        n, settings = whole_number(n, "n", 1), (blinds, ante, big_blind_ante, None, variant, limit)
        given = regular_array(stacks, "stacks")
        if given.ndim > 2 or (given.ndim == 2 and len(given) != n):
            shapes = f"(seats,) or ({n}, seats), not {given.shape}"
            raise bad_argument("stacks", f"stacks must have the shape {shapes}")
        self._stakes, self._stacks = _read_stacks(stacks, given, np.arange(n), settings)
        number_within(rake, "rake", 1, "a share of the pot from 0 to 1, like 0.05")
        self._rake = read_factor(rake) or 0.0
        self._rake_cap = MAX_CHIPS if rake_cap is None else chips(rake_cap, "rake_cap")
        self._rng = generator(rng)
        self._most_players = _most_players(self._stacks)
        self._stored_endings: Endings | None = None  # from a pickle, until the next step
        last_seated = self._stacks.shape[1] - 1 - (self._stacks[:, ::-1] > 0).argmax(axis=1)
        self._seat(last_seated)
        self.reset(True)

    def _seat(self, buttons: Array) -> None:
        settings = self._stakes.structure(), self._stakes.variant, self._rake, self._rake_cap
        self._hands = ManyHands(self._stacks, buttons.astype(np.int64), *settings)

    def __len__(self) -> int:
        return len(self._stacks)

    @property
    def actor(self) -> Array:
        """The seat whose turn it is; -1 once the hand is over."""
        return betting.by_hand(self._hands, "actor")

    @property
    def button(self) -> Array:
        """The seat that has the button."""
        return betting.by_hand(self._hands, "button")

    @property
    def street(self) -> Array:
        """From 0, before the flop, to 3, on the river."""
        return betting.by_hand(self._hands, "street")

    @property
    def stacks(self) -> Array:
        """(n, seats): the chips behind, with the payouts once the hand is over."""
        return betting.by_seat(self._hands, "stacks")

    @property
    def bets(self) -> Array:
        """(n, seats): what each seat has put in this round."""
        return betting.by_seat(self._hands, "bets")

    @property
    def pot(self) -> Array:
        """Every chip put in, this round's bets included; 0 once they are paid out."""
        return betting.by_hand(self._hands, "pot")

    @property
    def holes(self) -> CardArray:
        """(n, seats, hole size), with NO_CARD at empty seats."""
        return betting.holes(self._hands)

    @property
    def board(self) -> CardArray:
        """(n, 5), with NO_CARD for the cards to come."""
        return betting.boards(self._hands)

    @property
    def folded(self) -> Array:
        """(n, seats) of booleans."""
        bits = betting.by_hand(self._hands, "folded")[:, None]
        has_folded: Array = bits & (1 << np.arange(self._stacks.shape[1])) > 0
        return has_folded

    @property
    def is_over(self) -> Array:
        """Whether each hand has ended."""
        return self.actor < 0

    @property
    def allin_net(self) -> Array:
        """What the last `step` returned, as floats, with each all-in at its exact expected value.

        That is the mean over the cards after a hand's last action, so an all-in keeps its luck if
        others play on. It is worked out when it is read, and a `reset` does not change it.

        The folded holes are out of the deck, and nothing is rounded to whole chips.

        >>> batch = HandBatch(1, [1000, 1000], (5, 10), rng=1)
        >>> _, net = batch.step(1000), batch.step(0)
        >>> int(abs(net).max()), bool(abs(batch.allin_net).max() < 1000)
        (1000, True)
        """
        endings, net = self._endings(), np.zeros(self._stacks.shape)
        net[endings["row"]] = expected_net(endings, self._stakes.variant)
        return net

    def _endings(self) -> Endings:
        return self._stored_endings or read_endings(self._hands)

    def legal(self) -> Legals:
        """What each actor may do.

        >>> HandBatch(2, [1000, 1000], (5, 10)).legal().min_raise_to.tolist()
        [20, 20]
        """
        to_call, least, most = betting.legal(self._hands)
        return Legals((to_call == 0) & ~self.is_over, to_call, least, most)

    def menu(self, fractions: Iterable[float]) -> tuple[Array, Array]:
        """Actions for `step`, and whether each is allowed, both (n, fractions + 3).

        They are fold, check or call, `raise_pot` of each fraction, and the largest raise. A fold is
        allowed only facing a bet, and a check or call always. Raises that round to the same total
        are all allowed.

        >>> actions, allowed = HandBatch(1, [1000, 1000], (5, 10)).menu([1])
        >>> actions.tolist(), allowed.tolist()
        ([[-1, 0, 30, 1000]], [[True, True, True, True]])
        """
        if not isinstance(fractions, Iterable):
            raise TypeError(f"fractions must be a list, not {type(fractions).__name__}")
        factors = [read_factor(fraction) for fraction in fractions]
        if None in factors:
            raise bad_argument("fractions", "fractions must be finite and not negative")
        return betting.menu(self._hands, np.array(factors, float))

    def step(self, actions: Rows) -> Array:
        """Take an action in each hand: -1 folds, 0 checks or calls, and more raises to that total.

        Returns (n, seats): the net chips of the hands that ended, and zeros for the others. A
        finished hand ignores its action. An illegal one raises with its `row`, and changes no hand.

        >>> HandBatch(2, [1000, 1000], (5, 10)).step([-1, 30]).tolist()
        [[5, -5], [0, 0]]
        """
        given = self._per_hand(actions, "actions")
        if given.dtype.kind not in "iuf" or hides_a_bool(actions, given):
            kind = "bool" if given.dtype.kind in "iuf" else given.dtype
            raise TypeError(f"actions must be numbers that fit 64 bits, not {kind}")
        whole = given
        if given.dtype.kind != "i":
            is_whole = (np.abs(given) <= np.float64(MAX_CHIPS)) & (given == np.round(given))
            whole = np.where(is_whole, given.astype(float), _NO_ACTION)
        net = np.zeros(self._stacks.shape, np.int64)
        if (row := self._hands.step(whole.astype(np.int64), net)) >= 0:
            with explaining_row(row):
                self.hand(row)._play(given[row].item())
        self._stored_endings = None
        return net

    def reset(self, mask: Rows, stacks: Rows = None) -> None:
        """Deal new hands where `mask` is true, and move their buttons on.

        Each starts with the stacks that its row was last given. New `stacks` are by seat, or
        (n, seats), of which only the rows in the mask are read. A stack of 0 is an empty seat, and
        a hand needs two seats with chips.

        >>> batch = HandBatch(2, [1000, 1000], (5, 10))
        >>> batch.reset([True, False])
        >>> batch.button.tolist()
        [0, 1]
        """
        chosen = self._per_hand(mask, "mask")
        if chosen.dtype != bool:
            raise TypeError(f"mask must be booleans, one for each hand, not {chosen.dtype}")
        rows = np.flatnonzero(chosen)
        new_stacks = None if stacks is None else self._new_stacks(stacks, rows)
        if new_stacks is not None:
            self._most_players = max(self._most_players, _most_players(new_stacks))
        variant = self._stakes.variant
        count = BOARD_SIZE + variant.hole_size * self._most_players
        cards = deal(len(rows), count, rng=self._rng, variant=variant.name)
        self._hands.deal(rows, cards, new_stacks)

    def _new_stacks(self, stacks: Rows, rows: Array) -> Array | None:
        given, shape, old = regular_array(stacks, "stacks"), self._stacks.shape, self._stakes
        if given.shape not in (shape, shape[1:]):
            shapes = f"{shape[1:]} or {shape}, not {given.shape}"
            raise bad_argument("stacks", f"stacks must have the shape {shapes}")
        if given.ndim == 2 and not len(rows):
            return None
        settings = old.blinds, old.ante, old.big_blind_ante, None, old.variant.name, old.limit
        return _read_stacks(stacks, given, rows, settings)[1]

    def observe(self, out: Array | None = None, *, history: int = 0) -> Array:
        """What each actor may know, as float32 of the shape (n, 112 + 5 * seats + 6 * history).

        Columns 0 to 51 have 1 for each card of the hole, 52 to 103 for the board, and 104 to 107
        for the street. 108 to 111 are the pot, the cost of a call, and the smallest and largest
        totals to raise to. Then come five for each seat, clockwise from the actor: its stack, its
        bet in this round, its total in the hand without a big-blind ante, 1 if it is still in, and
        1 if it has the button.

        Last come six for each of the hand's last `history` actions, the latest first: 1 for a fold,
        1 for a check or call, 1 for a bet or raise, the seat's bet in the round after it, how many
        seats it sits to the actor's left, and the street. Where there is no action, all six are 0.
        The blinds and antes are not actions.

        Amounts are in big blinds, or in antes where there is no blind. A finished hand has zeros.

        >>> HandBatch(1, [1000, 1000], (5, 10)).observe()[0, 108:112].tolist()
        [1.5, 0.5, 2.0, 100.0]
        """
        history = whole_number(history, "history")
        shape = len(self), betting.feature_count(self._stacks.shape[1], history)
        out = usable_output(out, shape, np.dtype(np.float32))
        if out.flags.carray:
            betting.observe(self._hands, out, history)
        else:
            out[:] = self.observe(history=history)
        return out

    def hand(self, i: int) -> Hand:
        """An independent `Hand` in the same state, with the same cards to come. It pays no rake.

        >>> HandBatch(2, [1000, 1000], (5, 10)).hand(0)
        <Hand: preflop, pot 15, seat 1 to act, stacks (990, 995)>
        """
        if not is_int(i):
            raise TypeError(f"i must be an int, not {type(i).__name__}")
        if not -len(self) <= i < len(self):
            raise bad_argument("i", f"there is no hand {i} in a batch of {len(self)}")
        row = int(i) % len(self)
        record = self._hands.records(row, row + 1)
        button, cards = record["buttons"].item(), record["cards"].tobytes()
        stakes = self._stakes._replace(stacks=tuple(self._stacks[i].tolist()), button=button)
        dealt = zip(*[iter(cards[BOARD_SIZE:])] * stakes.variant.hole_size, strict=False)
        holes = tuple(next(dealt) if stack else None for stack in stakes.stacks)
        hand = Hand._dealt(stakes, (holes, tuple(cards[:BOARD_SIZE])))
        for action in record["actions"].tolist():
            hand._play(action)
        return hand

    def _per_hand(self, values: Rows, name: str) -> Array:
        array = regular_array(values, name)
        if array.dtype == object:
            array = regular_array(array.tolist(), name)
        if array.shape == (len(self),):
            return array
        if array.ndim:
            raise bad_argument(
                name, f"{name} must have the shape {(len(self),)}, not {array.shape}"
            )
        return np.broadcast_to(array, len(self))

    def __getstate__(self) -> dict[str, Any]:
        """How each hand began and was played, so that no pickle depends on the core's layout."""
        records = self._hands.records(0, len(self)) | {"format": _RECORDS_FORMAT}
        kept = {"_hands": records, "_stacks": self._stacks.copy()}  # a reset writes to the stacks
        return super().__getstate__() | kept | {"_stored_endings": self._endings()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if isinstance(state["_hands"], list):
            state = fasteval._migrations.upgrade_batch(state)
        super().__setstate__(state)
        records = state["_hands"]
        if records["format"] != _RECORDS_FORMAT:
            raise ValueError("the stored batch needs a later version of fasteval")
        if records["cards"].max() >= CARDS or records["buttons"].max() >= self._stacks.shape[1]:
            raise ValueError("the stored batch is damaged")
        self._stacks = np.require(self._stacks, np.int64, ["C", "W", "O"])  # a reset writes to them
        self._seat(records["buttons"])
        self._hands.deal(np.arange(len(self)), records["cards"])
        self._hands.restore(records["action_counts"], records["actions"], records["are_reported"])

    def __copy__(self) -> "HandBatch":
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        seats, over = self._stacks.shape[1], np.count_nonzero(self.is_over)
        return f"<HandBatch: {len(self):,} hands of {seats} seats, {over:,} over>"


def _most_players(stacks: Array) -> int:
    return int(np.count_nonzero(stacks, axis=1).max(initial=0))


def _read_stacks(
    stacks: Rows, given: Array, rows: Array, settings: tuple[Any, ...]
) -> tuple[Stakes, Array]:
    """The stakes of one of these rows, and the checked stacks of them all."""
    if given.ndim < 2:
        stakes = read_stakes(stacks, *settings)
        return stakes, np.tile(np.array(stakes.stacks, np.int64), (len(rows), 1))
    chosen = given[rows]
    for row in (rows if hides_a_bool(stacks, given) else rows[_telling_rows(chosen)]).tolist():
        with naming_row(row):
            listed = stacks[row] if isinstance(stacks, list | tuple) else given[row]
            stakes = read_stakes(listed, *settings)
    return stakes, chosen.astype(np.int64, order="C")


def _telling_rows(given: Array) -> list[int]:
    """Rows such that, if any row of stacks is bad, then one of these is."""
    if given.dtype.kind not in "iuf" or not given.size:
        return list(range(len(given)))
    players = np.count_nonzero(given, axis=1)
    is_bad = ~((given >= 0) & (given == np.round(given))).all(axis=1)
    extremes = is_bad.argmax(), given.sum(axis=1, dtype=float).argmax()
    return sorted({*map(int, (*extremes, players.argmin(), players.argmax()))})
