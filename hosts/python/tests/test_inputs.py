import numpy as np
import pytest

from conftest import load, room
from lockstride import InvalidError, UnknownError

ACTIONS = ["jump", "move_x"]
VALUES = np.array([[1, -1], [0, 1], [1, 0], [0, -1]])


@pytest.mark.parametrize(
    "values",
    [VALUES, VALUES.astype(np.float32), np.asfortranarray(VALUES, np.float32), VALUES.astype(">f4"), VALUES.tolist()],
)
def test_one_array_does_what_a_call_for_each_action_does(game, values):
    other = load(room())
    for entity, row in zip(other.column("entity.handle@1", kind="platformer"), VALUES, strict=True):
        for action, value in zip(ACTIONS, row, strict=True):
            other.set_action(entity, action, value)
    game.set_inputs("platformer", ACTIONS, values)
    assert game.column("input.move_x@1").tolist() == [-1, 1, 0, -1]
    assert game.hash() == other.hash()


def test_actions_that_are_not_named_become_zero(game):
    buttons = game.column("input.buttons@1")
    move_x = game.column("input.move_x@1")
    game.set_inputs("platformer", ["jump"], np.ones(4, bool))
    game.set_input("player", {"move_x": 0.5})
    assert ((buttons != 0).tolist(), move_x.tolist()) == ([False, True, True, True], [0.5, 0, 0, 0])


@pytest.mark.parametrize(
    ("error", "words", "actions", "values"),
    [
        (InvalidError, "3 inputs", ACTIONS, VALUES[:3]),
        (InvalidError, "shape", ACTIONS, VALUES.T),
        (InvalidError, "finite", ACTIONS, VALUES * [np.nan, 1]),
        (InvalidError, "finite", ACTIONS, VALUES + np.array([0, np.inf])),
        (InvalidError, "twice", ["jump", "jump"], VALUES),
        (InvalidError, "at least one", [], np.ones((4, 0))),
        (UnknownError, "jump", ["jmp", "move_x"], VALUES),
        (TypeError, "real numbers", ACTIONS, VALUES.astype(str)),
    ],
)
def test_bad_inputs_are_refused_whole(game, error, words, actions, values):
    before = game.hash()
    with pytest.raises(error, match=words):
        game.set_inputs("platformer", actions, values)
    assert game.hash() == before


def test_an_empty_table_takes_no_rows(game):
    for entity in game.column("entity.handle@1", kind="platformer").copy():
        game.despawn(entity)
    game.set_inputs("platformer", ACTIONS, np.ones((0, 2)))
    with pytest.raises(InvalidError, match="0 entities"):
        game.set_inputs("platformer", ACTIONS, VALUES)
