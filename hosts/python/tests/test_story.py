import json
import math

import pytest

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


def has_text(value: object, text: list[str]) -> bool:
    return "".join(text) in json.dumps(value, separators=(",", ":"))


def comes(game: lockstride.Game, entity: int, topic: str, text: list[str]) -> bool:
    for _ in range(600):
        game.step()
        if any(event.entity == entity and has_text(event.payload, text) for event in game.events(topic)):
            return True
    return False


def follow(game: lockstride.Game, line: str) -> None:
    """hosts/story/README.md describes the lines."""
    match line.split():
        case ["hold", entity, action, value]:
            game.set_action(entity, action, float(value))
        case ["step", ticks]:
            game.step(int(ticks))
        case ["until", entity, topic, *text]:
            assert comes(game, game.find(entity), topic, text), line
        case ["call", entity, service, args, *text]:
            assert has_text(game.call(service, *json.loads(args), entity=entity), text), line
        case ["write", entity, column, *numbers]:
            game.set_numbers(entity, column, list(map(float, numbers)))
        case ["read", entity, column, *numbers]:
            assert game.value(entity, column)[: len(numbers)] == pytest.approx(list(map(float, numbers)), abs=0.05), (
                line
            )
        case ["solve", ticks]:
            assert game.solve(seconds=math.inf).route.ticks == int(ticks)
        case words:
            assert words == ["hash", game.hash()]


@pytest.mark.parametrize("chapter", ["hills.story", "harbour.story", "cave.story"])
def test_a_chapter_holds(chapter: str) -> None:
    load, *lines = (line for line in (STORY / chapter).read_text().splitlines() if line and not line.startswith("#"))
    path, *mods = (STORY / file for file in load.split()[1:])
    game = lockstride.Game.load(path, mods)
    for line in lines:
        follow(game, line)
