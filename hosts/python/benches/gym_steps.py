"""Steps 4,096 environments on one core, beside Gymnasium's NumPy CartPole. Fails if the plain level is the slower.

Actions are random, and drawn before each round. All that `step` does is timed, observations, rewards and resets
included. The environments take turns, and each counts by its median round in CPU time.
"""

import json
import statistics
import sys
import time
from typing import Any

import gymnasium
import numpy as np

import lockstride
from lockstride.gym import VectorEnv

ENVS = 4096
ROUNDS = 41
STEPS = 50
"""In a round."""
WARM_UP = 3600
"""The steps in which the episodes come to be of all ages."""
ROWS = [
    "..............................",
    ".............................X",
    "...................H##..--..##",
    "...................H##......##",
    "...........##......H##......##",
    "...@......###......H##......##",
    "^####..#######^^######......##",
    "#####..###############^^^^^^##",
]
MOVERS = [
    {"kind": "mover", "size": [1, 0.5], "waypoints": [[x, 6], [x + 1, 5]], "speed": 2, "loop": "pingPong"}
    for x in (5, 23)
]
CROWD = [{"kind": "platformer", "count": 8, "position": "scatter", "bot": "wander"}]


def course(others: list[Any], **config: Any) -> VectorEnv:
    game = {
        "kits": [{"id": "physics.platformer", "config": config}, {"id": "sensors", "config": {"window": [5, 5]}}],
        "level": {"rows": ROWS},
        "entities": [{"name": "player", "kind": "platformer", "position": "spawn"}, *others],
    }
    return VectorEnv(lockstride.Game.load_str(json.dumps(game)), ENVS, threads=1)


class Runner:
    def __init__(self, env: gymnasium.vector.VectorEnv[Any, Any, Any], scale: int = 1) -> None:
        """A slow environment makes 1 in `scale` of the steps."""
        self.env = env
        env.reset(seed=1)
        env.action_space.seed(1)
        self.steps = STEPS // scale
        self.rates: list[float] = []
        self.resets = 0
        for _ in range(WARM_UP // STEPS):
            self.time_a_round()
        self.rates.clear()
        self.resets = 0

    def time_a_round(self) -> None:
        drawn = [self.env.action_space.sample() for _ in range(self.steps)]
        ends = []
        start = time.thread_time()
        for actions in drawn:
            ends.append(self.env.step(actions)[2:4])
        self.rates.append(ENVS * self.steps / (time.thread_time() - start))
        self.resets += int(np.count_nonzero(ends))


def main() -> None:
    runners = {
        "CartPole": Runner(gymnasium.make_vec("CartPole-v1", ENVS, "vector_entry_point")),
        "Tiles": Runner(course([])),
        "Movers": Runner(course(MOVERS)),
        "Solid crowd": Runner(course(CROWD, crowd=True), scale=25),
    }
    for _ in range(ROUNDS):
        for runner in runners.values():
            runner.time_a_round()
    rates = {name: statistics.median(runner.rates) for name, runner in runners.items()}
    for name, runner in runners.items():
        resets = runner.resets / (ROUNDS * runner.steps)
        ratio = rates[name] / rates["CartPole"]
        print(
            f"{name:<12} {rates[name] / 1e6:6.2f} million steps a second, {ratio:5.2f} x, {resets:5.1f} resets a step"
        )
    if rates["Tiles"] < rates["CartPole"]:
        sys.exit("that is slower than CartPole")


if __name__ == "__main__":
    main()
