"""Trains a policy to finish a level, saves its best episode as a replay, and has the command line verify that.

The policy is a small neural network, and the trainer is CMA-ES from the package `cma`. Each candidate of a generation
plays in an environment of its own, so one `VectorEnv` step moves them all.
"""

import argparse
import subprocess
import sys
import time
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lockstride.gym import Env, Settings, VectorEnv

with warnings.catch_warnings(action="ignore"):  # That it cannot plot without Matplotlib.
    import cma

COURSE = Path(__file__).with_name("course.game.json")
SETTINGS: Settings = {
    "frame_skip": 4,
    "max_episode_steps": 200,
    # With no penalty for dying, trying a jump beats waiting at the edge. Of two that finish, the quicker is better.
    "rewards": {"goal": 1, "progress": 1, "seconds": -0.001},
}
POPULATION = 256
HIDDEN = 16
# The codes of a window that the policy tells apart: solid, one-way, ladder and hazard.
CODES = np.array([1, 2, 3, 4], np.float32)

Floats = NDArray[np.float32]


class Policies:
    """Networks of one shape, each with its own weights, which act on an observation each."""

    def __init__(self, env: Env | VectorEnv) -> None:
        self.observed = env.observed
        self.choices = [len(values) for values in env.actions.values()]
        width = max(place.stop for place in env.observed.values())
        self.inputs = self.features(np.zeros((1, width), np.float32)).shape[1]
        self.size = (self.inputs + sum(self.choices)) * HIDDEN

    def features(self, observations: Floats) -> Floats:
        """Codes are names and not amounts, so each gets an input of its own. The last input is the bias."""
        parts = []
        for name, place in self.observed.items():
            numbers = observations[:, place]
            is_window = name == "sensors.window@1"
            parts.append((numbers[..., None] == CODES).reshape(len(numbers), -1) if is_window else numbers / 8)
        return np.hstack([*parts, np.ones((len(observations), 1))], dtype=np.float32)

    def act(self, weights: Floats, observations: Floats) -> NDArray[np.int64]:
        layers = weights.reshape(len(weights), -1, HIDDEN)
        hidden = np.tanh(self.features(observations)[:, None] @ layers[:, : self.inputs] / 3)
        scores = (layers[:, self.inputs :] @ hidden.transpose(0, 2, 1))[..., 0]
        return np.stack([part.argmax(1) for part in np.split(scores, np.cumsum(self.choices)[:-1], 1)], 1)


def evaluate(env: VectorEnv, policies: Policies, weights: Floats) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """The return of each candidate's first episode, and whether that reached the goal."""
    observations, _ = env.reset()
    returns = np.zeros(env.num_envs)
    has_won = np.zeros(env.num_envs, np.bool_)
    is_playing = np.ones(env.num_envs, np.bool_)
    while is_playing.any():
        observations, rewards, terminated, truncated, info = env.step(policies.act(weights, observations))
        returns += rewards * is_playing
        has_won |= info["goal"] & is_playing
        is_playing &= ~(terminated | truncated)
    return returns, has_won


def train(game: Path, seed: int, generations: int, wanted: float) -> Floats:
    """The best weights, once a `wanted` part of a generation finishes the level."""
    env = VectorEnv(game, POPULATION, **SETTINGS)
    env.reset(seed=seed)
    policies = Policies(env)
    options = {"popsize": POPULATION, "CMA_diagonal": True, "seed": seed, "verbose": -9}
    search = cma.CMAEvolutionStrategy(np.zeros(policies.size), 1, options)
    start = time.monotonic()
    for generation in range(1, generations + 1):
        candidates = search.ask()
        returns, has_won = evaluate(env, policies, np.array(candidates, np.float32))
        with warnings.catch_warnings(action="ignore"):  # That a step in some weight was unusually long.
            search.tell(candidates, (-returns).tolist())
        is_done = has_won.mean() >= wanted
        if is_done or generation % 10 == 0:
            figures = f"mean return {returns.mean():.2f}, best {returns.max():.2f}, {has_won.mean():.0%} finish"
            print(f"generation {generation}, {time.monotonic() - start:.0f} s: {figures}", flush=True)
        if is_done:
            break
    return np.array(search.result.xbest, np.float32)


def record(game: Path, weights: Floats, seed: int, out: Path) -> bool:
    """Saves an episode of the policy, and says whether it reached the goal."""
    env = Env(game, **SETTINGS)
    policies = Policies(env)
    observation, info = env.reset(seed=seed)
    while "goal" not in info:
        observation, *_, info = env.step(policies.act(weights[None], observation[None])[0])
    env.replay().write(out)
    return bool(info["goal"])


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Path, nargs="?", default=COURSE, help="a game with a `player` and sensors")
    parser.add_argument("--out", type=Path, default=Path("best.replay"))
    parser.add_argument("--seed", type=int, default=1, help="above 0, for which `cma` would use the time")
    parser.add_argument("--generations", type=int, default=500, help="the most to try")
    parser.add_argument("--until", type=float, default=0.5, help="the part of a generation that must finish")
    parser.add_argument("--lockstride", default="lockstride", help="the command line program")
    options = parser.parse_args(arguments)

    weights = train(options.game, options.seed, options.generations, options.until)
    if not record(options.game, weights, options.seed, options.out):
        sys.exit(f"the policy does not finish the level; {options.out} shows how far it gets")
    print(f"the policy finishes the level in {options.out}", flush=True)
    try:
        subprocess.run([options.lockstride, "replay", options.game, options.out], check=True)
    except FileNotFoundError:
        sys.exit(f"there is no `{options.lockstride}` to verify it; run `cargo install --path hosts/cli`")


if __name__ == "__main__":
    main()
