import json

import lockstride
from conftest import STORY


def test_the_story_ends_on_its_hash():
    game = lockstride.Game.load(STORY / "game.json")
    game.register("movementModes", json.loads((STORY / "jetpack.json").read_text()))

    def no_fly(question):
        return {"cancel": True, "reason": "indoors"} if question.payload["to"] == "fly" else None

    game.tap("character.mode", "no_fly", no_fly)
    game.step(10)

    player = game.find("player")
    assert game.call("character.control.setMode", "fly", entity=player) is None
    assert game.call("character.control.setMode", "jetpack", "pickup", entity=player) == "jetpack"
    game.set_action(player, "jump", 1)
    game.set_action(player, "move_x", 1)
    game.step()
    [change] = game.events("character.mode")
    assert (change.tick, change.entity, change.payload["to"]) == (11, player, "jetpack")

    game.step(59)
    x, y, _ = game.column("character.position@1")[0]
    assert min(x, y) > 3
    assert game.hash() == (STORY / "hash.txt").read_text().strip()
