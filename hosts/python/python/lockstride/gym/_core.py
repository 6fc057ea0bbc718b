"""What the two environments share: the native batch, its spaces, and what its numbers mean."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from .._errors import InvalidError
from .._native import Batch, Replay
from ._settings import DEFAULT_ENDS, DEFAULT_REWARDS, Level, Settings, actions_of, check_keys, count, load, names

Floats = NDArray[np.float32]
Seen = tuple[Floats, Floats]
"""What is observed, and the fields of `info`."""

MAX_ENVS = 1 << 22


class Core:
    def __init__(self, levels: Sequence[Level], num_envs: int, mode: AutoresetMode, settings: Settings) -> None:
        check_keys(settings)
        if not levels or count("num_envs", num_envs, most=MAX_ENVS) < len(levels):
            raise InvalidError(f"each of the {len(levels)} levels needs an environment, and there are {num_envs}")
        games = [load(level, settings) for level in levels]
        self.levels = np.arange(num_envs) * len(games) // num_envs
        self.actions = actions_of(games[0], settings)
        self.ends = names(settings.get("ends", DEFAULT_ENDS))
        self.end_keys = [key for end in self.ends for key in (end, f"_{end}")]
        """Those of `info`, for the rows of a step's flags that follow `terminated` and `truncated`."""
        self.records = settings.get("record", False)
        self.is_continuous = settings.get("continuous", False)
        self.has_begun = False
        observe = settings.get("observe")
        max_steps = settings.get("max_episode_steps")
        self.batch = Batch(
            list(zip(games, np.bincount(self.levels).tolist(), strict=True)),
            {
                "actions": list(self.actions.items()),
                "observe": None if observe is None else names(observe),
                "watch": names(settings.get("info", ())),
                "ends": self.ends,
                "rewards": list(settings.get("rewards", DEFAULT_REWARDS).items()),
                "frame_skip": count("frame_skip", settings.get("frame_skip", 1)),
                "max_steps": None if max_steps is None else count("max_episode_steps", max_steps),
                "records": self.records,
                "threads": count("threads", settings.get("threads", 0), 0),
                "autoreset": mode.value,
            },
        )

        fields = self.batch.fields()
        places = [[{name: slice(start, stop) for name, start, stop, *_ in part} for part in both] for both in fields]
        for level, own in zip(levels, places, strict=True):
            if own != places[0]:
                raise InvalidError(f"{level}: its fields are {_sizes(own)}, and the first level's {_sizes(places[0])}")
        self.observed, self.watched = places[0]
        if not self.observed:
            raise InvalidError("observe at least one field")
        bounds = np.array([[it[3:] for it in observed for _ in range(*it[1:3])] for observed, _ in fields], np.float32)
        self.observation_space = spaces.Box(bounds[..., 0].min(0), bounds[..., 1].max(0))
        self.action_space: spaces.Space[Any] = (
            spaces.Box(-1, 1, (len(self.actions),))
            if self.is_continuous
            else spaces.MultiDiscrete([len(values) for values in self.actions.values()])
        )

    def reset(self, mask: NDArray[np.bool_], seeds: Sequence[int | None], random: np.random.Generator) -> Seen:
        """An environment that has never had a seed draws one from `random`."""
        if not (self.has_begun or mask.all()):
            raise ResetNeeded("the first reset is of all the environments")
        given = [None if seed is None else _seed(seed) for seed in seeds]
        if not self.has_begun:
            given = [int(random.integers(1 << 63)) if seed is None else seed for seed in given or [None] * len(mask)]
        seen = self.batch.reset(mask, given)
        self.has_begun = True
        return seen

    def read_actions(self, actions: ArrayLike, shape: tuple[int, ...]) -> NDArray[Any]:
        """As the batch takes them, if they have the shape of the action space."""
        if not self.has_begun:
            raise ResetNeeded("call `reset` before `step`")
        array = np.asarray(actions)
        if array.shape != shape:
            raise InvalidError(f"the actions: expected the shape {shape}, found {array.shape}")
        if array.dtype is self.action_space.dtype and array.flags.carray:
            return array.reshape(-1, shape[-1])
        if array.dtype.kind not in ("biuf" if self.is_continuous else "biu"):
            raise TypeError(f"the actions: expected {self.action_space.dtype}, found {array.dtype}")
        return np.require(array, self.action_space.dtype, ["C", "A"]).reshape(-1, shape[-1])

    def replay(self, index: int) -> Replay:
        if not self.records:
            raise InvalidError("pass `record=True` to keep the inputs that a replay needs")
        if not -len(self.levels) <= index < len(self.levels):
            raise InvalidError(f"there is no environment {index} among {len(self.levels)}")
        return self.batch.replay(index % len(self.levels))


def _seed(seed: int) -> int:
    if operator.index(seed) < 0:
        raise InvalidError(f"a seed must not be negative, and is {seed}")
    return int(seed) % (1 << 64)


def _sizes(places: list[dict[str, slice]]) -> dict[str, int]:
    return {name: place.stop - place.start for part in places for name, place in part.items()}
