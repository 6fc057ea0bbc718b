"""Moves thousands of things through game levels, to the same bits on every run, thread count and CPU."""

from ._errors import BusyError, Error, FullError, InvalidError, StaleError, UnknownError
from ._native import Game, Snapshot
from ._records import Event, Question, Verdict

__all__ = [
    "BusyError",
    "Error",
    "Event",
    "FullError",
    "Game",
    "InvalidError",
    "Question",
    "Snapshot",
    "StaleError",
    "UnknownError",
    "Verdict",
]
