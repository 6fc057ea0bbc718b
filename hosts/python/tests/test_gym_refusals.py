"""What `lockstride.gym` refuses."""

import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode

from gym_levels import EXAMPLES, RAYS, RIGHT
from lockstride import Game, InvalidError, UnknownError
from lockstride.gym import Env, VectorEnv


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
