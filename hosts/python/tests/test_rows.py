"""Single bodies, picked as NumPy picks, and windows from arrays."""

import json

import numpy as np
import pytest

from conftest import POSITION, ROOT, load, room
from lockstride import Game, InvalidError

KIND = "platformer"


@pytest.fixture
def crowd() -> Game:
    game = load(room(99))
    game.step(30)
    return game


@pytest.mark.parametrize(
    "picks",
    [[70, -1, 3], np.arange(100) % 7 == 0, slice(None, 50, -9), np.uint8([5, 5]), [], 4],
    ids=["list", "mask", "slice", "repeated", "none", "one"],
)
def test_rows_are_picked_as_numpy_picks(crowd: Game, picks) -> None:
    hashes = crowd.hash_rows(KIND)
    expected = np.atleast_1d(hashes[picks]).tolist()
    assert crowd.hash_rows(KIND, picks).tolist() == expected
    copy = crowd.copy_rows(KIND, picks)
    handles = crowd.spawn_rows(copy)
    assert [crowd.locate(handle)[1] for handle in handles] == list(range(100, 100 + len(copy)))
    assert crowd.hash_rows(KIND, slice(100, None)).tolist() == expected


def test_restored_rows_are_as_they_were_and_the_rest_stay(crowd: Game) -> None:
    then = crowd.hash_rows(KIND)
    copy = crowd.copy_rows(KIND)
    crowd.step(20)
    now = crowd.hash_rows(KIND)
    mask = np.arange(100) % 3 == 1
    assert (then != now)[mask].all()
    crowd.restore_rows(copy, mask, slots=mask)
    assert np.array_equal(crowd.hash_rows(KIND), np.where(mask, then, now))
    crowd.restore_rows(copy, slots=7)
    assert (crowd.hash_rows(KIND) == then[7]).all()


def test_a_respawn_forgets_a_held_button_and_a_buffered_jump() -> None:
    fresh = load(room(0))
    game = load(room(3))
    game.set_input("player", {"move_x": 1, "jump": 1})
    game.step(35)
    others = game.hash_rows(KIND)[1:]
    game.respawn(KIND, game.column("entity.handle@1", kind=KIND) == game.find("player"))
    assert game.hash_rows(KIND).tolist() == [*fresh.hash_rows(KIND), *others]


def test_bad_picks_change_nothing(crowd: Game) -> None:
    before = crowd.hash()
    copy = crowd.copy_rows(KIND, [0, 1])
    for ask, message in [
        (lambda: crowd.respawn(KIND, [0, 100]), "no row 100 among 100"),
        (lambda: crowd.respawn(KIND, [-101]), "no row -101 among 100"),
        (lambda: crowd.respawn(KIND, [True, False]), "the mask has 2 items for 100 rows"),
        (lambda: crowd.respawn(KIND, [[0]]), "one dimension"),
        (lambda: crowd.restore_rows(copy, [4, 5, 6]), "3 rows were given for 2 slots"),
        (lambda: crowd.restore_rows(copy, 4, slots=2), "no slot 2 among 2"),
        (lambda: crowd.copy_rows("mover"), "no body"),
        (lambda: load(room(seed=5)).restore_rows(copy, [0, 1]), "another kind or game"),
    ]:
        with pytest.raises(InvalidError, match=message):
            ask()
    with pytest.raises(TypeError, match="whole numbers or booleans"):
        crowd.respawn(KIND, [0.5])
    assert crowd.hash() == before


def test_coupling_is_told(game: Game) -> None:
    assert game.coupling("player") == "none"
    game.spawn({"kind": "mover", "position": [9, 1]})
    assert game.coupling("player") == "clock"
    assert (
        Game.load_str(json.dumps(room()), config={"physics.platformer": {"crowd": True}}).coupling("player") == "world"
    )


def test_windows_are_those_that_bodies_there_would_sense() -> None:
    game = Game.load(ROOT / "examples" / "crowd.game.json", config={"sensors": {"window": [5, 3]}})
    game.step(10)
    centres = (
        game.column(POSITION)
        + np.array(game.call("platformer.size", entity=game.column("entity.handle@1", kind=KIND)[0])) / 2
    )
    windows = game.windows(centres[:600].reshape(20, 30, 2), (5, 3))
    assert windows.shape == (20, 30, 3, 5)
    assert np.array_equal(windows.reshape(600, 15), game.column("sensors.window@1")[:600])
    assert 0 < np.count_nonzero(windows) < windows.size
    for size, message in [((0, 3), "at least 1 x 1"), ((1 << 40, 1 << 40), "more than")]:
        with pytest.raises(InvalidError, match=message):
            game.windows([0, 0], size)
