"""The variant of each row: that of the call, or the one that a mapped column names."""

from collections import defaultdict
from typing import Any

from fasteval._base.errors import InputError
from fasteval._core.cards import is_missing
from fasteval._model.variant import Variant, variant_named
from fasteval.bulk._chunk import Chunk
from fasteval.bulk._plan import Plan
from fasteval.bulk._unread import first_cells


class Variants:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.warning: str | None = None

    def rows_of_each(self, chunk: Chunk) -> dict[Variant, list[int]]:
        """Empty if no column says."""
        if not self._plan.find("variant"):
            self._look_for_unread(chunk)
            return {}
        rows = defaultdict(list)
        for row, variant in enumerate(chunk.read("variant", self._named_in)):
            rows[variant].append(row)
        return rows

    def _named_in(self, cell: Any) -> Variant:
        name = "" if is_missing(cell) else str(cell).strip()
        return variant_named(name) if name else self._plan.variant

    def _look_for_unread(self, chunk: Chunk) -> None:
        """A variant with the same size of hole would go wrong without any error."""
        plan, used = self._plan, self._plan.variant
        unread = () if plan.has("variant") else plan.unread_columns()
        for at in (at for at in unread if plan.names[at].strip().casefold() == "variant"):
            for named in filter(None, (_known(cell) for _, cell in first_cells(chunk, at))):
                if named is not used and named.hole_size == used.hole_size:
                    self.warning = (
                        f"every row was taken for {used.name}, but the column variant names "
                        f"{named.name}; to read it, give --column variant=variant"
                    )


def _known(cell: Any) -> Variant | None:
    try:
        return variant_named(str(cell))
    except InputError:
        return None
