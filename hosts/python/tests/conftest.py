import json
import os
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import lockstride

pytest_plugins = ["gym_levels"]

ROOT = Path(__file__).resolve().parents[3]
STORY = ROOT / "hosts" / "story"
POSITION = "platformer.position@1"
SET_MODE = "character.control.setMode"
HEALTH = {
    "id": "health",
    "schema": {"columns": [{"name": "game.hp@1", "kind": "platformer", "type": "u8", "default": 75}]},
}
BINARY = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug" / "lockstride"


def room(count=3, **keys):
    """A floor with a player on it, and some bots."""
    player = {"name": "player", "kind": "platformer", "position": [2, 3]}
    bots = {"kind": "platformer", "count": count, "position": "scatter", "bot": "wander"}
    level = {"rows": ["", "", "", "", "#" * 40]}
    return {"kits": [{"id": "physics.platformer"}], "level": level, "entities": [player, bots], **keys}


def load(description):
    return lockstride.Game.load_str(json.dumps(description))


def command_line(*args):
    """The lines that it prints with `--json`."""
    return [json.loads(line) for line in subprocess.check_output([BINARY, *map(str, args), "--json"]).splitlines()]


def verified_by_command_line(game: Path, replay: Path) -> str:
    """The hash that `lockstride replay` ends on. It must have no warning."""
    done = subprocess.run([BINARY, "replay", game, replay], capture_output=True, text=True, check=True)
    assert done.stderr == ""
    return done.stdout.split()[-1]


def runs_beside(work: Callable[[], object], is_busy: Callable[[], bool]) -> bool:
    """Whether Python went on while `work` was in native code."""
    was_busy = False
    with ThreadPoolExecutor(1) as pool:
        done = pool.submit(work)
        while not (was_busy or done.done()):
            was_busy = is_busy()
        done.result()
    return was_busy


@pytest.fixture
def game():
    return load(room())


@pytest.fixture
def yard():
    """The story's game, with its jetpack."""
    game = lockstride.Game.load(STORY / "game.json")
    game.register("movementModes", json.loads((STORY / "jetpack.json").read_text()))
    return game
