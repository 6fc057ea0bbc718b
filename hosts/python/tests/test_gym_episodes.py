"""The spaces, starts, ends and records of `lockstride.gym`."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from conftest import POSITION, runs_beside, verified_by_command_line
from gym_levels import EXAMPLES, LEFT, RAYS, RIGHT, Write, finish
from lockstride import BusyError, Game
from lockstride.gym import Env, VectorEnv


def test_the_spaces_come_from_the_actions_and_the_sensors(strip: Path) -> None:
    env = VectorEnv(strip, 3, mods=[EXAMPLES / "mods" / "dash.json"])
    assert list(env.actions) == ["move_x", "move_y", "jump", "dash"]
    assert env.single_action_space == spaces.MultiDiscrete([3, 3, 2, 2])
    assert env.observed == {"sensors.window@1": slice(0, 25), "platformer.velocity@1": slice(25, 27)}
    assert env.reset()[0] in env.observation_space
    observations, *_ = env.step([[2, 1, 0, 1], [2, 1, 0, 0], [0, 1, 0, 0]])
    assert observations[0, 25] == 30 > observations[1, 25] > 0 > observations[2, 25]

    env = Env(EXAMPLES / "parkour.game.json", config=RAYS)
    assert {"move_x", "move_y", "jump", "sprint", "grapple", "look_pitch"} <= env.actions.keys()
    assert len(env.actions["look_yaw"]) == 8
    assert env.observation_space.high.tolist() == [10] * 6 + [1e6] * 3


def test_actions_can_be_chosen_and_continuous(strip: Path) -> None:
    inputs = ["input.move_x@1", "input.buttons@1"]
    env = VectorEnv(strip, 2, actions={"jump": [0, 1], "move_x": [0.25, 0.75]}, observe=inputs)
    env.reset()
    assert env.step([[1, 0], [0, 1]])[0].tolist() == [[0.25, 1], [0.75, 0]]
    env = VectorEnv(strip, 2, actions={"jump": [0, 1], "move_x": np.arange(4096) / 4096}, observe=inputs)
    env.reset()
    assert env.step([[1, 1024], [0, 2048]])[0].tolist() == [[0.25, 1], [0.5, 0]]
    env = VectorEnv(strip, 3, actions={"jump": [0, 1], "move_x": [0, 0.5]}, observe=inputs, continuous=True)
    env.reset()
    assert env.step([[0.1, -1], [-0.1, 0], [0, 9]])[0].tolist() == [[0, 1], [0.25, 0], [0.5, 0]]


def test_a_seed_decides_the_starts(scattered: Path) -> None:
    def starts(seed: int | None) -> list[list[float]]:
        return VectorEnv(scattered, 4, observe=[POSITION]).reset(seed=seed)[0].tolist()

    assert starts(5) == starts(5)
    assert starts(5)[1:] == starts(6)[:3]
    assert len({tuple(start) for start in starts(5)}) == 4
    assert starts(None) != starts(None)


def test_ends_and_rewards(level: Write, strip: Path) -> None:
    env = Env(strip)
    assert finish(env, RIGHT) == (pytest.approx(2), True, {"goal": True, "hazard": False, "fall": False})
    assert finish(env, LEFT)[2]["hazard"]
    assert finish(Env(level(floor="#####....")), RIGHT)[2]["fall"]
    env = Env(strip, ends=["goal"], rewards={"hazard": -3, "seconds": 1}, max_episode_steps=30, frame_skip=4)
    assert finish(env, LEFT) == (pytest.approx(2 - 3), False, {"goal": False})


def test_one_run_holds_many_levels(level: Write, strip: Path, scattered: Path) -> None:
    paths = [strip, scattered, Game.load(level("X.@......"))]
    together = VectorEnv(paths, 7)
    assert (together.levels.tolist(), together.couplings) == ([0, 0, 0, 1, 1, 2, 2], ["none", "clock", "none"])
    apart = SyncVectorEnv([lambda path=paths[index]: Env(path) for index in together.levels])
    assert np.array_equal(together.reset(seed=3)[0], apart.reset(seed=3)[0])
    for _ in range(150):
        actions = together.action_space.sample()
        assert data_equivalence(together.step(actions)[:4], apart.step(actions)[:4], exact=True)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_an_episode_is_a_replay_that_the_command_line_verifies(strip: Path, scattered: Path, mode) -> None:
    env = VectorEnv([strip, scattered], 4, autoreset_mode=mode, record=True, frame_skip=2, info=[POSITION])
    env.reset(seed=2)
    env.action_space.seed(2)
    for _ in range(3):
        while not (step := env.step(env.action_space.sample()))[2][3]:
            pass
    replay = env.replay(3)
    replay.write(path := scattered.with_suffix(".replay"))
    game = Game.load(scattered)
    replay.play(game).seek(replay.last_tick)
    assert verified_by_command_line(scattered, path) == game.hash()
    assert np.array_equal(game.column(POSITION)[0].astype(np.float32), step[4].get("final_info", step[4])[POSITION][3])


def test_a_step_frees_the_gil(strip: Path) -> None:
    env = VectorEnv(strip, 50_000, frame_skip=200)
    env.reset()

    def is_busy() -> bool:
        try:
            env._core.batch.couplings()
        except BusyError:
            return True
        return False

    assert runs_beside(lambda: env.step(np.ones((50_000, 3), int)), is_busy)


def test_a_pickle_makes_the_environment_anew(scattered: Path) -> None:
    env = VectorEnv(Game.load(scattered, config=RAYS), 3, frame_skip=2)
    scattered.unlink()
    assert np.array_equal(pickle.loads(pickle.dumps(env)).reset(seed=1)[0], env.reset(seed=1)[0])
