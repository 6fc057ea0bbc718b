import json
import pickle
import signal
import subprocess
from pathlib import Path
from typing import Any

import pytest

from conftest import BINARY, POSITION, ROOT, load, room
from lockstride import Game, InvalidError, Progress

PIT = {
    "kits": [{"id": "physics.platformer"}],
    "level": {"rows": ["", "", "..@......X", "####..####", *["####..####"] * 4, "##########"]},
    "entities": [{"name": "player", "kind": "platformer", "position": "spawn"}],
}


def endless() -> Game:
    """No search of it ends soon."""
    return Game.load(ROOT / "examples" / "parkour.game.json")


def test_a_route_reaches_the_goal_in_python_and_as_a_script(tmp_path: Path) -> None:
    game = load(PIT)
    solution = pickle.loads(pickle.dumps(game.solve()))
    route = solution.route
    assert (solution.outcome, game.tick) == ("solved", 0)
    assert route.inputs.shape == (route.ticks, len(route.actions))
    route.play(game)
    assert game.events("platformer.goal")
    assert game.value("player", POSITION) == route.path[-1].tolist()

    (tmp_path / "game.json").write_text(json.dumps(PIT))
    (tmp_path / "route.jsonl").write_text(route.script)
    run = ["run", "game.json", "--script", "route.jsonl", "--ticks", str(route.ticks), "--events", "platformer.goal"]
    assert b"platformer.goal" in subprocess.check_output([BINARY, *run], cwd=tmp_path)


def test_a_search_starts_from_the_present_state() -> None:
    game = load(PIT)
    game.call("platformer.teleport", [4.5, 7])
    solution = game.solve()
    assert (solution.outcome, solution.route) == ("exhausted", None)
    assert solution.progress.gap > 3


def test_reach_finds_the_trap() -> None:
    reach = load(PIT).reach()
    assert (reach.outcome, reach.has_goal, reach.route is None, reach.missed_markers) == ("exhausted", True, False, [])
    assert reach.traps.shape[1:] == (2,)
    assert ((reach.traps >= [4, 7]) & (reach.traps < [6, 8])).all()
    assert len(reach.traps) > 0
    assert reach.swept[:, 0, 0].min() == 0


def test_the_limits_end_a_search() -> None:
    assert endless().solve(seconds=0.05).outcome == "timeout"
    assert endless().reach(memory=100_000).outcome == "memory"


@pytest.mark.parametrize("search", [Game.solve, Game.reach])
def test_ctrl_c_stops_a_search(search: Any) -> None:
    game = endless()
    old = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        with pytest.raises(KeyboardInterrupt):
            search(game, seconds=float("inf"))
    finally:
        signal.signal(signal.SIGALRM, old)


def test_progress_is_told_while_the_game_is_free_and_its_exception_stops_the_search() -> None:
    game = endless()
    heard: list[Progress] = []

    def listen(progress: Progress) -> None:
        game.step()
        heard.append(progress)
        if len(heard) == 3:
            raise StopIteration

    with pytest.raises(StopIteration):
        game.solve(progress=listen)
    assert (game.tick, heard[0].expanded < heard[2].expanded) == (3, True)


def test_what_cannot_be_searched_is_refused(yard: Game) -> None:
    with pytest.raises(InvalidError, match="no goal"):
        load(room()).solve()
    with pytest.raises(InvalidError, match="`seconds` must be above 0"):
        load(PIT).solve(seconds=-1)
    yard.tap("character.mode", "warden", lambda question: None)
    with pytest.raises(InvalidError, match="cannot ask the tap `warden`"):
        yard.reach()
