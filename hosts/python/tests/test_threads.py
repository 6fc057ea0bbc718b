import signal
import threading
import time

import pytest

from conftest import POSITION, load, room
from lockstride import BusyError


def test_python_runs_while_a_game_steps_and_finds_it_busy():
    game = load(room(50_000))
    game.set_threads(1)
    x = game.column(POSITION)[0]
    places = set()
    refusals = 0
    game.set_numbers("player", POSITION, [2, -1e6])
    stepper = threading.Thread(target=game.step, args=[1000])
    start = time.monotonic()
    stepper.start()
    while stepper.is_alive():
        places.add(x[1])
        if len(places) == 10 and not refusals:
            with pytest.raises(BusyError):
                game.hash()
            refusals += 1
    # The GIL is taken back for a moment ten times a second. More ticks than that were seen, so it was free in between.
    assert len(places) > 10 * (time.monotonic() - start) + 10
    assert (game.tick, refusals) == (1000, 1)


def test_a_signal_stops_an_endless_run_on_a_whole_tick(game):
    old = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        with pytest.raises(KeyboardInterrupt):
            game.step(1 << 62)
    finally:
        signal.signal(signal.SIGALRM, old)
    other = load(room())
    other.step(game.tick)
    assert (game.tick > 0, game.hash()) == (True, other.hash())


def test_a_signal_handler_can_save_a_game_that_is_stepping(game):
    saves = []

    def save_and_stop(*_):
        saves.append(game.save())
        raise KeyboardInterrupt

    old = signal.signal(signal.SIGALRM, save_and_stop)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        with pytest.raises(KeyboardInterrupt):
            game.step(1 << 62)
    finally:
        signal.signal(signal.SIGALRM, old)
    assert saves == [game.save()]


def test_threads_change_no_result():
    hashes = set()
    for threads in [1, 3]:
        game = load(room(50_000))
        game.set_threads(threads)
        game.step(20)
        assert game.threads == threads
        hashes.add(game.hash())
    assert len(hashes) == 1
