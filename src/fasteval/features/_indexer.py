"""A dense number for every deal, the same for all that differ only in the names of their suits."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from fasteval._base.arguments import is_int, is_listing, whole_number
from fasteval._base.arrays import first_of, hides_a_bool, regular_array
from fasteval._base.errors import explaining_row, quote
from fasteval._base.messages import bad_argument
from fasteval._base.threads import run_chunks
from fasteval._base.types import Array, Cards, Rows
from fasteval._core.cards import parse_cards
from fasteval._core.solver import PreparedIndex
from fasteval._model.card_rows import CardRows
from fasteval._model.cards import format_cards
from fasteval._model.spots import refuse_missing
from fasteval._model.variant import variant_named
from fasteval.features._numbering import number_deals

_MOST_ROUNDS, _MOST_CARDS = 8, 13  # within which every index fits in an int64
_CHUNK = 1 << 15


class Indexer(PreparedIndex):
    """Numbers the deals of so many cards in each round, from 0 to `size` - 1, without gaps.

    Two deals share an index exactly when a change of suits, and of the order within rounds, maps
    one to the other. The numbering is frozen, so tables that are stored by it stay good.

    >>> flops = Indexer((2, 3))
    >>> flops.size, flops.index("AhKh 2h7hJc") == flops.index("KsAs Jd7s2s")
    (1286792, True)

    There are at most 8 rounds and 13 cards. The variant gives the deck.
    """

    __module__ = "fasteval.features"

    def __init__(self, rounds: Iterable[int], *, variant: str = "holdem") -> None:
        self._rounds, self._variant = _read_rounds(rounds), variant_named(variant)
        self._width = sum(self._rounds)
        numbering = number_deals(self._rounds, len(self._variant.deck) // 4)
        self._size = numbering.size
        self._prepare(numbering, self._variant)

    @property
    def size(self) -> int:
        """How many indexes there are."""
        return self._size

    def index(self, cards: Rows) -> Any:
        """The index of a deal, with its rounds in order; or int64 (...) for rows (..., k).

        >>> Indexer((2, 3)).index(["AhKh 2h7hJc", "KsAs Jd7s2s"]).tolist()
        [24020, 24020]
        """
        if isinstance(cards, str) or (
            isinstance(cards, list | tuple) and cards and is_int(cards[0])
        ):
            return self._index_one(cards)
        rows = CardRows.one_or_many(cards, "cards", self._width)
        if not rows.shape:
            return self._index_one(rows.cards(0))
        indexes = np.empty(rows.size, np.int64)

        def index_chunk(start: int, stop: int) -> None:
            if (bad := self._index_rows(rows.read(start, stop), indexes[start:stop])) >= 0:
                with explaining_row(rows.index(start + bad)):
                    self._index_one(rows.cards(start + bad))

        run_chunks(index_chunk, rows.size, _CHUNK)
        return indexes.reshape(rows.shape)

    def unindex(self, indexes: Rows) -> Any:
        """A deal with this index, each round from high to low: a tuple, or uint8 (..., k).

        >>> flops = Indexer((2, 3))
        >>> format_cards(flops.unindex(flops.index("AhKh 2h7hJc")))
        'AsKsJh7s2s'
        """
        cards = self._for_each(self._unindex_rows, indexes, np.uint8, self._width)
        return tuple(cards.tolist()) if cards.ndim == 1 else cards

    def multiplicity(self, indexes: Rows) -> Any:
        """How many deals have this index, not counting orders within rounds: an int, or int64.

        >>> holes = Indexer((2,))
        >>> holes.multiplicity(holes.index(["AhAd", "AhKh", "AhKd"])).tolist()
        [6, 4, 12]
        """
        counts = self._for_each(self._count_deals, indexes, np.int64)
        return int(counts) if counts.ndim == 0 else counts

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), variant=self._variant.name), (self._rounds,)

    def __repr__(self) -> str:
        return f"Indexer({self._rounds}, variant={self._variant.name!r})"

    def _index_one(self, cards: Cards) -> int:
        if (index := self._index_cards(cards)) >= 0:
            return index
        found = parse_cards(cards)
        refuse_missing(found, self._variant, "cards")
        raise bad_argument(
            "cards",
            f"a deal of the rounds {self._rounds} is {self._width} cards, "
            f"not {len(found)}: {quote(format_cards(found))}",
        )

    def _for_each(
        self, fill: Callable[[Array, Array], None], indexes: Rows, dtype: type, *row_shape: int
    ) -> Array:
        given = self._read_indexes(indexes)
        found: Array = np.empty((given.size, *row_shape), dtype)

        def fill_chunk(start: int, stop: int) -> None:
            fill(given.flat[start:stop].astype(np.int64, copy=False), found[start:stop])

        run_chunks(fill_chunk, given.size, _CHUNK)
        return found.reshape(given.shape + row_shape)

    def _read_indexes(self, indexes: Rows) -> Array:
        given = regular_array(indexes, "indexes")
        if given.size == 0:
            return given
        is_huge = given.dtype == object and all(map(is_int, given.flat))
        if (given.dtype.kind not in "iu" and not is_huge) or hides_a_bool(indexes, given):
            kind = "bool" if given.dtype.kind in "iu" else given.dtype
            raise TypeError(f"indexes must be integers, not {kind}")
        if given.min() < 0 or given.max() >= self._size:
            index, row = first_of(given, np.asarray((given < 0) | (given >= self._size)))
            raise bad_argument(
                "indexes", f"there is no index {index}: they are 0 to {self._size - 1}", row
            )
        return given


def _read_rounds(rounds: Iterable[int]) -> tuple[int, ...]:
    if not is_listing(rounds):
        raise TypeError(f"rounds must be numbers of cards like (2, 3), not {type(rounds).__name__}")
    sizes = tuple(
        whole_number(size, "rounds", least=1) for size in islice(rounds, _MOST_ROUNDS + 1)
    )
    if not 1 <= len(sizes) <= _MOST_ROUNDS or sum(sizes) > _MOST_CARDS:
        raise bad_argument(
            "rounds",
            f"there must be 1 to {_MOST_ROUNDS} rounds, of at most {_MOST_CARDS} cards in all",
        )
    return sizes
