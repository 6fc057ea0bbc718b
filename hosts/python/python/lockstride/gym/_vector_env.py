from collections.abc import Sequence
from os import PathLike
from typing import Any, Unpack

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .._errors import InvalidError
from .._native import Game, Replay
from ._core import Core, Floats, Seen
from ._settings import Level, Settings

Mask = NDArray[np.bool_]


class VectorEnv(gymnasium.vector.VectorEnv[Floats, ArrayLike, NDArray[Any]], EzPickle):
    """Many independent episodes of a game's `player`, stepped in one native call with the GIL released.

    `path` is a game file, a `Game` as it was loaded, or a list of them, which share the environments evenly and in
    order. `Settings` has the other arguments.
    """

    def __init__(
        self,
        path: Level | Sequence[Level],
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **settings: Unpack[Settings],
    ) -> None:
        EzPickle.__init__(self, path, num_envs, autoreset_mode=autoreset_mode, **settings)
        mode = AutoresetMode(autoreset_mode)
        self._core = core = Core([path] if isinstance(path, str | PathLike | Game) else path, num_envs, mode, settings)
        self._shape = (num_envs, len(core.actions))
        self._resets_at_once = mode == AutoresetMode.SAME_STEP
        self.num_envs = num_envs
        self.metadata = {"autoreset_mode": mode, "render_modes": []}
        self.single_observation_space = core.observation_space
        self.single_action_space = core.action_space
        self.observation_space = batch_space(core.observation_space, num_envs)
        self.action_space = batch_space(core.action_space, num_envs)
        self.actions = core.actions
        """The values of each action, in the order of the action space."""
        self.observed = core.observed
        """The slice of an observation that each field has."""
        self.levels = core.levels
        """The index of each environment's level."""
        self.couplings = core.batch.couplings()
        """That of each level's player, which decides its speed. See `Game.coupling`."""

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        """Resets all, or those in `options["reset_mask"]`. Environment `i` takes `seed + i`, or `seed[i]` of a list."""
        mask = self._read_mask(options or {})
        seeds: Sequence[int | None] = ()
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(int(seed), int(seed) + self.num_envs)
        elif seed is not None:
            if len(seed) != self.num_envs:
                raise InvalidError(f"{len(seed)} seeds were given for {self.num_envs} environments")
            seeds = seed
        observations, watched = self._core.reset(mask, seeds, self.np_random)
        return observations, self._fields(watched, mask)

    def step(self, actions: ArrayLike) -> tuple[Floats, NDArray[np.float64], Mask, Mask, dict[str, Any]]:
        """`info` says under the name of each end which episodes have met it."""
        core = self._core
        (observations, watched), rewards, flags, last = core.batch.step(core.read_actions(actions, self._shape))
        terminated, truncated, *met = flags
        info = self._fields(watched, np.ones(self.num_envs, np.bool_)) if core.watched else {}
        ends = dict(zip(core.end_keys, met, strict=True))
        if last is not None:
            info |= self._finals(last, ends, terminated | truncated)
        elif not self._resets_at_once:
            info |= ends
        return observations, rewards, terminated, truncated, info

    def replay(self, index: int) -> Replay:
        """An environment's latest episode, which after a reset is the last until a step. It needs `record=True`."""
        return self._core.replay(index)

    def _read_mask(self, options: dict[str, Any]) -> Mask:
        for key in options.keys() - {"reset_mask"}:
            raise InvalidError(f"unknown option `{key}`; there is `reset_mask`")
        mask = np.array(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            raise InvalidError(f"`reset_mask`: expected {self.num_envs} booleans, found {mask.shape} of {mask.dtype}")
        return mask

    def _fields(self, watched: Floats, mask: Mask) -> dict[str, Any]:
        return _masked({name: watched[:, place] for name, place in self._core.watched.items()}, mask)

    def _finals(self, last: Seen, ends: dict[str, Mask], has_ended: Mask) -> dict[str, Any]:
        """As Gymnasium's own have them: each last observation is an object, among `None`s."""
        observations = np.full(self.num_envs, None, object)
        observations[has_ended] = np.fromiter(last[0], object, len(last[0]))
        watched = np.zeros((self.num_envs, last[1].shape[1]), np.float32)
        watched[has_ended] = last[1]
        info = self._fields(watched, has_ended) | ends
        return _masked({"final_obs": observations, "final_info": info}, has_ended)


def _masked(info: dict[str, Any], mask: Mask) -> dict[str, Any]:
    """With Gymnasium's key `_name` for each, which says the environments that have it."""
    return info | {f"_{name}": mask.copy() for name in info}
