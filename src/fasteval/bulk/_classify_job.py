"""The job that adds made hands and draws."""

from typing import Any

import numpy as np

import fasteval
from fasteval._base.errors import InputError
from fasteval._base.messages import bad_argument, bad_cell, fault
from fasteval._base.types import Array, CardArray, Progress
from fasteval._io.tables.columns import TEXT, ColumnType
from fasteval._model.cards import BOARD_SIZE, NO_CARD
from fasteval._model.labels import check_board_size
from fasteval._model.variant import HOLDEM, Variant
from fasteval.bulk._chunk import Chunk
from fasteval.bulk._jobs import Job
from fasteval.bulk._plan import Plan, Settings


class ClassifyJob(Job):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        if settings.variant is not HOLDEM:
            raise bad_argument("variant", _holdem_only(settings.variant))

    def _outputs(self, plan: Plan) -> dict[str, ColumnType]:
        plan.require("hand1", "board")
        return {"made": TEXT, "draws": TEXT}

    def _fill(self, chunk: Chunk, out: dict[str, Array], progress: Progress) -> None:
        is_holdem = chunk.variant is HOLDEM
        if not (is_holdem or chunk.plan.is_by_player):
            other_game = bad_cell(_holdem_only(chunk.variant))
            chunk.refuse_all(np.ones(chunk.size, bool), other_game, "variant")
            return
        holes = chunk.cards("hand1", chunk.variant.hole_size, may_be_omaha=False)
        boards = chunk.cards("board", BOARD_SIZE)
        if chunk.plan.is_by_player:
            chunk.skipped |= (holes[:, 0] == NO_CARD) | (boards[:, 0] == NO_CARD) | (not is_holdem)
        else:
            _refuse_unlabelled(chunk, holes, boards)

        wanted = np.flatnonzero(~chunk.skipped)
        for rows, words in chunk.run(_words, {"holes": holes, "boards": boards}, wanted):
            out["made"][rows], out["draws"][rows] = words["made"], words["draws"]


def _words(holes: CardArray, boards: CardArray, workers: int, variant: str) -> Any:
    return fasteval.classify_many(holes, boards, workers=workers)._table().columns


def _holdem_only(variant: Variant) -> str:
    return f"classify is for Hold'em only, not {variant.name}"


def _refuse_unlabelled(chunk: Chunk, holes: CardArray, boards: CardArray) -> None:
    """Unseen holes and preflop rows may be most of a table, so they are found in one pass."""
    chunk.refuse_all(holes[:, 0] == NO_CARD, fault("no_cards", "holes", [0]), "hand1")
    try:
        check_board_size(0)
    except InputError as error:
        chunk.refuse_all(boards[:, 0] == NO_CARD, error, "board")
