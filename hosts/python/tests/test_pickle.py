import copy
import json
import multiprocessing
import pickle
import shutil
import subprocess
import sys

import pytest

from conftest import HEALTH, POSITION, ROOT, SET_MODE, STORY, load, room
from lockstride import Game, InvalidError


def test_a_pickle_opens_in_another_process_and_folder_after_its_files_are_gone(tmp_path, monkeypatch):
    home = tmp_path / "home"
    away = tmp_path / "away"
    away.mkdir()
    shutil.copytree(ROOT / "examples", home, ignore=shutil.ignore_patterns("typed_columns"))
    (home / "mod.json").write_text(json.dumps(HEALTH))
    monkeypatch.chdir(home)
    games = [Game.load("crowd.game.json", ["mod.json"]), Game.load("town.game.json")]
    for game in games:
        game.step(5)
    monkeypatch.chdir(tmp_path)
    shutil.rmtree(home)

    script = "import pickle, sys\nfor game in pickle.load(sys.stdin.buffer): game.step(5); print(game.hash())"
    printed = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(games), cwd=away)
    for game in games:
        game.step(5)
    assert printed.decode().split() == [game.hash() for game in games]


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game, 0))])
def test_a_copy_has_the_room_and_the_threads_and_shares_nothing(game, clone):
    game.reserve("platformer", 100_000)
    game.set_threads(3)
    game.step(7)
    view = game.column(POSITION)
    before = game.column(POSITION).copy()
    twin = clone(clone(game))
    assert (twin.hash(), twin.layout(), twin.threads) == (game.hash(), game.layout(), 3)
    twin.step(30)
    assert (view == before).all()


class Warden:
    def __init__(self, game):
        self.game = game
        game.tap("character.mode", "refuse", self.refuse)
        game.tap("character.mode", "swap", self.swap, priority=1)

    def refuse(self, question):
        return {"cancel": question.payload["to"] == "fly"}

    def swap(self, question):
        return {"set": {"to": "jetpack"}}


def test_taps_and_registered_entries_travel_with_a_game(yard):
    Warden(yard)
    twin = pickle.loads(pickle.dumps(yard))
    assert twin.call(SET_MODE, "fly") == "jetpack"
    twin.untap("swap")
    assert twin.call(SET_MODE, "fly") is None


def test_a_tap_that_cannot_be_pickled_is_not_left_behind_in_silence(yard):
    yard.tap("character.mode", "local", lambda question: None)
    with pytest.raises((pickle.PicklingError, AttributeError), match="lambda"):
        pickle.dumps(yard)


def step_and_send(games, pipe):
    games = [*games, copy.copy(games[0])]
    for game in games:
        game.step(3)
    pipe.send([game.hash() for game in games])


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_steps_games_without_its_parents_threads():
    games = [load(room(50_000)), load(room(50_000))]
    games[1].set_threads(3)
    for game in games:
        game.step(3)
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.get_context("fork").Process(target=step_and_send, args=[games, theirs], daemon=True).start()
    games[0].step(3)
    assert ours.poll(60), "the fork hangs"
    assert ours.recv() == [games[0].hash()] * 3


def test_a_snapshot_pickles_without_disturbing_its_game(yard):
    yard.step(5)
    snapshot = yard.snapshot()
    then = yard.hash()
    yard.step(9)
    now = (yard.hash(), yard.epoch)
    twin = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(snapshot))))
    assert (twin.tick, yard.hash(), yard.epoch) == (5, *now)
    other = Game.load(STORY / "game.json")
    for _ in range(2):
        other.restore(twin)
        assert other.hash() == then
        other.step(9)
        assert other.hash() == now[0]


def test_a_pickled_snapshot_keeps_its_rows_and_is_only_for_its_own_game(game):
    game.reserve("platformer", 3000)
    game.spawn({"kind": "platformer", "count": 2000})
    twin = pickle.loads(pickle.dumps(game.snapshot()))
    other = load(room())
    other.restore(twin)
    assert other.hash() == game.hash()
    with pytest.raises(InvalidError, match="of another game"):
        load(room(seed=9)).restore(twin)
