"""Card abstraction: a bucket for every deal of Hold'em, on each street."""

from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import Any

import numpy as np

from fasteval._base.arguments import generator, is_int, is_listing, whole_number
from fasteval._base.errors import explaining_row, quote
from fasteval._base.messages import bad_argument
from fasteval._base.threads import check_options, run_chunks, within
from fasteval._base.types import Array, CardArray, Cards, FilePath, Progress, Rows, Seed
from fasteval._base.watch import Watch
from fasteval._core.cards import parse_cards
from fasteval._io.arrays import ArrayFormat
from fasteval._model.card_rows import CardRows
from fasteval._model.cards import NO_CARD, POSTFLOP, format_cards
from fasteval._ranges.combos import CLASSES, COMBO_CLASSES, COMBOS
from fasteval.features._buckets import fill_table
from fasteval.features._indexer import Indexer
from fasteval.features._streets import earlier_street, river_street, sweep_rivers

_FORMAT = ArrayFormat("card abstraction", 1)
_STREET_BY_CARDS = {2: 0, 5: 1, 6: 2, 7: 3}
_MOST_BUCKETS = 1 << 16
_CHUNK = 1 << 15


class Abstraction:
    """Puts deals of Hold'em that play alike in one bucket. Get one from `build` or `load`.

    `counts`, `indexers` and `tables` each have an entry for preflop, flop, turn and river. A table
    is a read-only array of the bucket at each index: uint8 up to 256 buckets, and uint16 beyond.

    >>> buckets = Abstraction.build((1, 1, 1))
    >>> buckets.counts, buckets.indexers[1], buckets.tables[1].shape
    ((169, 1, 1, 1), Indexer((2, 3), variant='holdem'), (1286792,))
    """

    __module__ = "fasteval.features"

    def __init__(self, counts: Iterable[int], tables: Iterable[Array]) -> None:
        self.indexers = _indexers()
        preflop = np.empty(len(CLASSES), np.uint8)
        preflop[self.indexers[0].index(COMBOS)] = COMBO_CLASSES
        self.counts = (len(CLASSES), *_read_counts(counts))
        self.tables = (preflop, *(np.asarray(table).view() for table in tables))
        if len(self.tables) != len(self.counts):
            raise bad_argument("tables", "there must be three tables: flop, turn and river")
        for table, count, indexer in zip(self.tables, self.counts, self.indexers, strict=True):
            has_form = (table.shape, table.dtype) == ((indexer.size,), _dtype(count))
            if not has_form or table.max() >= count:
                raise bad_argument("tables", f"a table does not fit {count} buckets of {indexer}")
            table.setflags(write=False)

    @classmethod
    def build(
        cls,
        buckets: Iterable[int],
        *,
        rng: Seed = None,
        workers: int = 1,
        progress: Progress | None = None,
    ) -> "Abstraction":
        """Cluster every deal into so many buckets on the flop, the turn and the river.

        Those buckets are numbered by their mean equity, from weak to strong. A seed gives the same
        tables on any CPU and with any `workers`. `(200, 200, 200)` takes about a minute on one
        core, and more buckets take longer. A street has at most 65,536.

        The centres are fitted to 200,000 random deals, or 30 for each bucket if that is more, so
        each class counts by its multiplicity. Every deal then goes to its nearest centre, and no
        bucket is empty. Features are counted exactly and rounded to steps of 1/255. A count is
        refused if the sample has fewer distinct deals.

        >>> Abstraction.build((1, 1, 1), rng=7)
        <Abstraction with 169, 1, 1 and 1 buckets>
        """
        counts = _read_counts(buckets)
        check_options(workers, progress)
        # A stream for each street, so that one's count has no effect on another's table.
        streams = [generator(seed) for seed in generator(rng).integers(1 << 63, size=3).tolist()]
        tables = [
            np.zeros(indexer.size, _dtype(count))
            for indexer, count in zip(_indexers()[1:], counts, strict=True)
        ]
        with Watch(progress, None) as watch:
            if max(counts[:2]) > 1:
                rivers = sweep_rivers(workers, within(watch.report, 0, 0.06))
                for at in range(2):
                    if counts[at] > 1:
                        street = earlier_street(3 + at, rivers)
                        report = within(watch.report, 0.06 + 0.22 * at, 0.22)
                        fill_table(tables[at], street, counts[at], streams[at], workers, report)
                del rivers, street  # most of the memory
            if counts[2] > 1:
                report = within(watch.report, 0.5, 0.5)
                fill_table(tables[2], river_street(), counts[2], streams[2], workers, report)
        return cls(counts, tables)

    def bucket(self, cards: Rows) -> Any:
        """The bucket of a hole followed by its board; or int64 (...) for rows (..., k).

        Rows may differ in street. Before the flop, the bucket is the position in `CLASSES`.

        >>> Abstraction.build((1, 1, 1)).bucket(["AhKh", "AhKd", "AhKh 2h7hJc"]).tolist()
        [1, 13, 0]
        """
        if isinstance(cards, str) or (
            isinstance(cards, list | tuple) and cards and is_int(cards[0])
        ):
            return self._bucket_one(cards)
        rows = CardRows.one_or_many(cards, "cards", max(_STREET_BY_CARDS))
        if not rows.shape:
            return self._bucket_one(rows.cards(0))
        found = np.empty(rows.size, np.int64)

        def look_up(start: int, stop: int) -> None:
            deals = rows.read(start, stop)
            gaps = np.flatnonzero((deals[:, :2] == NO_CARD).any(axis=1))
            for bad in gaps[(deals[gaps, 2:] != NO_CARD).any(axis=1)].tolist():
                cause = "a deal starts with both cards of its hole"
                raise bad_argument("cards", cause, rows.index(start + bad))
            if (bad := self._bucket_rows(deals, found[start:stop])) >= 0:
                with explaining_row(rows.index(start + bad)):
                    self._bucket_one(rows.cards(start + bad))

        run_chunks(look_up, rows.size, _CHUNK)
        return found.reshape(rows.shape)

    def save(self, path: FilePath) -> None:
        """Write a versioned NumPy archive, with the arrays `flop`, `turn` and `river`.

        >>> Abstraction.build((1, 1, 1)).save("holdem.buckets")
        """
        tables = dict(zip(POSTFLOP, self.tables[1:], strict=True))
        _FORMAT.save(path, {"counts": self.counts[1:]}, tables)

    @classmethod
    def load(cls, path: FilePath, *, mmap: bool = False) -> "Abstraction":
        """Read what `save` wrote. A damaged or cut file is an `InputError`.

        With `mmap` the tables are memory-mapped, so that processes share one copy.

        >>> Abstraction.build((1, 1, 1)).save("holdem.buckets")
        >>> Abstraction.load("holdem.buckets", mmap=True).counts
        (169, 1, 1, 1)
        """
        with _FORMAT.loading(path, is_mapped=mmap) as (header, arrays):
            return cls(header["counts"], [arrays[street] for street in POSTFLOP])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.counts[1:], self.tables[1:])

    def __repr__(self) -> str:
        return "<Abstraction with {}, {}, {} and {} buckets>".format(*self.counts)

    def _bucket_one(self, cards: Cards) -> int:
        deal = parse_cards(cards)
        if (street := _STREET_BY_CARDS.get(len(deal))) is None:
            raise bad_argument(
                "cards",
                f"a hole and its board are 2, 5, 6 or 7 cards, not {len(deal)}: "
                f"{quote(format_cards(deal))}",
            )
        return int(self.tables[street][self.indexers[street].index(deal)])

    def _bucket_rows(self, cards: CardArray, found: Array) -> int:
        """Returns the first bad row, or -1."""
        sizes = sum((column != NO_CARD for column in cards.T), np.zeros(len(cards), np.uint8))
        is_bad = ~np.isin(sizes, list(_STREET_BY_CARDS))
        for size, street in _STREET_BY_CARDS.items():
            rows = np.flatnonzero(sizes == size)
            indexes = np.empty(len(rows), np.int64)
            if (bad := self.indexers[street]._index_rows(cards.take(rows, 0), indexes)) >= 0:
                is_bad[rows[bad]] = True
            else:
                found[rows] = self.tables[street][indexes]
        return int(is_bad.argmax()) if is_bad.any() else -1


@cache
def _indexers() -> tuple[Indexer, ...]:
    return Indexer((2,)), Indexer((2, 3)), Indexer((2, 4)), Indexer((2, 5))


def _dtype(count: int) -> "np.dtype[Any]":
    return np.min_scalar_type(count - 1)


def _read_counts(buckets: Iterable[int]) -> tuple[int, ...]:
    if not is_listing(buckets):
        raise TypeError(f"buckets must be like (200, 200, 200), not {type(buckets).__name__}")
    counts = tuple(whole_number(count, "buckets", least=1) for count in islice(buckets, 4))
    if len(counts) != len(POSTFLOP):
        raise bad_argument("buckets", "buckets must be three counts: flop, turn and river")
    for street, count, indexer in zip(POSTFLOP, counts, _indexers()[1:], strict=True):
        if count > _MOST_BUCKETS:
            raise bad_argument(
                "buckets",
                f"{count:,} buckets are too many: the {street} has {indexer.size:,} classes of "
                f"deals, and a street may have at most {_MOST_BUCKETS:,} buckets",
            )
    return counts
