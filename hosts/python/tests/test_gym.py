"""`lockstride.gym`, held against Gymnasium's own checker, vector environment and wrappers."""

import json
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces, wrappers
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from conftest import POSITION, ROOT, runs_beside, verified_by_command_line
from lockstride import BusyError, Game, InvalidError, UnknownError
from lockstride.gym import Env, VectorEnv

EXAMPLES = ROOT / "examples"
FERRY = {"kind": "mover", "size": [2, 0.5], "waypoints": [[4, 3], [6, 3]], "speed": 3, "loop": "pingPong"}
RAYS = {"sensors": {"rays": {"count": 6}}}
RIGHT = [2, 1, 0]
LEFT = [0, 1, 0]
Write = Callable[..., Path]


@pytest.fixture
def level(tmp_path: Path) -> Write:
    def write(row: str = "^..@....X", floor: str = "#####..##", position: str = "spawn", *more: object) -> Path:
        game = {
            "kits": [{"id": "physics.platformer"}, {"id": "sensors", "config": {"window": [5, 5]}}],
            "level": {"rows": ["", "", row, floor]},
            "entities": [{"name": "player", "kind": "platformer", "position": position}, *more],
        }
        path = tmp_path / f"level{len(list(tmp_path.iterdir()))}.json"
        path.write_text(json.dumps(game))
        return path

    return write


@pytest.fixture
def scattered(level: Write) -> Path:
    return level("^.......X", "#####..##", "scatter", FERRY)


@pytest.fixture
def strip(level: Write) -> Path:
    return level("^..@....X", "#########")


@pytest.mark.parametrize("continuous", [False, True])
def test_check_env_passes_with_no_warning(scattered: Path, continuous: bool) -> None:
    for path, config in [
        (scattered, None),
        (EXAMPLES / "summit.game.json", RAYS),
        (EXAMPLES / "parkour.game.json", RAYS),
    ]:
        env = gymnasium.make("Lockstride-v0", path=path, config=config, continuous=continuous, info=["input.move_x@1"])
        check_env(env.unwrapped)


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


def test_a_seed_decides_the_starts(scattered: Path) -> None:
    def starts(seed: int | None) -> list[list[float]]:
        return VectorEnv(scattered, 4, observe=[POSITION]).reset(seed=seed)[0].tolist()

    assert starts(5) == starts(5)
    assert starts(5)[1:] == starts(6)[:3]
    assert len({tuple(start) for start in starts(5)}) == 4
    assert starts(None) != starts(None)


def finish(env: Env, action: list[int]) -> tuple[float, bool, dict[str, Any]]:
    env.reset()
    earned = 0.0
    while True:
        _, reward, terminated, truncated, info = env.step(action)
        earned += reward
        if terminated or truncated:
            return earned, terminated, info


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


def test_bad_steps_are_refused_and_change_nothing(strip: Path) -> None:
    env = VectorEnv([strip, strip], 2, autoreset_mode=AutoresetMode.DISABLED, max_episode_steps=1)
    with pytest.raises(ResetNeeded):
        env.step([RIGHT, RIGHT])
    env.reset()
    for ask, error, message in [
        (lambda: env.step([RIGHT, [2, 1, 2]]), InvalidError, "environment 1: 2 is no choice for `jump`"),
        (lambda: env.step([RIGHT, [-1, 1, 0]]), InvalidError, "-1 is no choice for `move_x`"),
        (lambda: env.step(RIGHT), InvalidError, r"expected the shape \(2, 3\)"),
        (lambda: env.step(np.ones((2, 3))), TypeError, "expected int64"),
        (lambda: env.reset(seed=[1]), InvalidError, "1 seeds"),
        (lambda: env.reset(options={"reset_mask": [0, 1]}), InvalidError, "2 booleans"),
        (lambda: env.replay(0), InvalidError, "record=True"),
    ]:
        with pytest.raises(error, match=message):
            ask()
    assert env.step([RIGHT, RIGHT])[3].all()
    with pytest.raises(InvalidError, match="environment 0 has ended"):
        env.step([RIGHT, RIGHT])


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"frameskip": 2}, TypeError, "did you mean `frame_skip`"),
        ({"frame_skip": -1}, InvalidError, "`frame_skip` must be at least 1"),
        ({"num_envs": 0}, InvalidError, "`num_envs` must be at least 1"),
        ({"num_envs": 1 << 31}, InvalidError, "`num_envs`"),
        ({"actions": ["jumpp"]}, UnknownError, r"level0\.json: unknown action `jumpp`"),
        ({"actions": {"jump": []}}, InvalidError, "needs some finite values"),
        ({"rewards": {"gaol": 1}}, UnknownError, "did you mean `goal`"),
        ({"observe": []}, InvalidError, "at least one field"),
    ],
)
def test_bad_settings_are_refused(strip: Path, settings: dict[str, Any], error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        VectorEnv(strip, **settings)


def test_games_that_do_not_fit_are_refused(strip: Path, yard: Game) -> None:
    with pytest.raises(InvalidError, match=r"summit\.game\.json: the player has no sensors"):
        VectorEnv([strip, EXAMPLES / "summit.game.json"], 2)
    with pytest.raises(InvalidError, match="the first level's"):
        VectorEnv([strip, Game.load(strip, config=RAYS)], 2)
    with pytest.raises(InvalidError, match="each of the 2 levels needs an environment"):
        VectorEnv([strip, strip])
    yard.tap("character.mode", "warden", lambda question: None)
    with pytest.raises(InvalidError, match="cannot ask the tap `warden`"):
        Env(yard)


def test_gymnasium_is_optional() -> None:
    script = "import sys; sys.modules['gymnasium'] = None; import lockstride; print('loaded'); import lockstride.gym"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.stdout, done.stderr.splitlines()[-1][-17:]) == ("loaded\n", "'lockstride[gym]'")
