"""Batches that were stored as a list, with a tuple for each hand."""

from itertools import chain
from typing import Any

import numpy as np


def upgrade_batch(state: dict[str, Any]) -> dict[str, Any]:
    buttons, cards, actions, are_reported = zip(*state["_hands"], strict=True)
    records = {
        "format": 1,
        "buttons": np.array(buttons, np.uint8),
        "cards": np.frombuffer(b"".join(cards), np.uint8).reshape(len(cards), -1),
        "are_reported": np.array(are_reported, np.uint8),
        "action_counts": np.array([len(taken) for taken in actions], np.int32),
        "actions": np.fromiter(chain.from_iterable(actions), np.int64),
    }
    players = int(np.count_nonzero(state["_stacks"], axis=1).max())
    added = {"_rake": 0.0, "_rake_cap": 0, "_most_players": players, "_stored_endings": None}
    return (
        {name: state[name] for name in state if name != "_card_count"} | added | {"_hands": records}
    )
