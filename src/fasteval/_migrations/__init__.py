"""How the pickles of each released format become those of the next. Only they load this."""

from typing import Any

from fasteval._migrations import format_1, format_2
from fasteval._migrations.listed_hands import upgrade_batch as upgrade_batch


def upgrade_game(state: dict[str, Any]) -> dict[str, Any]:
    """The state of a hand, view, table or batch that names no format."""
    return format_2.upgrade_game(format_1.upgrade_game(state))
