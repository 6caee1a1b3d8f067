"""Equity on every flop, and how likely each flop is.

A flop's chance is the weight of the deals that it allows, which exact methods give as a by-product.
"""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from fasteval._base.arguments import check_choice
from fasteval._base.messages import bad_argument, fault
from fasteval._base.results import Result
from fasteval._base.tables import Table, Tabular, spread
from fasteval._base.threads import check_options, chunk_size, run_chunks
from fasteval._base.types import Array, CardArray, Floats, Progress
from fasteval._core.exact import LEAST_WEIGHT
from fasteval._equity import costs
from fasteval._equity.api import DEFAULT_GOAL
from fasteval._equity.exact.three_ranges import symmetries_of
from fasteval._equity.feasibility import dealable_weights, skipping_no_deal
from fasteval._equity.many import equity_many
from fasteval._equity.plan import EXACT, cheapest, plan_exact
from fasteval._equity.players import Player, Players, read_players
from fasteval._equity.question import Question
from fasteval._model.cards import CARDS, FLOP_SIZE, format_cards
from fasteval._model.dealing import all_combinations
from fasteval._model.subjects import Named, player_names
from fasteval._model.variant import HOLDEM, holdem_only
from fasteval._study.textures import TEXTURES, textures_of

_CHUNK = 256


class FlopGroups(Named, Tabular, Result):
    """The result of `FlopReport.by`: the `groups` that can come, with `weight` and `equity`.

    >>> by_suits = flop_report(["AKs", "QQ"]).by("suits")
    >>> len(by_suits.groups), by_suits.weight.round(2).tolist()
    (3, [0.4, 0.55, 0.05])
    """

    texture: str
    groups: tuple[str, ...]
    weight: Floats
    equity: Floats

    def _table(self) -> Table:
        columns = {self.texture: self.groups, "weight": self.weight, **spread(equity=self.equity)}
        return Table(columns, f"{' vs '.join(player_names(self._subject))}.")


class FlopReport(Named, Tabular, Result):
    """Each flop's cards, chance, equity by player, and textures in words.

    A flop stands for all that differ from it only by suits that no range tells apart. Where the
    players cannot meet on it, its weight and its equities are 0.

    >>> report = flop_report(["AKs", "QQ"])
    >>> best = report.equity[:, 0].argmax()
    >>> format_cards(report.boards[best]), str(report.pairing[best])
    ('AsAhAd', 'trips')
    """

    boards: CardArray
    weight: Floats
    equity: Floats
    suits: Array
    pairing: Array
    connection: Array
    high: Array

    @property
    def overall(self) -> Floats:
        """The weighted mean of `equity`, which is the equity before the flop."""
        return self.weight @ self.equity

    def by(self, texture: str) -> FlopGroups:
        """The weighted means by "suits", "pairing", "connection" or "high".

        >>> flop_report(["AKs", "QQ"]).by("pairing")
        pairing   weight  equity_0  equity_1
        unpaired  82.67%    47.33%    52.67%
        paired    17.09%    40.04%    59.96%
        trips      0.24%    31.08%    68.92%
        AKs vs QQ.
        """
        check_choice(texture, "texture", list(TEXTURES))
        names = np.array(TEXTURES[texture])
        members = (names[:, None] == getattr(self, texture)) * self.weight
        can_come = members.any(axis=1)
        weight = members[can_come].sum(axis=1)
        equity = members[can_come] @ self.equity / weight[:, None]
        groups = tuple(names[can_come].tolist())
        return FlopGroups(texture, groups, weight, equity)._about(self._subject)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"boards": list(map(format_cards, self.boards))}

    def _table(self) -> Table:
        equity = np.where(self.weight[:, None] > 0, self.equity, np.nan)
        columns = {"board": list(map(format_cards, self.boards)), "weight": self.weight}
        columns |= spread(equity=equity) | {name: getattr(self, name) for name in TEXTURES}
        players = zip(player_names(self._subject), self.overall, strict=True)
        note = ", ".join(f"{name} has {share:.2%}" for name, share in players)
        return Table(columns, f"Overall, {note}.", exceptions={"weight": ".4%"})


