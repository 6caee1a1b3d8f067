"""A batch of one hand, behind PettingZoo's agent-environment cycle."""

import copy
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from fasteval._base.arguments import whole_number
from fasteval._base.messages import bad_argument
from fasteval._base.types import Array, Chips, Seed
from fasteval._core import betting
from fasteval.game._batch import HandBatch
from fasteval.game._pettingzoo import pettingzoo_env


class Environment(AECEnv):  # type: ignore[misc]
    """See `fasteval.game.pettingzoo_env`."""

    def __init__(
        self,
        stacks: Sequence[Chips],
        fractions: Iterable[float],
        history: int,
        rng: Seed,
        settings: dict[str, Any],
    ) -> None:
        super().__init__()
        self.metadata = {"name": "fasteval_v0", "render_modes": [], "is_parallelizable": False}
        self.render_mode = None
        self._batch = HandBatch(1, stacks, rng=rng, **settings)
        self._new_batch = partial(HandBatch, 1, self._batch._stacks.copy(), **settings)
        self._fractions, self._history = tuple(fractions), whole_number(history, "history")
        self._is_begun = False
        seated = np.flatnonzero(self._batch._stacks[0]).tolist()
        self._seats = {f"player_{seat}": seat for seat in seated}
        self.possible_agents = list(self._seats)

        trial = self._new_batch(rng=0)
        self._width = trial.observe(history=history).shape[1]
        self._choices = trial.menu(self._fractions)[0].shape[1]
        for _ in seated:  # an episode may not be over before it begins
            if trial.is_over[0]:
                raise bad_argument("stacks", "the forced bets must leave a seat able to act")
            trial.reset(True)
        self.action_spaces = {agent: spaces.Discrete(self._choices) for agent in self._seats}
        self.observation_spaces = {agent: self._new_space() for agent in self._seats}

    def __reduce__(self) -> tuple[Any, ...]:
        """By way of the public function, so that no pickle names this module."""
        return pettingzoo_env, (), vars(self)

    def __copy__(self) -> "Environment":
        return copy.deepcopy(self)

    def _new_space(self) -> Any:
        features = spaces.Box(0, np.finfo(np.float32).max, (self._width,), np.float32)
        mask = spaces.Box(0, 1, (self._choices,), np.int8)
        return spaces.Dict({"observation": features, "action_mask": mask})

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal the next hand. A seed starts afresh, with the button on the last seat."""
        if seed is not None:
            self._batch = self._new_batch(rng=seed)
        elif self._is_begun:
            self._batch.reset(True)
        self._is_begun, self.agents = True, list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = f"player_{self._batch.actor[0]}"

    def observe(self, agent: str) -> dict[str, Array]:
        """The hand from that agent's seat. Out of turn, its mask allows nothing."""
        seat, features = self._seats[agent], np.empty(self._width, np.float32)
        betting.observe(self._batch._hands, features, self._history, seat)
        mask = self._batch.menu(self._fractions)[1][0] & (self._batch.actor[0] == seat)
        return {"observation": features, "action_mask": mask.astype(np.int8)}

    def step(self, action: Any) -> None:
        if not self._is_begun or not self.agents:
            raise RuntimeError("no hand is in play: call reset()")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        actions, allowed = self._batch.menu(self._fractions)
        given: Any = action[()] if isinstance(action, np.ndarray) else action
        choice = whole_number(given, "action")
        if choice not in (choices := np.flatnonzero(allowed).tolist()):
            raise bad_argument("action", f"the action mask allows {choices}, not {choice}")
        net = self._batch.step(actions[:, choice])[0].tolist()
        if (actor := self._batch.actor[0]) >= 0:
            self.agent_selection = f"player_{actor}"
        else:
            self.rewards = {agent: net[seat] for agent, seat in self._seats.items()}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
