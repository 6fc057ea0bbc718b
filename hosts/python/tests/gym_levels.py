"""The levels and actions that the tests of `lockstride.gym` share."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from lockstride.gym import Env

EXAMPLES = Path(__file__).resolve().parents[3] / "examples"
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


def finish(env: Env, action: list[int]) -> tuple[float, bool, dict[str, Any]]:
    env.reset()
    earned = 0.0
    while True:
        _, reward, terminated, truncated, info = env.step(action)
        earned += reward
        if terminated or truncated:
            return earned, terminated, info
