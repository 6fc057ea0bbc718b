"""`lockstride.gym`, held against Gymnasium's own checker, vector environment and wrappers."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from conftest import POSITION
from gym_levels import EXAMPLES, LEFT, RAYS, RIGHT, finish
from lockstride.gym import Env, VectorEnv


@pytest.mark.parametrize("continuous", [False, True])
def test_check_env_passes_with_no_warning(scattered: Path, continuous: bool) -> None:
    for path, config in [
        (scattered, None),
        (EXAMPLES / "summit.game.json", RAYS),
        (EXAMPLES / "parkour.game.json", RAYS),
    ]:
        env = gymnasium.make("Lockstride-v0", path=path, config=config, continuous=continuous, info=["input.move_x@1"])
        check_env(env.unwrapped)


def where_given(info: dict[str, Any]) -> list[dict[str, Any]]:
    """Each environment's own part."""
    own: list[dict[str, Any]] = [{} for _ in range(5)]
    for key in info.keys() - {"_" + key for key in info}:
        values = where_given(info[key]) if isinstance(info[key], dict) else info[key]
        for index in np.flatnonzero(info["_" + key]):
            own[index][key] = values[index]
    return own


@pytest.mark.parametrize("mode", list(AutoresetMode))
def test_it_is_gymnasiums_own_vector_of_single_environments(scattered: Path, mode: AutoresetMode) -> None:
    settings: dict[str, Any] = {"max_episode_steps": 15, "frame_skip": 3, "info": [POSITION]}
    ours = VectorEnv(scattered, 5, autoreset_mode=mode, **settings)
    theirs = SyncVectorEnv([lambda: Env(scattered, **settings)] * 5, autoreset_mode=mode)
    assert (ours.action_space, ours.observation_space) == (theirs.action_space, theirs.observation_space)

    def both(call: Callable[[Any], tuple[Any, ...]]) -> tuple[Any, ...]:
        (*arrays, info), (*expected, expected_info) = call(ours), call(theirs)
        assert data_equivalence(arrays, expected, exact=True)
        assert data_equivalence(where_given(info), where_given(expected_info), exact=True)
        return (*arrays, info)

    both(lambda env: env.reset(seed=11))
    ours.action_space.seed(1)
    totals = np.zeros(2)
    for step in range(200):
        actions = ours.action_space.sample()
        _, _, terminated, truncated, _ = both(lambda env, actions=actions: env.step(actions))
        totals += terminated.sum(), truncated.sum()
        if mode == AutoresetMode.DISABLED and (mask := terminated | truncated).any():
            both(lambda env, mask=mask: env.reset(options={"reset_mask": mask}))
        if step == 100:
            both(lambda env: env.reset(seed=[1, None, 1, None, 2**70]))
    assert totals.min() > 10


def test_make_sets_the_only_time_limit(strip: Path) -> None:
    env = gymnasium.make("Lockstride-v0", path=strip, max_episode_steps=70, frame_skip=60, render_mode=None)
    env.reset(seed=0)
    assert [env.step(np.array([1, 1, 0]))[3] for _ in range(70)] == [False] * 69 + [True]


def test_gymnasiums_vector_wrappers_work(strip: Path) -> None:
    env = gymnasium.make_vec("Lockstride-v0", 2, path=strip)
    assert isinstance(env, VectorEnv)
    vector = wrappers.vector
    env = vector.NormalizeReward(vector.NormalizeObservation(vector.RecordEpisodeStatistics(env)))
    env = vector.DictInfoToList(vector.DtypeObservation(env, np.float64))
    env.reset(seed=0)
    infos = [env.step(np.array([RIGHT, LEFT]))[4] for _ in range(50)]
    right, left = (next(step[index] for step in infos if step[index]) for index in range(2))
    assert (right["goal"], left["hazard"]) == (True, True)
    assert right["episode"]["r"] == pytest.approx(finish(Env(strip), RIGHT)[0])

    env = VectorEnv(strip, 2, autoreset_mode="SameStep", max_episode_steps=2)
    env = vector.DictInfoToList(vector.RecordEpisodeStatistics(env))
    env.reset()
    first, (_, last) = (env.step(np.array([RIGHT, LEFT]))[4] for _ in range(2))
    assert (first, last["episode"]["l"], last["final_info"]["goal"]) == ([{}, {}], 2, False)
    assert last["final_obs"] in env.single_observation_space