@holdem_only
def flop_report(
    players: Iterable[Player], *, workers: int = 1, progress: Progress | None = None
) -> FlopReport:
    """The exact equity on every flop of Hold'em, with each flop's chance given what players hold.

    There are 1,755 flops, or up to 22,100 where the ranges tell suits apart.

    >>> print(flop_report(["AKs", "QQ"]).by("suits"))
    suits     weight  equity_0  equity_1
    rainbow   39.68%    44.24%    55.76%
    two-tone  55.11%    47.20%    52.80%
    monotone   5.21%    47.70%    52.30%
    AKs vs QQ.
    """
    check_options(workers, progress)
    spot = read_players(players, "", "", HOLDEM)
    flops, copies = _distinct_flops(symmetries_of(spot, dealable_weights(spot)))
    is_free = ~np.isin(flops, sum(spot.holes, ())).any(axis=1)
    shares = np.zeros((len(flops), len(spot.seats)))
    shares[is_free] = _weighted_shares(spot, flops[is_free], workers, progress)

    dealt = shares.sum(axis=1, keepdims=True)
    if not dealt.sum() > LEAST_WEIGHT:
        raise fault("too_light", "players")
    weight = copies * dealt[:, 0]
    equity = np.divide(shares, dealt, out=shares, where=dealt > 0)
    textures = textures_of(flops)
    return FlopReport(flops, weight / weight.sum(), equity, **textures)._about(spot.subject)


def _distinct_flops(symmetries: CardArray) -> tuple[CardArray, Array]:
    """From the highest down, each with the number of flops that it stands for."""
    ranks, suits = np.divmod(all_combinations(CARDS, FLOP_SIZE).astype(np.int64), 4)
    highest = np.zeros(len(ranks), np.int64)
    for renamed in symmetries:
        np.maximum(highest, (1 << 4 * ranks + renamed[suits]).sum(axis=1), out=highest)
    sets, copies = np.unique(highest, return_counts=True)
    flops = np.nonzero(sets[:, None] >> np.arange(CARDS) & 1)[1].reshape(-1, FLOP_SIZE)
    order = np.lexsort((flops // 4).T)[::-1]
    return flops[order, ::-1].astype(np.uint8), copies[order]


def _weighted_shares(
    spot: Players, flops: CardArray, workers: int, progress: Progress | None
) -> Floats:
    """Each seat's equity on each flop, times the weight of the deals that the flop allows."""
    if not spot.ranges:
        rows = np.broadcast_to(spot.holes, (len(flops), *np.shape(spot.holes)))
        return equity_many(rows, flops, workers=workers, progress=progress).equity
    boards = list(map(tuple, flops.tolist()))
    equities, weights = np.zeros((len(flops), len(spot.seats))), np.zeros(len(flops))
    _refuse_if_slow(spot, boards)

    def solve_chunk(start: int, stop: int) -> Iterator[int]:
        for at in range(start, stop):
            with skipping_no_deal():
                method = plan_exact(Question(spot.on(boards[at]), DEFAULT_GOAL, math.inf))
                found, weights[at] = method.count(1, None)
                equities[at] = found[0]
            yield at + 1

    run_chunks(solve_chunk, len(flops), chunk_size(len(flops), _CHUNK, workers), workers, progress)
    return equities * weights[:, None]


def _refuse_if_slow(spot: Players, boards: list[tuple[int, ...]]) -> None:
    sample, seconds = boards[:: len(boards) // 10], 0.0
    for board in sample:
        with skipping_no_deal():
            method = cheapest(EXACT, Question(spot.on(board), DEFAULT_GOAL, math.inf))
            seconds += method.seconds * len(boards) / len(sample) if method else 0
    if seconds > costs.LONGEST_JOB:
        cause = f"a report on these ranges takes about {seconds / 3600:,.0f} hours on one core"
        raise bad_argument("players", f"{cause}; the limit is an hour, so narrow or drop a range")
