"""Sweeps a level's run and jump speeds over Ray, and prints a line of JSON for each pair.

For each, one task searches for a way to the goal, and some others play rollouts of a careless agent to see how
forgiving the level is. A pickled game carries its files, so the workers need `lockstride[gym]` and nothing else.
"""

import argparse
import itertools
import json
import os
import site
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np

import lockstride
from lockstride.gym import VectorEnv

COURSE = Path(__file__).with_name("course.game.json")
TRIALS = list(itertools.product([5.0, 8.5], [9.0, 15.5, 19.0]))
SEEDS = [1, 2]
ROLLOUTS = 512
"""For each seed."""


def make_game(run_speed: float, jump_speed: float) -> lockstride.Game:
    game = lockstride.Game.load(COURSE, config={"physics.platformer": {"runSpeed": run_speed, "jumpSpeed": jump_speed}})
    game.set_threads(1)  # Ray gives each task one core.
    return game


def solve(game: lockstride.Game) -> dict[str, object]:
    solution = game.solve(seconds=60)
    if solution.route is None:
        return {"outcome": solution.outcome, "gap": solution.progress.gap}
    solution.route.play(game)
    return {"outcome": solution.outcome, "ticks": solution.route.ticks, "hash": game.hash()}


def roll_out(game: lockstride.Game, seed: int) -> int:
    """How many finish, of agents that hold right, and climb and jump at random."""
    actions = {"move_x": [1], "move_y": [0, 1], "jump": [0, 1]}
    envs = VectorEnv(game, ROLLOUTS, actions=actions, frame_skip=8, max_episode_steps=150, threads=1)
    envs.reset(seed=seed)
    envs.action_space.seed(seed)
    finished = 0
    is_playing = np.ones(ROLLOUTS, np.bool_)
    while is_playing.any():
        _, _, terminated, truncated, info = envs.step(envs.action_space.sample())
        finished += int(np.count_nonzero(info["goal"] & is_playing))
        is_playing &= ~(terminated | truncated)
    return finished


@contextmanager
def local_ray() -> Iterator[None]:
    """A Ray that uses only loopback. Enter it before anything imports `ray`, which reads the environment once."""
    with tempfile.TemporaryDirectory(prefix="ray") as home:
        # Unless it finds this file, Ray asks cloud metadata servers where it runs, even with usage statistics off.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        settings = {
            "HOME": home,
            "USERPROFILE": home,
            "PYTHONUSERBASE": site.getuserbase(),
            "RAY_USAGE_STATS_ENABLED": "0",
            # On Linux too. Without it, Ray swaps 127.0.0.1 for the machine's outer address.
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }
        with patch.dict(os.environ, settings):
            import ray

            with ray.init(
                address="local",
                include_dashboard=False,
                num_gpus=0,
                resources={"TPU": 0},  # Ray would ask a metadata server about any that it found.
                object_store_memory=100 << 20,
                _node_ip_address="127.0.0.1",
            ):
                yield


@contextmanager
def cluster(address: str) -> Iterator[None]:
    import ray

    with ray.init(address=address):
        yield


def sweep() -> None:
    import ray

    games = [ray.put(make_game(*trial)) for trial in TRIALS]
    solver = ray.remote(solve)
    player = ray.remote(roll_out)
    searches = [solver.remote(game) for game in games]
    rollouts = [[player.remote(game, seed) for seed in SEEDS] for game in games]
    for (run_speed, jump_speed), search, counts in zip(TRIALS, searches, rollouts, strict=True):
        finished = sum(ray.get(counts)) / (ROLLOUTS * len(SEEDS))
        print(json.dumps({"runSpeed": run_speed, "jumpSpeed": jump_speed, **ray.get(search), "finished": finished}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--address", help="a Ray cluster to use in place of a local one")
    address = parser.parse_args().address
    with cluster(address) if address else local_ray():
        sweep()


if __name__ == "__main__":
    main()
