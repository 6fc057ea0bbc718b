"""Gymnasium environments in which an agent plays a game's `player`."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "lockstride.gym needs Gymnasium: pip install 'lockstride[gym]'", name=error.name
    ) from error

from ._env import Env
from ._settings import DEFAULT_ENDS, DEFAULT_REWARDS, Settings
from ._vector_env import VectorEnv

__all__ = ["DEFAULT_ENDS", "DEFAULT_REWARDS", "Env", "Settings", "VectorEnv"]

gymnasium.register(
    "Lockstride-v0",
    "lockstride.gym._env:without_time_limit",
    vector_entry_point="lockstride.gym:VectorEnv",
    max_episode_steps=3600,
)
