import json
import os
import subprocess
from pathlib import Path

import pytest

import lockstride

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


@pytest.fixture
def game():
    return load(room())


@pytest.fixture
def yard():
    """The story's game, with its jetpack."""
    game = lockstride.Game.load(STORY / "game.json")
    game.register("movementModes", json.loads((STORY / "jetpack.json").read_text()))
    return game
