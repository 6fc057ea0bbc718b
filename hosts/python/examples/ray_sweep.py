"""Spreads a sweep of seeds and jump speeds over Ray, and prints a line of JSON for each run.

A pickled game carries its files, so the workers need `lockstride` and nothing else.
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

import lockstride

LEVEL = Path(__file__).resolve().parents[3] / "examples" / "galleries.tmx"
TRIALS = list(itertools.product([1, 2, 3, 4], [12.0, 15.5, 19.0]))
TICKS = 600


def make_game(seed: int, jump_speed: float) -> lockstride.Game:
    game = {
        "seed": seed,
        "kits": [{"id": "physics.platformer", "config": {"jumpSpeed": jump_speed}}],
        "level": {"file": str(LEVEL), "solid": ["Ground"]},
        "entities": [{"kind": "platformer", "count": 1000, "position": "scatter", "bot": "wander"}],
    }
    return lockstride.Game.load_str(json.dumps(game))


def play(game: lockstride.Game) -> dict[str, float | str]:
    game.set_threads(1)  # Ray gives each task one core.
    game.step(TICKS)
    return {"meanDepth": float(game.column("platformer.position@1")[:, 1].mean()), "hash": game.hash()}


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

    task = ray.remote(play)
    runs = [task.remote(make_game(*trial)) for trial in TRIALS]
    for (seed, jump_speed), run in zip(TRIALS, runs, strict=True):
        print(json.dumps({"seed": seed, "jumpSpeed": jump_speed, **ray.get(run)}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--address", help="a Ray cluster to use in place of a local one")
    address = parser.parse_args().address
    with cluster(address) if address else local_ray():
        sweep()


if __name__ == "__main__":
    main()
