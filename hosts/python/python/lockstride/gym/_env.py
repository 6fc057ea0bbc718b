from typing import Any, Unpack

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike

from .._errors import InvalidError
from .._native import Replay
from ._core import Core, Floats
from ._settings import MAX_COUNT, Level, Settings


class Env(gymnasium.Env[Floats, ArrayLike], EzPickle):
    """One episode at a time of a game's `player`. With a seed, it is as an environment of a `VectorEnv` with that seed.

    `path` is a game file, or a `Game` as it was loaded. `Settings` has the other arguments, and `record` is on by
    default.
    """

    def __init__(self, path: Level, **settings: Unpack[Settings]) -> None:
        EzPickle.__init__(self, path, **settings)
        settings.setdefault("record", True)
        self._core = core = Core([path], 1, AutoresetMode.DISABLED, settings)
        self.observation_space = core.observation_space
        self.action_space = core.action_space
        self.actions = core.actions
        """The values of each action, in the order of the action space."""
        self.observed = core.observed
        """The slice of an observation that each field has."""

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        """The seed decides where a scattered player starts, in this episode and in those that follow."""
        if options:
            raise InvalidError(f"unknown option `{next(iter(options))}`; there are none")
        super().reset(seed=seed)
        observations, watched = self._core.reset(np.ones(1, np.bool_), [seed], self.np_random)
        return observations[0], self._fields(watched)

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        """At the last step, `info` says under the name of each end whether it was met."""
        core = self._core
        (observations, watched), rewards, flags, _ = core.batch.step(core.read_actions(action, (len(core.actions),)))
        terminated, truncated, *met = flags[:, 0].tolist()
        info = self._fields(watched)
        if terminated or truncated:
            info |= zip(core.ends, met[::2], strict=True)
        return observations[0], float(rewards[0]), terminated, truncated, info

    def replay(self) -> Replay:
        """The latest episode, which is the one before a reset until the next step."""
        return self._core.replay(0)

    def _fields(self, watched: Floats) -> dict[str, Any]:
        return {name: watched[0, place] for name, place in self._core.watched.items()}


def without_time_limit(path: Level, **settings: Unpack[Settings]) -> Env:
    """For `gymnasium.make`, which keeps `max_episode_steps` for a wrapper of its own."""
    settings["max_episode_steps"] = MAX_COUNT
    return Env(path, **settings)
