import gc
import weakref

import pytest

from conftest import SET_MODE, STORY
from lockstride import BusyError, Game, InvalidError, Question, UnknownError

HOOK = "character.mode"


def test_taps_are_asked_by_priority_and_see_earlier_changes(yard):
    seen = []
    yard.tap(HOOK, "look", seen.append)
    yard.tap(HOOK, "swap", lambda question: {"set": {"to": "jetpack"}}, priority=1)
    assert yard.call(SET_MODE, "fly") == "jetpack"
    assert seen == [Question(HOOK, "look", yard.find("player"), {**seen[0].payload, "to": "jetpack"})]
    assert [yard.untap("swap"), yard.untap("swap")] == [True, False]
    assert yard.call(SET_MODE, "fly") == "fly"


def test_an_exception_comes_out_of_the_call_and_refuses_the_question(yard):
    def broken(question):
        raise KeyError("mine")

    yard.tap(HOOK, "broken", broken)
    with pytest.raises(KeyError, match="mine") as raised:
        yard.call(SET_MODE, "fly")
    assert raised.traceback[-1].name == "broken"
    yard.step()
    assert yard.events(HOOK) == []
    yard.untap("broken")
    assert yard.call(SET_MODE, "fly") == "fly"


def test_an_exception_stops_a_run_of_steps_after_its_tick(yard):
    yard.spawn({"kind": "character"})
    yard.write("character.position@1", [[0, 50, 0], [5, 50, 5]])
    yard.step(10)
    yard.set_inputs("character", ["jump"], [1, 1])  # In the air, this asks for both to fly.
    start = yard.snapshot()
    yard.tap(HOOK, "it", lambda question: {"cancel": True})
    asked = []
    yard.tap(HOOK, "broken", lambda question: asked.append(question) or 1 / 0, priority=1)
    with pytest.raises(ZeroDivisionError):
        yard.step(100)
    state = yard.hash()
    assert (yard.tick, len(asked)) == (11, 1)

    yard.untap("broken")
    yard.restore(start)
    yard.step()
    assert yard.hash() == state


def test_a_tap_may_read_views_but_not_call_its_game(yard):
    positions = yard.column("character.position@1")
    heights = []
    yard.set_numbers("player", "character.position@1", [0, 7, 0])
    yard.tap(HOOK, "nosy", lambda question: heights.append(positions[0, 1]) or yard.step())
    with pytest.raises(BusyError):
        yard.call(SET_MODE, "fly")
    assert (heights, yard.tick) == ([7], 0)


def test_a_wrong_answer_is_a_fault_and_one_that_is_not_json_raises(yard):
    yard.tap(HOOK, "wrong", lambda question: False)
    assert yard.call(SET_MODE, "fly") is None
    yard.step()
    assert [event.payload["by"] for event in yard.events("hook.fault")] == ["wrong"]
    yard.tap(HOOK, "worse", lambda question: object(), priority=1)
    with pytest.raises(TypeError, match="JSON"):
        yard.call(SET_MODE, "fly")


def test_a_refused_tap_leaves_the_old_one(yard):
    yard.tap(HOOK, "one", lambda question: {"cancel": True})
    with pytest.raises(InvalidError, match="already"):
        yard.tap(HOOK, "one", lambda question: None)
    with pytest.raises(UnknownError, match=HOOK):
        yard.tap("character.mod", "two", lambda question: None)
    with pytest.raises(TypeError, match="callable"):
        yard.tap(HOOK, "three", None)
    assert yard.call(SET_MODE, "fly") is None


def test_a_game_whose_tap_is_its_own_method_is_collected():
    class Sentinel:
        def __call__(self, question):
            return None

    game = Game.load(STORY / "game.json")
    # A built-in method cannot let go of its object, so only the game can break this cycle.
    game.tap(HOOK, "loop", game.untap)
    game.tap(HOOK, "sentinel", Sentinel())
    del game
    gc.collect()
    assert not any(isinstance(it, Sentinel) for it in gc.get_objects())


def test_a_game_whose_tap_refers_to_it_and_its_views_is_collected():
    game = Game.load(STORY / "game.json")
    held = (game, game.column("character.position@1"))
    game.tap(HOOK, "loop", lambda question, held=held: None)
    dead = weakref.ref(game)
    del game, held
    gc.collect()
    assert dead() is None
