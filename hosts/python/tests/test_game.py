import json
import subprocess

import numpy as np
import pytest

from conftest import BINARY, HEALTH, POSITION, ROOT, SET_MODE, STORY, command_line, load, room
from lockstride import FullError, Game, InvalidError, StaleError, UnknownError


def test_the_hash_and_the_save_are_the_command_lines(tmp_path):
    path = ROOT / "examples" / "retake.game.json"
    game = Game.load(path)
    other = Game.load(str(path))
    game.step(100)
    assert game.hash() == command_line("run", path, "--ticks", 100, "--save", tmp_path / "a.save")[-1]["hash"]
    assert game.save() == (tmp_path / "a.save").read_bytes()
    other.load_save(game.save())
    assert (other.tick, other.tick_rate, other.hash()) == (100, 60, game.hash())


def test_mods_come_from_files_or_text(tmp_path, game):
    (tmp_path / "game.json").write_text(json.dumps(room()))
    (tmp_path / "mod.json").write_text(json.dumps(HEALTH))
    from_files = Game.load(tmp_path / "game.json", [tmp_path / "mod.json"])
    from_text = Game.load_str(json.dumps(room()), [json.dumps(HEALTH)])
    assert from_files.value("player", "game.hp@1") == [75]
    assert from_files.fingerprint() == from_text.fingerprint() != game.fingerprint()


def test_the_paths_in_a_text_are_relative_to_its_path():
    path = ROOT / "examples" / "town.game.json"
    assert Game.load_str(path.read_text(), path=path).hash() == Game.load(path).hash()


def test_a_confined_game_reads_nothing_outside_its_folder(tmp_path):
    path = ROOT / "examples" / "town.game.json"
    assert Game.load(path, confine=path.parent).hash() == Game.load(path).hash()
    with pytest.raises(InvalidError, match=r"town\.game\.json: .*lies outside"):
        Game.load(path, confine=tmp_path)
    with pytest.raises(InvalidError, match=r"town\.obj: .*lies outside"):
        Game.load_str(path.read_text(), path=path, confine=tmp_path)


def test_a_fault_names_its_file_and_place(tmp_path):
    with pytest.raises(InvalidError, match=r"lost\.json: cannot be read"):
        Game.load(tmp_path / "lost.json")
    with pytest.raises(InvalidError, match=r"game:1:\d+: .*physics\.platformer"):
        Game.load_str('{"kits": [{"id": "physics.platformr"}]}')


def test_a_game_files_warnings_are_pythons():
    with pytest.warns(UserWarning, match="nothing in it collides"):
        load(room(level={"file": str(ROOT / "examples" / "galleries.tmx"), "solid": []}))


def test_what_a_save_has_lost_is_a_warning(game):
    save = load(room(schema={"kinds": ["coin"]})).save()
    with pytest.warns(UserWarning, match="kind `coin`"):
        game.load_save(save)


def test_entities_come_and_go(game):
    epoch = game.epoch
    [crate] = game.spawn({"name": "crate", "kind": "platformer", "position": np.array([5.5, 1])})
    assert (game.find("crate"), game.name_of(crate), game.locate(crate)) == (crate, "crate", ("platformer", 4))
    assert game.value(np.uint64(crate), POSITION) == [5.5, 1]
    assert game.epoch != epoch
    game.despawn("crate")
    with pytest.raises(StaleError):
        game.despawn(crate)


def test_events_are_those_of_the_last_tick_that_fit(game):
    game.step(30)
    game.set_action("player", "jump", True)
    game.step()
    own = [event.topic for event in game.events() if event.entity == game.find("player")]
    assert own == ["platformer.jumped"]
    assert game.events("platformer.*") == game.events()
    assert game.events("platformer.goal") == []


def test_a_snapshot_winds_back_only_its_own_game(game, yard):
    game.step(5)
    snapshot = game.snapshot()
    then = game.hash()
    game.step(5)
    game.restore(snapshot)
    assert (game.tick, snapshot.tick, game.hash()) == (5, 5, then)
    with pytest.raises(InvalidError, match="another game"):
        yard.restore(snapshot)


def test_a_recording_plays_on_the_command_line_without_its_taps(yard, tmp_path):
    yard.tap("character.mode", "swap", lambda question: {"set": {"to": "jetpack"}})
    yard.start_recording()
    yard.call(SET_MODE, "fly")
    yard.set_action("player", "jump", 1)
    yard.step(100)
    (tmp_path / "a.replay").write_bytes(yard.take_recording() + yard.stop_recording())
    assert yard.hash() in subprocess.check_output(
        [BINARY, "replay", STORY / "game.json", tmp_path / "a.replay"], text=True
    )


def capacity(game):
    return next(kind["capacity"] for kind in game.layout()["kinds"] if kind["name"] == "platformer")


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (UnknownError, "player", lambda game: game.find("playr")),
        (UnknownError, "move_x", lambda game: game.set_action("player", "move_xx", 1)),
        (UnknownError, r"platformer\.landed", lambda game: game.events("platformer.landd")),
        (UnknownError, "teleport", lambda game: game.call("platformer.teleprt")),
        (UnknownError, "registry", lambda game: game.register("nothing", {"id": "a"})),
        (StaleError, "12345", lambda game: game.locate(12345)),
        (FullError, "capacity", lambda game: game.spawn({"kind": "platformer", "count": capacity(game)})),
        (InvalidError, "-1 steps", lambda game: game.step(-1)),
        (InvalidError, "1024", lambda game: game.set_threads(5000)),
        (InvalidError, "at most", lambda game: game.reserve("platformer", 1 << 60)),
        (InvalidError, "save", lambda game: game.load_save(game.save()[:-9])),
        (InvalidError, "JSON", lambda game: game.call("platformer.teleport", [float("nan"), 0])),
        (InvalidError, "2 numbers", lambda game: game.set_numbers("player", POSITION, [1])),
        (TypeError, "not a set", lambda game: game.spawn({"kind": {"platformer"}})),
        (TypeError, "float", lambda game: game.despawn(1.5)),
        (TypeError, "Game", lambda game: Game()),
    ],
)
def test_a_refused_call_says_why_and_changes_nothing(error, words, call):
    game = load(room())
    before = game.hash()
    with pytest.raises(error, match=words):
        call(game)
    assert game.hash() == before
