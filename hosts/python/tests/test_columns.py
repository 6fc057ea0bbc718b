import gc
import weakref

import numpy as np
import pytest

from conftest import POSITION, load, room
from lockstride import InvalidError, UnknownError

# So large that the allocator gives its memory back to the system, and a dangling view would crash.
LARGE = 200_000


def test_a_view_follows_steps_restores_and_loads(game):
    view = game.column(POSITION)
    start = game.snapshot()
    save = game.save()
    first = view.copy()
    for wind_back in [lambda: game.restore(start), lambda: game.load_save(save)]:
        game.set_action("player", "move_x", 1)
        game.step(30)
        assert view[0].tolist() == game.value("player", POSITION) != first[0].tolist()
        wind_back()
        assert np.array_equal(view, first)


def test_a_view_cannot_be_made_writable(game):
    view = game.column(POSITION)
    with pytest.raises(ValueError, match="read-only"):
        view[0] = 0
    for array in [view, view[1:], view.view(np.uint8)]:
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.setflags(write=True)
    assert memoryview(view).readonly


def test_a_view_and_its_slices_outlive_the_game():
    game = load(room(LARGE))
    xs = game.column(POSITION)[:, 0]
    dead = weakref.ref(game)
    expected = xs.copy()
    del game
    gc.collect()
    other = load(room(LARGE, seed=1))
    assert dead() is None
    assert np.array_equal(xs, expected)
    assert not np.array_equal(xs, other.column(POSITION)[:, 0])


def test_nothing_moves_a_column_while_a_view_is_alive():
    game = load(room(LARGE))
    roomy = load(room(LARGE))
    roomy.reserve("platformer", 10 * LARGE)
    part = memoryview(game.column(POSITION)[5:])
    for move in [lambda: game.reserve("platformer", 5 * LARGE), lambda: game.load_save(roomy.save())]:
        with pytest.raises(InvalidError, match="drop their views"):
            move()
    game.step()
    assert np.array_equal(part, game.column(POSITION)[5:])

    del part
    game.reserve("platformer", 5 * LARGE)
    game.load_save(roomy.save())
    assert game.hash() == roomy.hash()


def test_a_view_keeps_its_length_and_rows_that_are_gone_read_zero(game):
    view = game.column(POSITION)
    last = view[-1].copy()
    game.despawn("player")
    assert (view[0].tolist(), view[-1].tolist()) == (last.tolist(), [0, 0])
    assert (view.shape, game.column(POSITION).shape) == ((4, 2), (3, 2))


@pytest.mark.parametrize("scalar", ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "f32", "f64"])
def test_every_type_is_read_and_written_whole(scalar):
    game = load(room(1, schema={"columns": [{"name": "game.it@1", "kind": "platformer", "type": scalar}]}))
    dtype = np.dtype(f"{scalar[0]}{int(scalar[1:]) // 8}")
    limits = np.finfo(dtype) if dtype.kind == "f" else np.iinfo(dtype)
    rows = np.array([limits.min, limits.max], dtype)
    game.write("game.it@1", rows)
    view = game.column("game.it@1")
    assert (view.dtype, view.shape, view.tobytes()) == (dtype, (2,), rows.tobytes())


def test_a_column_of_several_kinds_needs_its_kind(game):
    with pytest.raises(InvalidError, match="which kind"):
        game.column("entity.handle@1")
    with pytest.raises(UnknownError, match=POSITION):
        game.column("platformer.position")
    assert game.column("entity.handle@1", kind="platformer")[0] == game.find("player")
    assert game.column("mover.position@1").shape == (0, 2)


def test_a_write_takes_lists_and_views_of_the_same_column(game):
    view = game.column(POSITION)
    game.write(POSITION, [[1, 2], [3, 0.5]], first_row=1)
    game.set_numbers("player", POSITION, np.array([7, 1]))
    game.write(POSITION, view[2::-1])
    assert view[:3].tolist() == [[3, 0.5], [1, 2], [7, 1]]


@pytest.mark.parametrize(
    ("column", "rows", "words"),
    [
        (POSITION, [[1, 1], [np.nan, 1]], "NaN"),
        (POSITION, [1, 1], "shape"),
        (POSITION, np.ones((2, 4)), "shape"),
        (POSITION, np.ones((5, 2)), "row 5"),
        ("platformer.flags@1", [0], "read-only"),
        ("platformer.bot@1", [256], "256 does not fit"),
        ("platformer.bot@1", [0.5], "0.5 does not fit"),
    ],
)
def test_a_bad_write_is_refused_whole(game, column, rows, words):
    before = game.hash()
    with pytest.raises(InvalidError, match=words):
        game.write(column, rows)
    assert game.hash() == before
