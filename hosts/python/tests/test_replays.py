import json
import pickle
from pathlib import Path

import pytest

from conftest import SET_MODE, load, room, verified_by_command_line
from lockstride import DivergenceError, Game, InvalidError, Replay

SLOW = {"physics.platformer": {"runSpeed": 2}}


@pytest.fixture
def recorded(game: Game, tmp_path: Path) -> tuple[Replay, list[str]]:
    """A run of 200 ticks, and the hash at each."""
    hashes = [game.hash()]
    with game.recording(tmp_path / "run.replay", hash_every=10, keyframe_every=50):
        for tick in range(200):
            game.set_input("player", {"move_x": 1, "jump": tick % 40 < 9})
            game.step()
            hashes.append(game.hash())
    return Replay.read(tmp_path / "run.replay"), hashes


def test_python_and_the_command_line_verify_what_python_wrote(recorded, game: Game, tmp_path: Path) -> None:
    replay, hashes = recorded
    assert (replay.first_tick, replay.last_tick, replay.tick_rate, replay.mods) == (0, 200, 60, [])
    assert replay.fingerprint() == game.fingerprint()
    game.step()
    assert (replay.verify(game), game.tick) == (hashes[-1], 201)
    (tmp_path / "game.json").write_text(json.dumps(room()))
    pickle.loads(pickle.dumps(replay)).write(tmp_path / "copy.replay")
    assert verified_by_command_line(tmp_path / "game.json", tmp_path / "copy.replay") == hashes[-1]


def test_playing_and_seeking_pass_through_the_recorded_states(recorded) -> None:
    replay, hashes = recorded
    playback = replay.play(load(room()))
    assert [(tick, playback.game.hash()) for tick in playback] == list(enumerate(hashes))[1:]
    for tick in 130, 7, 50, 0, 190:
        playback.seek(tick)
        assert playback.game.hash() == hashes[tick]
    assert [playback.step(0), playback.step(4), playback.step(100), playback.step()] == [0, 4, 6, 0]
    assert playback.divergence is None
    with pytest.raises(InvalidError, match="no tick 201"):
        playback.seek(201)


def test_a_changed_game_diverges(recorded) -> None:
    replay, _ = recorded
    slow = Game.load_str(json.dumps(room()), config=SLOW)
    with pytest.raises(DivergenceError, match="after tick 0, and by tick 10") as caught:
        replay.verify(slow)
    assert pickle.loads(pickle.dumps(caught.value)).tick == 10
    playback = replay.play(slow, changed=True)
    assert (playback.step(999), playback.divergence) == (200, (0, 10))


def test_a_cut_off_damaged_or_foreign_replay_is_not_verified(recorded, game: Game, tmp_path: Path) -> None:
    data = bytes(recorded[0])
    assert not Replay(data[:-20]).is_complete
    with pytest.raises(InvalidError, match="cut off at tick"):
        Replay(data[:-20]).verify(game)
    with pytest.raises(InvalidError, match="level has changed"):
        Replay(data).verify(load(room(level={"rows": ["", "", "", "", "#" * 30]})))
    with pytest.raises(InvalidError, match="replay"):
        Replay(game.save())
    with pytest.raises(InvalidError, match=r"none\.replay: cannot be read"):
        Replay.read(tmp_path / "none.replay")


def test_the_answers_of_taps_are_played_without_them(yard: Game) -> None:
    yard.tap("character.mode", "swap", lambda question: {"set": {"to": "jetpack"}})
    yard.start_recording()
    yard.call(SET_MODE, "fly")
    yard.step(20)
    assert Replay(yard.stop_recording()).verify(yard) == yard.hash()


def test_an_old_replay_stays_until_the_new_one_is_whole(game: Game, tmp_path: Path) -> None:
    path = tmp_path / "run.replay"
    path.write_bytes(b"old")
    with game.recording(path):
        game.step(5)
        assert path.read_bytes() == b"old"
    assert Replay.read(path).last_tick == 5


def test_a_recording_ends_whatever_happens(game: Game, tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError), game.recording(tmp_path / "no" / "run.replay"):
        pass
    with pytest.raises(InvalidError, match="-1 steps"), game.recording(tmp_path / "run.replay"):  # noqa: PT012
        game.step(5)
        game.step(-1)
    assert Replay.read(tmp_path / "run.replay").verify(game) == game.hash()
