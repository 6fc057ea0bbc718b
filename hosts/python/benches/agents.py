"""Drives 10,000 agents from a Python loop, and from the same loop in Rust. Fails below half of Rust's rate.

On every tick each agent steers towards a goal, and jumps if it has hit a wall. Both run on one thread. A run
counts by its median tick, which other load on the machine hardly changes.
"""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import lockstride

GAME = Path(__file__).with_name("agents.game.json")
HIT_WALL = 8
TICKS = 600
ROUNDS = 15


def python_loop() -> tuple[float, str]:
    game = lockstride.Game.load(GAME)
    game.set_threads(1)
    x = game.column("platformer.position@1")[:, 0]
    flags = game.column("platformer.flags@1")
    inputs = np.zeros((len(x), 2), np.float32)

    times = []
    for tick in range(TICKS):
        start = time.perf_counter()
        goal = 32.0 if tick // 120 % 2 == 0 else 224.0
        inputs[:, 0] = goal - x
        inputs[:, 1] = flags & HIT_WALL
        game.set_inputs("platformer", ["move_x", "jump"], inputs)
        game.step()
        times.append(time.perf_counter() - start)
    return statistics.median_high(times), game.hash()


def native_loop(binary: Path) -> tuple[float, str]:
    seconds, state = subprocess.check_output([binary, GAME, str(TICKS)], text=True).split()
    return float(seconds), state


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("native", type=Path, help="native_agents.rs, built for release")
    binary = parser.parse_args().native

    # They take turns, so that other load on the machine falls on both.
    rounds = [(native_loop(binary), python_loop()) for _ in range(ROUNDS)]
    if len({state for pair in rounds for _, state in pair}) != 1:
        sys.exit("the loops did not end on one hash")
    for name, runs in zip(["Rust", "Python"], zip(*rounds, strict=True), strict=True):
        times = [seconds * 1e6 for seconds, _ in runs]
        print(f"{name:<7} {statistics.median(times):6.1f} µs a tick, and {min(times):.1f} at best")
    ratio = statistics.median(native / python for (native, _), (python, _) in rounds)
    print(f"Python runs at {ratio:.2f} of the native rate")
    if ratio < 0.5:
        sys.exit("that is less than half")


if __name__ == "__main__":
    main()
